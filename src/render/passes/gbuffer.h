// The G-buffer: the textures that a lit scene is drawn into, for the lights to read.
#pragma once

#include "render/passes/pass.h"

// The first four are those of tecs_plane.
enum {
    SURFACE_UNLIT = PLANE_COUNT,
    SURFACE_COUNT,
};

typedef struct tecs_gbuffer {
    tecs_gpu_texture surfaces[SURFACE_COUNT];
    uint32_t features; // of the surfaces in use; one stays in use for good, or every shader would be compiled anew
} tecs_gbuffer;

// Adds the surfaces that drawables with these features need, and returns the features of the pass that fills them.
uint32_t tecs_gbuffer_require(tecs_gbuffer *gbuffer, const tecs_device *device, uint32_t features);

// Begins that pass, with the colours cleared to `ground`. If that is NULL, the surfaces keep what they hold.
bool tecs_gbuffer_begin(tecs_gbuffer *gbuffer, tecs_device *device, const tecs_pass *pass, const float ground[4]);
void tecs_gbuffer_bind(const tecs_gbuffer *gbuffer, const tecs_device *device);

// The unlit surface takes the place of the ORM if that is not in use, since a device need have only four attachments.
static inline int tecs_unlit_attachment(uint32_t features)
{
    return features & FEATURE_ORM ? SURFACE_UNLIT : PLANE_ORM;
}
