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

typedef struct contact {
    tecs_entity trigger, other;
} contact;

typedef ARRAY(hitbox) hitboxes;
typedef ARRAY(contact) contacts;

static inline hitbox hitbox_at(float x, float y, const Hitbox2D *shape, tecs_entity entity)
{
    return (hitbox){x + shape->offset_x,  y + shape->offset_y, fabsf(shape->width) / 2, fabsf(shape->height) / 2,
                    fabsf(shape->radius), shape->groups,       shape->senses,           entity};
}

// One that is not finite overlaps nothing.
static inline bool hitbox_is_finite(const hitbox *box)
{
    return isfinite((double)box->x + box->y + box->half_width + box->half_height + box->radius);
}

static inline bool hitboxes_meet(const hitbox *a, const hitbox *b)
{
    double radius = (double)a->radius + b->radius;
    double gap_x = fabs((double)a->x - b->x) - ((double)a->half_width + b->half_width);
    double gap_y = fabs((double)a->y - b->y) - ((double)a->half_height + b->half_height);
    if (!((gap_x < radius) & (gap_y < radius)))
        return false;
    return (gap_x <= 0 || gap_y <= 0 || gap_x * gap_x + gap_y * gap_y < radius * radius) && hitbox_is_finite(a) &&
           hitbox_is_finite(b);
}

// Only memory, which is used again from one call to the next. Starts as {0}.
typedef struct hitgrid {
    ARRAY(struct filed_hitbox) unsorted, sorted;
    ARRAY(uint32_t) starts; // of each bucket, in `sorted`
} hitgrid;

// Appends a contact for each of the boxes, all finite, that another one senses and overlaps.
bool tecs_hitgrid_pair(hitgrid *grid, const hitboxes *boxes, contacts *found);
void tecs_hitgrid_free(hitgrid *grid);
