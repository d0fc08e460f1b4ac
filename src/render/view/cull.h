// Culling: from a sequence to the quads that can be seen, and a draw command for each segment. A compute shader
// does it, and nothing comes back. On a device without those, the processor does the same.
#pragma once

#include "render/programs.h"
#include "render/view/draw_list.h"
#include "render/view/projection.h"

// A scene with all that it takes to draw it.
typedef struct tecs_view {
    tecs_scene *scene;
    tecs_projection projection;
    tecs_draw_list draw_list;
    tecs_gpu_buffer quad_list, command_list;

    // Without a compute shader.
    ARRAY(uint32_t) quads;
    ARRAY(uint32_t) first_quads; // of each segment among those, and then their end
    uint64_t hash;               // of the quads on the GPU
} tecs_view;

typedef struct tecs_cull_bounds {
    tecs_vec2 eye;
    tecs_bounds seen[SPACE_COUNT]; // relative to the eye
} tecs_cull_bounds;

tecs_cull_bounds tecs_cull_bounds_of(const tecs_projection *projection);
bool tecs_view_cull(tecs_view *view, tecs_programs *programs, const tecs_cull_bounds *cull_bounds,
                    tecs_render_stats *stats);
void tecs_view_bind(const tecs_view *view); // the buffers that drawing reads
bool tecs_view_draw(const tecs_view *view, const tecs_batch *batch);
bool tecs_view_count_drawn(tecs_view *view, tecs_render_stats *stats); // of what the latest culling left
void tecs_view_free(tecs_view *view);
