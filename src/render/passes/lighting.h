// Deferred lighting: draws the quads of light_tiles.h, which read the G-buffer.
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
    tecs_gpu_buffer quads;
    tecs_gpu_texture sum;
} tecs_lighting_pass;

// Where a tile has more lights than one quad holds, this adds up all but its last quad in a texture.
bool tecs_lighting_sum(tecs_lighting_pass *lighting, const tecs_pass_context *context, const tecs_view *view);

// Draws each tile's last quad, which gives the final colour, into a pass that has been begun.
bool tecs_lighting_resolve(const tecs_lighting_pass *lighting, const tecs_pass_context *context, const tecs_pass *pass,
                           tecs_gpu_blend blend);
