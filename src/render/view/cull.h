// Culling turns a draw list into the quads that can be seen, and a draw command for each segment. A compute shader does
// it without reading anything back. On a device without compute shaders, the processor does the same.
#pragma once

#include "base/array.h"
#include "gpu/device.h"
#include "render/view/projection.h"

enum {
    SEGMENTS_IN_GROUP = 8 // of the compute shader on llvmpipe, which runs so many invocations at once
};

typedef struct tecs_culler {
    tecs_gpu_buffer quad_buffer, command_buffer;

    // Where the processor culls.
    ARRAY(uint32_t) quads;
    ARRAY(uint32_t) first_quads; // the index of each segment's first quad, followed by the number of all
    uint64_t hash;               // of the quads on the GPU, which are not uploaded again while they stay the same
} tecs_culler;

typedef struct tecs_cull_bounds {
    tecs_vec2 eye;
    tecs_bounds seen[SPACE_COUNT]; // relative to the eye
} tecs_cull_bounds;

tecs_cull_bounds tecs_cull_bounds_of(const tecs_projection *projection);
