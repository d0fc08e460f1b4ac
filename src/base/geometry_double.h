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

static inline tecs_point point_add(tecs_point a, tecs_point b)
{
    return (tecs_point){a.x + b.x, a.y + b.y};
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

static inline tecs_extent extent_grown(tecs_extent extent, double margin)
{
    return (tecs_extent){extent.left - margin, extent.top - margin, extent.right + margin, extent.bottom + margin};
}

static inline tecs_extent extent_union(tecs_extent a, tecs_extent b)
{
    return (tecs_extent){smaller_double(a.left, b.left), smaller_double(a.top, b.top), larger_double(a.right, b.right),
                         larger_double(a.bottom, b.bottom)};
}

// All that the extent covers while it moves by `delta`.
static inline tecs_extent extent_swept(tecs_extent extent, tecs_point delta)
{
    return extent_union(extent, (tecs_extent){extent.left + delta.x, extent.top + delta.y, extent.right + delta.x,
                                              extent.bottom + delta.y});
}

static inline bool extents_touch(tecs_extent a, tecs_extent b)
{
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline bool extent_holds(tecs_extent outer, tecs_extent inner)
{
    return outer.left <= inner.left && outer.top <= inner.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

// Narrows the fractions of a move by `delta` along one axis to those at which it has gone between `low` and `high`.
static inline void clip_to_slab(double *enter, double *leave, double delta, double low, double high)
{
    if (delta) {
        *enter = larger_double(*enter, (delta > 0 ? low : high) / delta);
        *leave = smaller_double(*leave, (delta > 0 ? high : low) / delta);
    } else if (low > 0 || high < 0) {
        *leave = -INFINITY;
    }
}
