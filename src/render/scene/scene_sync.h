// Keeps a scene in step with the world's drawables, and visits only those that have changed.
#pragma once

#include "animation/changed_transforms.h"
#include "render/gfx.h"
#include "render/scene/dependents.h"
#include "render/scene/far_set.h"

typedef struct tecs_scene_sync {
    tecs_gfx *gfx;
    tecs_instance_builder builder;
    tecs_query *all, *chunks, *zoom_dependent, *moved, *retinted, *restyled;
    tecs_dependents dependents;
    tecs_far_test far;

    // By an entity's slot. A far drawable has an extent and no chain; any other has the extent NOT_FAR.
    ARRAY(float) extents;
    ARRAY(uint32_t) chains;

    ARRAY(uint32_t) other_moves; // see tecs_follow_plain_moves
    ARRAY(uint32_t) immediate;   // the chains of this frame's calls to tecs_draw
    uint32_t materials_revision;
    uint64_t fixed_steps;
    float lag;  // see tecs_gfx_lag
    bool valid; // false before the first update and after a restore, when the whole scene has to be rebuilt
} tecs_scene_sync;

bool tecs_scene_sync_open(tecs_scene_sync *sync, tecs_gfx *gfx, tecs_scene *scene);
void tecs_scene_sync_close(tecs_scene_sync *sync);

// Reads the world's changes, once a frame, after all views have been aimed. A drawable that cannot be built is reported
// and left out. Returns false after tecs_fail.
bool tecs_scene_sync_update(tecs_scene_sync *sync, float lag);

// Follows the regions, and uploads the scene. It is a second step because lights widen a view's region, and whether
// they do depends on what the update has found.
bool tecs_scene_sync_finish(tecs_scene_sync *sync, tecs_render_stats *stats);

// In plain_moves.c: follows the rows of a run that are single quads, have only changed their position, and stay near.
// It lists those that need more in `other_moves`. If there is no memory for that, it does nothing and returns false.
bool tecs_follow_plain_moves(tecs_scene_sync *sync, const tecs_transform_run *run);
