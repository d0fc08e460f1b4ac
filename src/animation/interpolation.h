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

typedef struct tecs_pose_history {
    uint32_t generation; // of the entity that it describes, plus one
    bool listed;
    bool kept;      // tracked wherever it goes, since it is a camera target or carries others
    tecs_pose pose; // when last seen
    tecs_pose back; // from there to where the step began
} tecs_pose_history;

typedef struct tecs_interpolator {
    tecs_world *world;
    tecs_query *moved, *carried, *camera_targets;
    ARRAY(uint64_t) tracked; // a bit for each slot
    uint32_t tracked_count;
    uint32_t latest_drawn;              // the number of the latest spawn when the last frame was drawn; 0 if it was not
    ARRAY(tecs_pose_history) histories; // by slot
    ARRAY(uint32_t) moving;             // the slots whose `back` is not zero, or was not when last drawn
} tecs_interpolator;

bool tecs_interpolator_install(tecs_world *world, tecs_interpolator *interpolator);
void tecs_interpolator_free(tecs_interpolator *interpolator);
void tecs_interpolator_end_frame(tecs_interpolator *interpolator, bool skipped);
void tecs_interpolator_update_children(tecs_interpolator *interpolator); // gives children their parents' motion
void tecs_interpolator_skip(tecs_interpolator *interpolator, tecs_entity entity,
                            const Transform2D *at); // its latest move is a jump

static inline bool tecs_is_interpolated(const tecs_interpolator *interpolator, tecs_entity entity)
{
    uint32_t slot = tecs_slot_of(entity);
    return slot / 64 < interpolator->tracked.count && interpolator->tracked.at[slot / 64] >> slot % 64 & 1;
}

void tecs_interpolator_add(tecs_interpolator *interpolator, tecs_entity entity, const Transform2D *at);
void tecs_interpolator_remove(tecs_interpolator *interpolator, tecs_entity entity); // of one that is tracked

// From the next step on.
static inline void tecs_interpolator_require(tecs_interpolator *interpolator, tecs_entity entity, const Transform2D *at)
{
    if (!tecs_is_interpolated(interpolator, entity))
        tecs_interpolator_add(interpolator, entity, at);
}

// Calls `visit` for each slot that has come to rest since the last call, and with `moving_too` for those that have not.
void tecs_interpolator_visit_moving(tecs_interpolator *interpolator, bool moving_too,
                                    void (*visit)(uint32_t slot, void *user), void *user);

// The way from `at` back to where the step began. What has been changed since the step has none.
static inline tecs_pose tecs_offset_to_previous(const tecs_interpolator *interpolator, tecs_entity entity,
                                                const Transform2D *at)
{
    uint32_t slot = tecs_slot_of(entity);
    if (!interpolator->moving.count || !tecs_is_interpolated(interpolator, entity))
        return (tecs_pose){0};
    const tecs_pose_history *history = &interpolator->histories.at[slot];
    bool placed = history->pose.x == at->x && history->pose.y == at->y;
    return (tecs_pose){placed ? history->back.x : 0, placed ? history->back.y : 0,
                       history->pose.rotation == at->rotation ? history->back.rotation : 0};
}
