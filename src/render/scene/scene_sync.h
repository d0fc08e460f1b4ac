// Keeps a scene in step with the world's drawables, and visits only those that have changed.
#pragma once

#include "render/gfx.h"
#include "render/scene/far_set.h"

typedef struct tecs_scene_sync {
    tecs_gfx *gfx;
    tecs_instance_builder builder;
    tecs_query *all, *chunks, *zoom_dependent, *moved, *retinted, *restyled;
    tecs_far_test far;
    ARRAY(float) extents;      // by slot; see far_set.h
    ARRAY(uint32_t) chains;    // by slot
    ARRAY(uint32_t) immediate; // the chains of this frame's calls to tecs_draw
    uint32_t materials_revision;
    uint64_t fixed_steps;
    float lag;
    bool current; // false: it starts afresh
} tecs_scene_sync;

bool tecs_scene_sync_open(tecs_scene_sync *sync, tecs_gfx *gfx, tecs_scene *scene);
void tecs_scene_sync_close(tecs_scene_sync *sync);

// A drawable that cannot be shown is reported and left out. False after tecs_fail.
bool tecs_scene_sync_update(tecs_scene_sync *sync, const tecs_projection *projection, float lag);

// Makes sure that the near instances include all within `seen` of `eye`.
void tecs_scene_sync_focus(tecs_scene_sync *sync, tecs_vec2 eye, tecs_bounds seen);
