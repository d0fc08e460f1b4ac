// All that a world keeps on the GPU. It can be dropped at any time, and is built again from the world.
#pragma once

#include "render/frame_plan.h"
#include "render/scene/scene_sync.h"

// What the GPU has of the pieces; see pieces.h.
typedef struct tecs_piece_view {
    tecs_scene scene;
    tecs_view view;
    ARRAY(uint32_t) chains; // by the number of the piece
    tecs_build_settings settings;
} tecs_piece_view;

typedef struct tecs_renderer {
    tecs_gfx *gfx;
    tecs_device *device;
    tecs_programs programs;
    tecs_atlas atlas;
    tecs_scene scene, overlay_scene; // the entities, and what is drawn on top of them
    tecs_scene_sync sync;
    tecs_render_stats stats;

    ARRAY(tecs_view_passes *) views; // of the entities, by number; NULL until one is first shown
    ARRAY(tecs_view_passes *) shown; // those of the latest frame, in their order
    tecs_frame_plan plan;
    uint32_t next_step; // of the plan

    tecs_view overlay;
    tecs_piece_view pieces;
    tecs_pass_context context;     // for what is drawn outside the views
    tecs_gpu_texture picture_part; // see readback.c
} tecs_renderer;

// Creates the world's renderer if it has none. Returns NULL if there is no context, or after reporting an error.
tecs_renderer *tecs_renderer_of(tecs_gfx *gfx);

// All drawing and uploading lies between these two. The first returns what tecs_renderer_of does.
tecs_renderer *tecs_renderer_enter(tecs_gfx *gfx);
void tecs_renderer_leave(tecs_renderer *renderer);

// In overlay.c: aims the overlay at all of the current target, and returns it.
tecs_view *tecs_aim_overlay(tecs_renderer *renderer);

// In overlay.c: uploads the scene of a view that has been aimed, and draws it unlit onto the target.
bool tecs_draw_flat_view(tecs_renderer *renderer, tecs_view *view);

// In frame.c: takes the plan's steps up to the next that is the host's. After a failure it reports, and drops the rest.
void tecs_frame_continue(tecs_renderer *renderer);

// In frame.c: draws the entities without lighting, on a transparent ground.
bool tecs_draw_unlit(tecs_renderer *renderer, const tecs_projection *projection, const tecs_gpu_texture *into);
