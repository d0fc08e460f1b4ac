// What each entity did in the latest fixed step, so that it can be drawn part of the way there.
#pragma once

#include "base/array.h"

#include <tecs/ecs.h>

typedef struct tecs_pose {
    float x, y, rotation;
} tecs_pose;

typedef struct tecs_track {
    uint32_t generation; // of the entity that it describes, plus one
    bool listed;
    tecs_pose pose; // when last seen
    tecs_pose back; // from there to where the step began
} tecs_track;

typedef struct tecs_motion {
    tecs_query *moved, *carried;
    ARRAY(tecs_track) tracks; // by slot
    ARRAY(uint32_t) moving;   // the slots whose `back` is not zero, or was not when last drawn
} tecs_motion;

bool tecs_motion_install(tecs_world *world, tecs_motion *motion);
void tecs_motion_free(tecs_motion *motion);
void tecs_motion_carry(tecs_motion *motion); // gives children their parents' motion
void tecs_motion_forget(tecs_motion *motion, tecs_entity entity, const Transform2D *at); // its latest move is a jump

// Calls `visit` for each slot that has come to rest since the last call, and with `moving_too` for those that have not.
void tecs_motion_settle(tecs_motion *motion, bool moving_too, void (*visit)(uint32_t slot, void *user), void *user);

// The way from `at` back to where the step began. What has been changed since the step has none.
static inline tecs_pose tecs_motion_back(const tecs_motion *motion, tecs_entity entity, const Transform2D *at)
{
    uint32_t slot = tecs_slot_of(entity);
    if (!motion->moving.count || slot >= motion->tracks.count)
        return (tecs_pose){0};
    const tecs_track *track = &motion->tracks.at[slot];
    bool placed = track->pose.x == at->x && track->pose.y == at->y;
    return (tecs_pose){placed ? track->back.x : 0, placed ? track->back.y : 0,
                       track->pose.rotation == at->rotation ? track->back.rotation : 0};
}
