// All that a world keeps on the GPU. It can be dropped at any time, and is built again from the world.
#pragma once

#include "render/passes/canvas.h"
#include "render/passes/lighting.h"
#include "render/scene/scene_sync.h"

typedef struct tecs_renderer {
    tecs_gfx *gfx;
    tecs_device *device;
    tecs_programs programs;
    tecs_atlas atlas;
    tecs_scene scene, overlay_scene; // the entities, and what is drawn on top of them
    tecs_view view, overlay;         // of those two
    tecs_scene_sync sync;
    tecs_render_stats stats;
    bool culled; // the view holds the latest frame's result

    // The state of the passes, in the order of a frame.
    tecs_pass_context context;
    tecs_light_list lights;
    tecs_shadow_pass shadows;
    tecs_gbuffer gbuffer;
    tecs_host_canvas canvas;
    tecs_bloom_pass bloom;
    tecs_lighting_pass lighting;
    tecs_gpu_texture picture; // the finished scene, when it is not drawn straight onto the target
} tecs_renderer;

// Creates the world's renderer if it has none. Returns NULL if there is no context, or after reporting an error.
tecs_renderer *tecs_renderer_of(tecs_gfx *gfx);

// All drawing and uploading lies between these two. The first returns what tecs_renderer_of does.
tecs_renderer *tecs_renderer_enter(tecs_gfx *gfx);
void tecs_renderer_leave(tecs_renderer *renderer);

// In frame.c: draws the entities without lighting, on a transparent ground.
bool tecs_draw_unlit(tecs_renderer *renderer, const tecs_projection *projection, const tecs_gpu_texture *into);
