// A view is all that belongs to one camera: its target, its projection, the region that it asks the scene for, and the
// sorted and culled quads in that region. It only reads its scene, so a scene can have any number of views.
//
// In each frame, all views are aimed, the scene is brought up to date once (scene_sync.h), and then each view is
// sorted, culled and drawn.
#pragma once

#include "render/programs.h"
#include "render/view/cull.h"
#include "render/view/draw_list.h"

// Set `scene`, `number` and `target`, and leave the rest zero. A view that has been aimed may not move in memory.
typedef struct tecs_view {
    tecs_scene *scene;
    uint16_t number; // see tecs_draw_state.only_view
    uint32_t layers; // its camera's mask, for the lights
    tecs_target target;
    const tecs_gpu_texture *texture; // if set, it takes the place of the target's framebuffer
    bool in_viewport;                // it has only a part of the framebuffer, which begins at `x` and `y`
    int x, y;
    tecs_projection projection;
    tecs_region region;
    tecs_draw_list draw_list;
    tecs_culler culler;
    ARRAY(tecs_dense_stack) dense_stacks; // by the draw list's stacks
} tecs_view;

void tecs_view_free(tecs_view *view); // before its scene

// Sets the projection, and asks the scene for what that shows. `hidden_layers` has a bit for each tecs_sort_key.layer.
void tecs_view_aim(tecs_view *view, const tecs_projection *projection, uint32_t hidden_layers);

// Asks for these bounds too, relative to the eye, until the view is aimed again. Occluders out of sight need this.
void tecs_view_include(tecs_view *view, tecs_bounds bounds);

// Brings the draw list up to date. It does nothing while neither the scene's order nor the options change.
bool tecs_view_sort(tecs_view *view, const tecs_order_options *options, tecs_render_stats *stats);

// ---- In cull.c ----

bool tecs_view_cull(tecs_view *view, tecs_programs *programs, const tecs_cull_bounds *cull_bounds,
                    tecs_render_stats *stats);
void tecs_view_bind(const tecs_view *view);                               // binds the buffers that drawing reads
bool tecs_view_draw(const tecs_view *view, uint32_t first, uint32_t end); // segments

// Counts what the latest culling left. This waits for the GPU.
bool tecs_view_count_drawn(tecs_view *view, tecs_render_stats *stats);
