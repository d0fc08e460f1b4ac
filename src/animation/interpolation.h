// What an entity did in the latest fixed step, so that it can be drawn part of the way there. Only those that someone
// asks for are tracked: drawables that are not far, lights and camera targets.
#pragma once

#include "base/array.h"

#include <tecs/ecs.h>

typedef struct tecs_pose {
    float x, y, rotation;
} tecs_pose;

static inline bool tecs_is_still(tecs_pose back)
{
    return back.x == 0 && back.y == 0 && back.rotation == 0;
}

typedef struct tecs_track {
    uint32_t generation; // of the entity that it describes, plus one
    bool listed;
    bool kept;      // tracked wherever it goes, since it is a camera target or carries others
    tecs_pose pose; // when last seen
    tecs_pose back; // from there to where the step began
} tecs_track;

typedef struct tecs_motion {
    tecs_world *world;
    tecs_query *moved, *carried, *camera_targets;
    ARRAY(uint64_t) tracked; // a bit for each slot
    uint32_t tracked_count;
    uint32_t latest_drawn;    // the number of the latest spawn when the last frame was drawn; 0 if it was not
    ARRAY(tecs_track) tracks; // by slot
    ARRAY(uint32_t) moving;   // the slots whose `back` is not zero, or was not when last drawn
} tecs_motion;

bool tecs_motion_install(tecs_world *world, tecs_motion *motion);
void tecs_motion_free(tecs_motion *motion);
void tecs_motion_end_frame(tecs_motion *motion, bool skipped);
void tecs_motion_carry(tecs_motion *motion); // gives children their parents' motion
void tecs_motion_forget(tecs_motion *motion, tecs_entity entity, const Transform2D *at); // its latest move is a jump

static inline bool tecs_motion_tracks(const tecs_motion *motion, tecs_entity entity)
{
    uint32_t slot = tecs_slot_of(entity);
    return slot / 64 < motion->tracked.count && motion->tracked.at[slot / 64] >> slot % 64 & 1;
}

void tecs_motion_start(tecs_motion *motion, tecs_entity entity, const Transform2D *at);
void tecs_motion_stop(tecs_motion *motion, tecs_entity entity); // of one that is tracked

// From the next step on.
static inline void tecs_motion_track(tecs_motion *motion, tecs_entity entity, const Transform2D *at)
{
    if (!tecs_motion_tracks(motion, entity))
        tecs_motion_start(motion, entity, at);
}

// Calls `visit` for each slot that has come to rest since the last call, and with `moving_too` for those that have not.
void tecs_motion_settle(tecs_motion *motion, bool moving_too, void (*visit)(uint32_t slot, void *user), void *user);

// The way from `at` back to where the step began. What has been changed since the step has none.
static inline tecs_pose tecs_motion_back(const tecs_motion *motion, tecs_entity entity, const Transform2D *at)
{
    uint32_t slot = tecs_slot_of(entity);
    if (!motion->moving.count || !tecs_motion_tracks(motion, entity))
        return (tecs_pose){0};
    const tecs_track *track = &motion->tracks.at[slot];
    bool placed = track->pose.x == at->x && track->pose.y == at->y;
    return (tecs_pose){placed ? track->back.x : 0, placed ? track->back.y : 0,
                       track->pose.rotation == at->rotation ? track->back.rotation : 0};
}
