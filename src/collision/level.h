// The level: the edges of a world's solids, in world space.
#pragma once

#include "collision/solids.h"
#include "collision/state.h"

#include <math.h>

typedef struct segment {
    tecs_point from, to;
    tecs_point normal; // of length 1: out of a solid, or up from a platform
    tecs_boundary_kind kind;
    uint32_t key; // tells it from its solid's other segments, wherever that moves
    tecs_entity entity;
} segment;

// Which solids count. Zeros mean all.
typedef struct level_filter {
    uint32_t layers, mask; // of the one who asks
    tecs_entity only, except;
    const Transform2D *at; // the solid that these belong to is left out
    const Body2D *body;
    bool no_bodies;
} level_filter;

typedef struct collision_level {
    solid_index solids;
    struct carrying *carrying; // belongs to carry.c

    level_filter filter;
    tecs_entity self; // the solid that the filter's `at` or `body` has left out
    slot_list found;
    ARRAY(placed_solid) placed; // those that touch `covered`, by slot
    tecs_extent covered;
    tecs_extent extent; // around all of `placed`
    double pixel;       // the smallest pixel among `placed`, in world units
    double region_size; // roughly, in world units

    ARRAY(segment) near; // at least those that touch `area`
    tecs_extent area;
    bool failed; // since tecs_level_of
} collision_level;

// The path of a moving box. It is searched in stretches, so that a long ray which soon hits something merges few
// regions.
typedef struct sweep {
    tecs_extent box;
    tecs_point delta;
    double reached, end, step, span; // fractions of `delta`
    size_t steps;
} sweep;

// Breaks a tie between two surfaces: the one that faces most upwards wins, and then most to the left. The order in
// which they are found must not decide, since it depends on the edits so far, which a restore does not repeat.
static inline bool faces_before(tecs_point a, tecs_point b)
{
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

// A box overlaps a segment if, on each of three axes, its centre lies between `low` and `high`.
typedef struct slab {
    tecs_point axis;
    double low, high; // measured from the centre
    double weight;    // how far both ends move in when the box shrinks by 1 on every side
} slab;

enum {
    NORMAL_SLAB,
    Y_SLAB,
    X_SLAB,
    SLABS
};

static inline void slabs_of(const segment *s, tecs_point centre, tecs_point half, slab slabs[SLABS])
{
    tecs_point a = point_sub(s->from, centre), b = point_sub(s->to, centre),
               size = {fabs(s->normal.x), fabs(s->normal.y)};
    double line = point_dot(a, s->normal), reach = point_dot(half, size);
    slabs[NORMAL_SLAB] = (slab){s->normal, line - reach, line + reach, size.x + size.y};
    slabs[Y_SLAB] = (slab){{0, 1}, smaller_double(a.y, b.y) - half.y, larger_double(a.y, b.y) + half.y, 1};
    slabs[X_SLAB] = (slab){{1, 0}, smaller_double(a.x, b.x) - half.x, larger_double(a.x, b.x) + half.x, 1};
}

static inline bool deeper_than(const slab slabs[SLABS], double depth)
{
    for (int i = 0; i < SLABS; i++)
        if (smaller_double(-slabs[i].low, slabs[i].high) <= depth * slabs[i].weight)
            return false;
    return true;
}

// The world's level, with the solids where they stand now; NULL after a report. The second does not look for them.
collision_level *tecs_level_of(tecs_world *world, const char *call);
collision_level *tecs_level_state(tecs_world *world);

// Begins a search, which will mostly stay within `area`.
void tecs_level_open(collision_level *level, tecs_extent area, level_filter filter);
bool tecs_level_close(tecs_world *world, const collision_level *level, const char *call); // reports a failure of `call`

// Returns the slop: how deep a box may reach into a surface and still only touch it. It is well above the rounding of a
// float at that position.
double tecs_level_slop(const collision_level *level, tecs_point centre, tecs_point half);

// Returns the bounds around the area, in the boundaries' own space.
fixed_bounds tecs_placed_bounds(const placed_solid *p, tecs_extent area);

void tecs_level_gather(collision_level *level, tecs_extent area); // into `near`
sweep tecs_sweep_begin(collision_level *level, tecs_extent box, tecs_point delta);
bool tecs_sweep_gather_next(collision_level *level, sweep *path); // false at the end

// Whether a box is partly inside one of the open level's solids, or across a wall.
bool tecs_level_overlaps(collision_level *level, tecs_point centre, tecs_point half);
