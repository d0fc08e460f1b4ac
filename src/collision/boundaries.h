// Boundaries in their own space. Coordinates are whole numbers of units, so that merging can be exact.
#pragma once

#include "base/array.h"
#include "base/index.h"

#include <tecs/collision.h>

enum {
    UNITS_PER_PIXEL = 256,
    MAX_PIXELS = 4000000, // keeps the cross product of any two differences within 63 bits
};

typedef struct vertex {
    int32_t x, y;
} vertex;

typedef struct bounds {
    int32_t left, top, right, bottom;
} bounds;

// A solid is a polygon, filled by the even-odd rule. The other kinds are single lines.
typedef struct shape {
    bounds box;
    uint32_t first, count; // among the region's vertices
    tecs_boundary_kind kind;
} shape;

// Seen on screen, a solid lies to the right of the way from `from` to `to`.
typedef struct edge {
    vertex from, to;
    tecs_boundary_kind kind;
} edge;

// Both lists are caches of what the supplier says now, which is why the order of edits cannot matter.
typedef struct region {
    uint64_t key;
    bounds extent;
    bool supplied, merged;
    ARRAY(shape) shapes; // if supplied
    ARRAY(vertex) vertices;
    ARRAY(edge) edges; // if merged: the part of the whole outline that runs along this region's shapes
} region;

struct tecs_boundaries {
    tecs_region_fn *supply;
    void *user;
    region *supplying;
    bool asked;             // some region has been supplied
    size_t cached_vertices; // in all regions
    uint64_t revision;      // unlike that of any other boundaries

    ARRAY(region) regions;
    bounds extent; // of all regions
    tecs_index by_key;
    tecs_index by_cell; // each region is in one cell, of the finest grid whose cells are as large as it is
    uint32_t grids;     // bit n: the grid with cells of 2^n units is in use
};

static inline bool bounds_touch(bounds a, bounds b)
{
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline bounds bounds_join(bounds a, bounds b)
{
    return (bounds){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                    a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

static inline bounds bounds_between(vertex a, vertex b)
{
    return bounds_join((bounds){a.x, a.y, a.x, a.y}, (bounds){b.x, b.y, b.x, b.y});
}

static inline bool same_vertex(vertex a, vertex b)
{
    return a.x == b.x && a.y == b.y;
}

// Of the vectors a->b and c->d. The cross product is positive if the second points to the right of the first.
static inline int64_t cross_of(vertex a, vertex b, vertex c, vertex d)
{
    return (int64_t)(b.x - a.x) * (d.y - c.y) - (int64_t)(b.y - a.y) * (d.x - c.x);
}

static inline int64_t dot_of(vertex a, vertex b, vertex c, vertex d)
{
    return (int64_t)(b.x - a.x) * (d.x - c.x) + (int64_t)(b.y - a.y) * (d.y - c.y);
}

// A line that is no rim runs to the right, or else down.
static inline bool comes_before(vertex a, vertex b)
{
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

bounds tecs_bounds_around(tecs_extent pixels); // clamped to the limits

// Visits the regions that touch `box`, until a visit returns false.
typedef bool region_visit_fn(tecs_boundaries *boundaries, region *visited, void *context);
bool tecs_regions_visit(tecs_boundaries *boundaries, bounds box, region_visit_fn *visit, void *context);

bool tecs_region_supply(tecs_boundaries *boundaries, region *wanted);
bool tecs_region_merge(tecs_boundaries *boundaries, region *wanted);

// Drops every region's shapes if there are many, and keeps the edges.
void tecs_regions_trim(tecs_boundaries *boundaries);
