// Hitboxes in world space, and a grid that finds which of them overlap.
#pragma once

#include "base/array.h"

#include <math.h>
#include <tecs/overlap.h>

typedef struct hitbox {
    float x, y, half_width, half_height, radius;
    uint32_t groups, senses;
    tecs_entity entity;
} hitbox;

typedef struct overlap_pair {
    tecs_entity trigger, other;
} overlap_pair;

typedef ARRAY(hitbox) hitboxes;
typedef ARRAY(overlap_pair) overlap_pairs;

static inline hitbox hitbox_at(float x, float y, const Hitbox2D *shape, tecs_entity entity)
{
    return (hitbox){x + shape->offset_x,  y + shape->offset_y, fabsf(shape->width) / 2, fabsf(shape->height) / 2,
                    fabsf(shape->radius), shape->groups,       shape->senses,           entity};
}

bool tecs_hitbox_of(tecs_world *world, tecs_entity entity, hitbox *box); // false if it has none

// One that is not finite overlaps nothing.
static inline bool hitbox_is_finite(const hitbox *box)
{
    return isfinite((double)box->x + box->y + box->half_width + box->half_height + box->radius);
}

static inline double gap_between(double a, double half_a, double b, double half_b)
{
    return fabs(a - b) - (half_a + half_b);
}

// Whether the rectangles around them overlap.
static inline bool hitboxes_are_near(const hitbox *a, const hitbox *b)
{
    double radius = (double)a->radius + b->radius;
    bool across = gap_between(a->x, a->half_width, b->x, b->half_width) < radius;
    bool down = gap_between(a->y, a->half_height, b->y, b->half_height) < radius;
    return across & down;
}

static inline bool hitboxes_meet(const hitbox *a, const hitbox *b)
{
    if (!hitboxes_are_near(a, b))
        return false;
    double radius = (double)a->radius + b->radius;
    double gap_x = gap_between(a->x, a->half_width, b->x, b->half_width);
    double gap_y = gap_between(a->y, a->half_height, b->y, b->half_height);
    return (gap_x <= 0 || gap_y <= 0 || gap_x * gap_x + gap_y * gap_y < radius * radius) && hitbox_is_finite(a) &&
           hitbox_is_finite(b);
}

// Scratch memory that is kept between calls. Starts as {0}.
typedef struct hitbox_grid {
    ARRAY(struct grid_entry) unsorted, sorted;
    ARRAY(uint32_t) starts; // of each bucket, in `sorted`
    overlap_pairs spare;
} hitbox_grid;

// Adds a pair for each box that another one senses and overlaps, and sorts the pairs by their ids, without repeats. All
// boxes must be finite.
bool tecs_hitbox_grid_pair(hitbox_grid *grid, const hitboxes *boxes, overlap_pairs *found);
void tecs_hitbox_grid_free(hitbox_grid *grid);
