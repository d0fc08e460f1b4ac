// Interpolation between fixed steps. The interpolator records how an entity moved in the latest step, so that it can
// be drawn part of the way there. It tracks only the entities that it is asked to: drawables that are not far, lights
// and camera targets.
#pragma once

#include "base/array.h"

#include <tecs/ecs.h>

typedef struct tecs_pose {
    float x, y, rotation;
} tecs_pose;

static inline bool tecs_is_still(tecs_pose offset)
{
    return offset.x == 0 && offset.y == 0 && offset.rotation == 0;
}

typedef struct tecs_pose_history {
    uint32_t generation; // of the entity that it describes, plus one
    bool in_moving_list;
    bool pinned;           // stays tracked when far, because it is a camera target or has children that move with it
    tecs_pose pose;        // when it was last recorded
    tecs_pose to_previous; // the offset from `pose` to where the step began
} tecs_pose_history;

typedef struct tecs_interpolator {
    tecs_world *world;
    const bool *disabled; // the game's setting, which may change at any time
    tecs_query *moved, *children, *camera_targets;
    ARRAY(uint64_t) tracked; // a bit for each slot
    uint32_t tracked_count;
    uint32_t latest_drawn; // the number of the latest spawn when the last frame was drawn; 0 if it was skipped
    ARRAY(tecs_pose_history) histories; // by slot
    ARRAY(uint32_t) moving;             // the slots that have an offset, or had one when they were last drawn
} tecs_interpolator;

bool tecs_interpolator_install(tecs_world *world, tecs_interpolator *interpolator, const bool *disabled);
void tecs_interpolator_free(tecs_interpolator *interpolator);
void tecs_interpolator_end_frame(tecs_interpolator *interpolator, bool skipped);
void tecs_interpolator_update_children(tecs_interpolator *interpolator); // gives children their parents' offsets

// Makes the entity's latest move a jump.
void tecs_interpolator_skip(tecs_interpolator *interpolator, tecs_entity entity, const Transform2D *at);

static inline bool tecs_is_interpolated(const tecs_interpolator *interpolator, tecs_entity entity)
{
    uint32_t slot = tecs_slot_of(entity);
    return slot / 64 < interpolator->tracked.count && interpolator->tracked.at[slot / 64] >> slot % 64 & 1;
}

void tecs_interpolator_add(tecs_interpolator *interpolator, tecs_entity entity, const Transform2D *at);
void tecs_interpolator_remove(tecs_interpolator *interpolator, tecs_entity entity); // of one that is tracked

// Makes sure that the entity is tracked from the next step on.
static inline void tecs_interpolator_require(tecs_interpolator *interpolator, tecs_entity entity, const Transform2D *at)
{
    if (!tecs_is_interpolated(interpolator, entity))
        tecs_interpolator_add(interpolator, entity, at);
}

// Calls `visit` for each slot that has come to rest since the last call and, if asked, for those that still move.
void tecs_interpolator_visit_moving(tecs_interpolator *interpolator, bool include_moving,
                                    void (*visit)(uint32_t slot, void *user), void *user);

// The offset from `at` to where the step began. A position or rotation that was set since the step has no offset.
static inline tecs_pose tecs_offset_to_previous(const tecs_interpolator *interpolator, tecs_entity entity,
                                                const Transform2D *at)
{
    uint32_t slot = tecs_slot_of(entity);
    if (!interpolator->moving.count || !tecs_is_interpolated(interpolator, entity))
        return (tecs_pose){0};
    const tecs_pose_history *history = &interpolator->histories.at[slot];
    bool unmoved = history->pose.x == at->x && history->pose.y == at->y;
    return (tecs_pose){unmoved ? history->to_previous.x : 0, unmoved ? history->to_previous.y : 0,
                       history->pose.rotation == at->rotation ? history->to_previous.rotation : 0};
}

// `lag` runs from 0, at the latest step, to 1, at the one before.
static inline tecs_pose tecs_interpolated_pose(const tecs_interpolator *interpolator, tecs_entity entity,
                                               const Transform2D *at, float lag)
{
    tecs_pose offset = tecs_offset_to_previous(interpolator, entity, at);
    return (tecs_pose){at->x + offset.x * lag, at->y + offset.y * lag, at->rotation + offset.rotation * lag};
}
