// All the boundaries of a world, seen in world space.
#pragma once

#include "collision/boundaries.h"
#include "collision/state.h"

#include <math.h>
#include <tecs/ecs/query.h>

// Boundaries as one entity places them. A point p, in pixels, lies at origin + p.x * x_axis + p.y * y_axis.
typedef struct placed_boundaries {
    tecs_boundaries *boundaries;
    uint64_t revision;
    tecs_entity entity;
    tecs_point origin, x_axis, y_axis;
} placed_boundaries;

typedef struct segment {
    tecs_point from, to;
    tecs_point normal; // of length 1: out of a solid, or up from a platform
    tecs_boundary_kind kind;
    tecs_entity entity;
} segment;

typedef struct level {
    tecs_query *query;
    ARRAY(placed_boundaries) placed;
    tecs_extent extent; // of all placements
    double pixel;       // the smallest of the placements' pixels, in world units
    double stride;      // about the size of a region

    ARRAY(segment) near; // at least those that touch `area`
    tecs_extent area;
    bool failed; // since the scene was opened
} level;

// The way of a box, in stretches, so that a long ray which soon hits something merges little.
typedef struct sweep {
    tecs_extent box;
    tecs_point delta;
    double reached, end, step, leap; // fractions of the way
    size_t steps;
} sweep;

static inline double dot(tecs_point a, tecs_point b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double cross(tecs_point a, tecs_point b)
{
    return a.x * b.y - a.y * b.x;
}

static inline tecs_point minus(tecs_point a, tecs_point b)
{
    return (tecs_point){a.x - b.x, a.y - b.y};
}

static inline tecs_point times(tecs_point a, double factor)
{
    return (tecs_point){a.x * factor, a.y * factor};
}

static inline tecs_point along(tecs_point from, tecs_point delta, double part)
{
    return (tecs_point){from.x + delta.x * part, from.y + delta.y * part};
}

// Unlike fmin and fmax, these compile to one instruction.
static inline double least(double a, double b)
{
    return a < b ? a : b;
}

static inline double most(double a, double b)
{
    return a > b ? a : b;
}

// Settles a tie between two surfaces: the one that faces most upwards wins, and then most to the left. The order in
// which they are met must not, since it depends on the edits so far, which a restore does not repeat.
static inline bool faces_before(tecs_point a, tecs_point b)
{
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

static inline tecs_extent extent_around(tecs_point centre, tecs_point half, double margin)
{
    return (tecs_extent){centre.x - half.x - margin, centre.y - half.y - margin, centre.x + half.x + margin,
                         centre.y + half.y + margin};
}

static inline tecs_point to_world(const placed_boundaries *p, vertex v)
{
    return along(along(p->origin, p->x_axis, (double)v.x / UNITS_PER_PIXEL), p->y_axis, (double)v.y / UNITS_PER_PIXEL);
}

static inline bool is_mirrored(const placed_boundaries *p)
{
    return cross(p->x_axis, p->y_axis) < 0;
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
    tecs_point a = minus(s->from, centre), b = minus(s->to, centre), size = {fabs(s->normal.x), fabs(s->normal.y)};
    double line = dot(a, s->normal), reach = dot(half, size);
    slabs[NORMAL_SLAB] = (slab){s->normal, line - reach, line + reach, size.x + size.y};
    slabs[Y_SLAB] = (slab){{0, 1}, least(a.y, b.y) - half.y, most(a.y, b.y) + half.y, 1};
    slabs[X_SLAB] = (slab){{1, 0}, least(a.x, b.x) - half.x, most(a.x, b.x) + half.x, 1};
}

static inline bool deeper_than(const slab slabs[SLABS], double depth)
{
    for (int i = 0; i < SLABS; i++)
        if (least(-slabs[i].low, slabs[i].high) <= depth * slabs[i].weight)
            return false;
    return true;
}

level *tecs_level_open(tecs_world *world); // reads where the boundaries stand now; NULL after a report
bool tecs_level_close(tecs_world *world, const level *s, const char *call); // reports a failure of `call`

// How deep a box may reach into something and still only touch it: well above the rounding of a float there.
double tecs_level_slop(const level *s, tecs_point centre, tecs_point half);

fixed_bounds tecs_placed_bounds(const placed_boundaries *p,
                                tecs_extent area); // that hold the area, in the boundaries' space

void tecs_level_gather(level *s, tecs_extent area); // into `near`
sweep tecs_sweep_begin(const level *s, tecs_extent box, tecs_point delta);
bool tecs_sweep_gather_next(level *s, sweep *p); // false at the end
