// Deferred lighting, which reads the G-buffer. A GPU does it in one draw, whose pixels loop over the lights of their
// tiles. llvmpipe is slow to fetch from a list, so it gets the quads of light_tiles.h instead.
#pragma once

#include "render/passes/bloom.h"
#include "render/passes/light_tiles.h"
#include "render/passes/shadows.h"

// What the earlier passes of the frame have made.
typedef struct tecs_lighting_inputs {
    const tecs_gbuffer *gbuffer;
    const tecs_light_list *lights;
    const tecs_shadow_pass *shadows;
    const tecs_bloom_pass *bloom;
} tecs_lighting_inputs;

typedef struct tecs_lighting_pass {
    tecs_lighting_inputs inputs;
    tecs_light_tiles grid;
    bool listed;           // the lights are drawn from lists in this frame
    tecs_gpu_buffer quads; // or the lists
    tecs_gpu_texture sum;
} tecs_lighting_pass;

// Shares out the lights. Where a tile has more lights than one quad holds, this adds up all but its last quad in a
// texture.
bool tecs_lighting_sum(tecs_lighting_pass *lighting, const tecs_pass_context *context, const tecs_view *view);

// Draws the final colours into a pass that has been begun.
bool tecs_lighting_resolve(const tecs_lighting_pass *lighting, const tecs_pass_context *context, const tecs_pass *pass,
                           tecs_gpu_blend blend);
