// Chooses, clears and binds the surfaces of the G-buffer.
#include "render/passes/gbuffer.h"

uint32_t tecs_gbuffer_require(tecs_gbuffer *gbuffer, const tecs_device *device, uint32_t features)
{
    gbuffer->features |= features & FEATURES_OF_SURFACES;
    if (gbuffer->features & FEATURE_UNLIT && device->most_attachments < SURFACE_COUNT)
        gbuffer->features &= ~FEATURE_ORM; // of the five, its loss shows least
    return FEATURE_GBUFFER | gbuffer->features;
}

bool tecs_gbuffer_begin(tecs_gbuffer *gbuffer, tecs_device *device, const tecs_pass *pass, const float ground[4])
{
    static const uint32_t needs[SURFACE_COUNT] = {FEATURE_GBUFFER, FEATURE_NORMALS, FEATURE_EMISSION, FEATURE_ORM,
                                                  FEATURE_UNLIT};
    tecs_gpu_pass attachments = {0};
    const float *clear_colors[SURFACE_COUNT] = {0};
    for (int i = 0; i < SURFACE_COUNT; i++) {
        if (!(pass->features & needs[i]))
            continue;
        if (!tecs_gpu_texture_fit(device, &gbuffer->surfaces[i], GPU_RGBA8, pass->width, pass->height))
            return false;
        int attachment = i == SURFACE_UNLIT ? tecs_unlit_attachment(pass->features) : i;
        attachments.colors[attachment] = &gbuffer->surfaces[i];
        clear_colors[attachment] = i == PLANE_COLOR ? ground : i == SURFACE_UNLIT ? CLEAR : NEUTRAL_TEXELS[i];
    }
    tecs_gpu_begin_pass(device, &attachments);
    for (int i = 0; i < SURFACE_COUNT; i++)
        if (ground && clear_colors[i])
            tecs_gpu_clear(i, clear_colors[i]);
    return true;
}

void tecs_gbuffer_bind(const tecs_gbuffer *gbuffer, const tecs_device *device)
{
    for (int i = 0; i < SURFACE_COUNT; i++)
        tecs_gpu_texture_bind(device, i == SURFACE_UNLIT ? SAMPLER_UNLIT : SAMPLER_COLOR + i, &gbuffer->surfaces[i],
                              false);
}
