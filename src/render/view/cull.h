// Culling: from a sequence to the quads that can be seen, and a draw command for each segment. With OpenGL 4.3 a
// compute shader does it and nothing comes back; with 3.3 the processor does the same.
#pragma once

#include "render/programs.h"
#include "render/view/draw_list.h"
#include "render/view/view.h"

// A scene with all that it takes to draw it.
typedef struct tecs_stage {
    tecs_scene scene;
    tecs_sequence sequence;
    tecs_gpu_buffer quad_list, command_list;

    // Without a compute shader.
    ARRAY(uint32_t) quads;
    ARRAY(GLsizei) counts; // these three by segment
    ARRAY(GLint) base_vertices;
    ARRAY(const void *) offsets; // all zero
    uint64_t hash;               // of the quads on the GPU
} tecs_stage;

typedef struct tecs_sight {
    tecs_vec2 eye;
    tecs_bounds seen[SPACE_COUNT]; // relative to the eye
} tecs_sight;

bool tecs_stage_cull(tecs_stage *stage, tecs_programs *programs, const tecs_sight *sight, tecs_render_stats *stats);
void tecs_stage_bind(const tecs_stage *stage); // the buffers that drawing reads
void tecs_stage_draw(const tecs_stage *stage, const tecs_batch *batch);
bool tecs_stage_count(tecs_stage *stage, tecs_render_stats *stats); // of what the latest culling left
void tecs_stage_free(tecs_stage *stage);
