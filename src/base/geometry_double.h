// Arithmetic on tecs_point and tecs_extent, the double-precision twins of what geometry.h works on.
#pragma once

#include <math.h>
#include <tecs/base.h>

// Unlike fmin and fmax, these compile to one instruction.
static inline double smaller_double(double a, double b)
{
    return a < b ? a : b;
}

static inline double larger_double(double a, double b)
{
    return a > b ? a : b;
}

static inline double point_dot(tecs_point a, tecs_point b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double point_cross(tecs_point a, tecs_point b)
{
    return a.x * b.y - a.y * b.x;
}

static inline tecs_point point_sub(tecs_point a, tecs_point b)
{
    return (tecs_point){a.x - b.x, a.y - b.y};
}

static inline tecs_point point_scale(tecs_point a, double factor)
{
    return (tecs_point){a.x * factor, a.y * factor};
}

static inline tecs_point point_along(tecs_point from, tecs_point delta, double fraction)
{
    return (tecs_point){from.x + delta.x * fraction, from.y + delta.y * fraction};
}

// Holds no point, so it is where a box around some points starts.
static const tecs_extent NO_EXTENT = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static inline void extent_include(tecs_extent *extent, tecs_point point)
{
    *extent = (tecs_extent){smaller_double(extent->left, point.x), smaller_double(extent->top, point.y),
                            larger_double(extent->right, point.x), larger_double(extent->bottom, point.y)};
}

static inline tecs_extent extent_around(tecs_point centre, tecs_point half, double margin)
{
    return (tecs_extent){centre.x - half.x - margin, centre.y - half.y - margin, centre.x + half.x + margin,
                         centre.y + half.y + margin};
}
