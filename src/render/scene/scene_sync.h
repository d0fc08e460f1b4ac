// Keeps a scene in step with the world's drawables, and visits only those that have changed.
#pragma once

#include "render/gfx.h"
#include "render/scene/far_set.h"

typedef struct tecs_watch {
    tecs_gfx *gfx;
    tecs_describer describer;
    tecs_query *all, *chunks, *texts, *moved, *retinted, *restyled;
    tecs_far_test far;
    ARRAY(float) extents;     // by slot; see far_set.h
    ARRAY(uint32_t) chains;   // by slot
    ARRAY(uint32_t) sketches; // the chains of this frame's calls to tecs_draw
    uint32_t materials_revision;
    uint64_t fixed_steps;
    float lag;
    bool current; // false: it starts afresh
} tecs_watch;

bool tecs_watch_open(tecs_watch *watch, tecs_gfx *gfx, tecs_scene *scene);
void tecs_watch_close(tecs_watch *watch);

// A drawable that cannot be shown is reported and left out. False after tecs_fail.
bool tecs_watch_update(tecs_watch *watch, const tecs_view *view, float lag);

// Makes sure that the near pieces include all within `seen` of `eye`.
void tecs_watch_focus(tecs_watch *watch, tecs_vec2 eye, tecs_bounds seen);
