// Bloom: the emission, shrunk until its spread is a few texels, and blurred.
#pragma once

#include "render/passes/gbuffer.h"

typedef struct tecs_bloom_pass {
    bool drawn; // in this frame
    int factor; // pixels of the scene to a texel
    tecs_gpu_texture glow, half_blurred;
} tecs_bloom_pass;

bool tecs_bloom_draw(tecs_bloom_pass *bloom, const tecs_pass_context *context, const tecs_gbuffer *gbuffer);
