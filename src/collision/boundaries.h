// A set of boundaries in its own coordinates: its regions, their shapes, and their merged edges.
#pragma once

#include "base/index.h"
#include "collision/box_tree.h"

#include <tecs/collision.h>

// A solid is a polygon, filled by the even-odd rule. The other kinds are single lines.
typedef struct shape {
    fixed_bounds box;
    uint32_t first, count; // among the region's vertices
    uint32_t tree;         // where the tree of its sides starts in the region's `side_trees`
    tecs_boundary_kind kind;
} shape;

// Seen on screen, a solid lies to the right of the way from `from` to `to`.
typedef struct edge {
    vertex from, to;
    tecs_boundary_kind kind;
} edge;

// The shapes and the edges are only caches of what the supplier says now, so the order of edits cannot affect them.
typedef struct region {
    uint64_t key;
    fixed_bounds extent;
    uint32_t next; // in its cell of the grid, plus one
    bool supplied, merged;
    ARRAY(shape) shapes; // if supplied
    ARRAY(vertex) vertices;
    trees side_trees;
    ARRAY(edge) edges; // if merged: the part of the whole outline that runs along this region's shapes
    trees edge_tree;
} region;

struct tecs_boundaries {
    tecs_region_fn *supply;
    void *user;
    region *supplying;
    struct merge *merge;    // kept for its arrays
    bool any_supplied;      // some region has been supplied
    size_t cached_vertices; // in all regions
    uint64_t revision;      // changes with each edit, and is unique among all boundaries

    ARRAY(region) regions;
    fixed_bounds extent; // of all regions
    tecs_index by_key;
    tecs_index
        by_cell;    // the first region of each cell; a region is in the finest grid whose cells are as large as it is
    uint64_t grids; // bit n: the grid with cells of 2^n units is in use
};

// Walks the sides of a polygon, each of which is known by the vertex that it starts at.
static inline tree_walk walk_sides(const region *owner, const shape *s)
{
    return tree_walk_of(&owner->side_trees, s->tree, s->count);
}

// Boundaries do not know who places them. These count the edits of all, and those that made the extent of one grow.
uint64_t tecs_boundaries_revisions(void);
uint64_t tecs_boundaries_growths(void);

fixed_bounds tecs_bounds_around(tecs_extent pixels); // clamped to the limits

// Visits the regions that touch `box`, until a visit returns false.
typedef bool region_visit_fn(tecs_boundaries *boundaries, region *visited, void *context);
bool tecs_regions_visit(tecs_boundaries *boundaries, fixed_bounds box, region_visit_fn *visit, void *context);

bool tecs_region_supply(tecs_boundaries *boundaries, region *wanted);
bool tecs_region_merge(tecs_boundaries *boundaries, region *wanted);
void tecs_merge_free(struct merge *m);

// Drops every region's shapes if there are many, and keeps the edges.
void tecs_regions_trim(tecs_boundaries *boundaries);
