// A body's box on its way through the level.
#pragma once

#include "collision/level.h"

typedef struct mover {
    collision_level *level;
    Body2D *body; // is told what the box meets
    tecs_point centre, half;
    double slop;
    double floor_cosine;    // a floor's normal points up by at least this
    double steepest;        // the rise of such a floor, for each unit across
    bool passes_overlapped; // a segment that the box starts well inside does not stop it
} mover;

typedef struct contact {
    double touch, enter; // fractions of the way at which the box and its core reach the segment
    tecs_point normal;
    double aside; // from the box's centre to the segment, across; negative if it is right above or below
    tecs_entity entity;
    tecs_boundary_kind kind;
} contact;

static inline tecs_point body_centre(const Transform2D *at, const Body2D *body)
{
    return (tecs_point){(double)at->x + body->offset_x, (double)at->y + body->offset_y};
}

static inline tecs_point body_half(const Body2D *body)
{
    return (tecs_point){body->width / 2.0, body->height / 2.0};
}

static inline bool is_floor(const mover *m, tecs_point normal)
{
    return -normal.y >= m->floor_cosine;
}

bool tecs_body_is_sound(const Transform2D *at, const Body2D *body); // only such a body may be moved

// Opens the level for a body that will go about as far as `reach`, with its layers added to the filter.
mover tecs_mover_open(collision_level *level, const Transform2D *at, Body2D *body, double reach, level_filter filter);

bool tecs_mover_push_out(mover *m);                                      // false if it is wedged
bool tecs_mover_sweep(const mover *m, tecs_point delta, contact *first); // finds the first thing in its way
void tecs_mover_slide(mover *m, tecs_point wanted);
void tecs_mover_record(mover *m, const contact *met);

// Follows a floor that falls away by up to `reach` under a walking body, and finds out whether it ends up on one.
void tecs_mover_keep_to_floor(mover *m, tecs_point start, double reach);
