// Arithmetic on floats, tecs_vec2 and tecs_bounds. Unlike fminf and fmaxf, smaller and larger compile to one
// instruction, and give `b` if `a` is NaN.
#pragma once

#include <math.h>
#include <string.h>
#include <tecs/base.h>
#include <tecs/math.h>

// No size or brightness counts as more. Its square, times that of any zoom, is still a float.
static const float HUGE_AMOUNT = 1e12F;

static inline float smaller(float a, float b)
{
    return a < b ? a : b;
}

static inline float larger(float a, float b)
{
    return a > b ? a : b;
}

static inline float clamped(float value, float low, float high)
{
    return smaller(larger(value, low), high);
}

static inline float finite_or(float value, float fallback)
{
    return isfinite(value) ? value : fallback;
}

static inline float or_default(float value, float fallback)
{
    return value != 0 ? value : fallback;
}

// For structs without padding. Unlike ==, it finds a NaN unchanged.
static inline bool same_bits(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static inline int smaller_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int larger_int(int a, int b)
{
    return a > b ? a : b;
}

// A linear map, by where it takes the two unit vectors.
typedef struct tecs_axes {
    tecs_vec2 x, y;
} tecs_axes;

static inline tecs_axes axes_of(float rotation, float scale_x, float scale_y)
{
    if (rotation == 0)
        return (tecs_axes){{scale_x, 0}, {0, scale_y}};
    tecs_point turn = tecs_unit_vector(rotation);
    float cosine = (float)turn.x, sine = (float)turn.y;
    return (tecs_axes){{cosine * scale_x, sine * scale_x}, {-sine * scale_y, cosine * scale_y}};
}

static inline tecs_vec2 axes_apply(tecs_axes axes, float x, float y)
{
    return (tecs_vec2){axes.x.x * x + axes.y.x * y, axes.x.y * x + axes.y.y * y};
}

static inline tecs_axes axes_product(tecs_axes outer, tecs_axes inner)
{
    return (tecs_axes){axes_apply(outer, inner.x.x, inner.x.y), axes_apply(outer, inner.y.x, inner.y.y)};
}

static inline tecs_axes axes_inverse(tecs_axes axes)
{
    float area = axes.x.x * axes.y.y - axes.y.x * axes.x.y;
    return (tecs_axes){{axes.y.y / area, -axes.x.y / area}, {-axes.y.x / area, axes.x.x / area}};
}

// Overlaps nothing, and adds nothing to a union.
static const tecs_bounds NO_BOUNDS = {INFINITY, INFINITY, -INFINITY, -INFINITY};
static const tecs_bounds EVERYWHERE = {-INFINITY, -INFINITY, INFINITY, INFINITY};

// The box around `box` once it is mapped by `axes` and moved by `shift`.
static inline tecs_bounds bounds_mapped(tecs_bounds box, tecs_axes axes, tecs_vec2 shift)
{
    tecs_vec2 left = axes_apply(axes, box.left, 0), right = axes_apply(axes, box.right, 0);
    tecs_vec2 top = axes_apply(axes, 0, box.top), bottom = axes_apply(axes, 0, box.bottom);
    return (tecs_bounds){shift.x + (smaller(left.x, right.x) + smaller(top.x, bottom.x)),
                         shift.y + (smaller(left.y, right.y) + smaller(top.y, bottom.y)),
                         shift.x + (larger(left.x, right.x) + larger(top.x, bottom.x)),
                         shift.y + (larger(left.y, right.y) + larger(top.y, bottom.y))};
}

static inline tecs_bounds bounds_moved(tecs_bounds box, float x, float y)
{
    return (tecs_bounds){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

static inline tecs_bounds bounds_grown(tecs_bounds box, float x, float y)
{
    return (tecs_bounds){box.left - x, box.top - y, box.right + x, box.bottom + y};
}

static inline tecs_bounds bounds_union(tecs_bounds a, tecs_bounds b)
{
    return (tecs_bounds){smaller(a.left, b.left), smaller(a.top, b.top), larger(a.right, b.right),
                         larger(a.bottom, b.bottom)};
}

static inline tecs_bounds bounds_shared(tecs_bounds a, tecs_bounds b)
{
    return (tecs_bounds){larger(a.left, b.left), larger(a.top, b.top), smaller(a.right, b.right),
                         smaller(a.bottom, b.bottom)};
}

// Where a point lies in the box, from (0, 0) at its top left to (1, 1).
static inline tecs_vec2 bounds_fraction(tecs_bounds box, tecs_vec2 point)
{
    return (tecs_vec2){(point.x - box.left) / or_default(box.right - box.left, 1),
                       (point.y - box.top) / or_default(box.bottom - box.top, 1)};
}

static inline bool bounds_empty(tecs_bounds box)
{
    return !(box.left < box.right && box.top < box.bottom);
}

static inline bool bounds_overlap(tecs_bounds a, tecs_bounds b)
{
    return (a.left < b.right) & (b.left < a.right) & (a.top < b.bottom) & (b.top < a.bottom);
}

static inline bool bounds_contain(tecs_bounds outer, tecs_bounds inner)
{
    return outer.left <= inner.left && outer.top <= inner.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}
