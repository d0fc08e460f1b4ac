// Fixed-point geometry. These twins of tecs_point and tecs_extent hold whole numbers of units, so that merging is
// exact.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    UNITS_PER_PIXEL = 256,
    MAX_SHAPE_PIXELS = 4000000, // across; keeps cross products within 63 bits, for two shapes that touch
};

#define MAX_PIXELS 0x1p41 // from the origin

typedef struct vertex {
    int64_t x, y;
} vertex;

typedef struct fixed_bounds {
    int64_t left, top, right, bottom;
} fixed_bounds;

static inline bool fixed_touch(fixed_bounds a, fixed_bounds b)
{
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline fixed_bounds fixed_union(fixed_bounds a, fixed_bounds b)
{
    return (fixed_bounds){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                          a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

static inline fixed_bounds fixed_between(vertex a, vertex b)
{
    return fixed_union((fixed_bounds){a.x, a.y, a.x, a.y}, (fixed_bounds){b.x, b.y, b.x, b.y});
}

static inline bool same_vertex(vertex a, vertex b)
{
    return a.x == b.x && a.y == b.y;
}

// Of the vectors a->b and c->d. The cross product is positive if the second points to the right of the first.
static inline int64_t cross_of(vertex a, vertex b, vertex c, vertex d)
{
    return (b.x - a.x) * (d.y - c.y) - (b.y - a.y) * (d.x - c.x);
}

static inline int64_t dot_of(vertex a, vertex b, vertex c, vertex d)
{
    return (b.x - a.x) * (d.x - c.x) + (b.y - a.y) * (d.y - c.y);
}

// Orders vertices by x, then y. Walls and platforms are stored in this direction.
static inline bool comes_before(vertex a, vertex b)
{
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}
