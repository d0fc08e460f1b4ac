// Shrinks and blurs the emission.
#include "render/passes/bloom.h"

static const float SPREAD = 1 / 60.0F; // the blur's standard deviation at a radius of 1, in heights of the view
static const float WIDEST_BLUR = 3;    // texels; bloom.glsl reaches no further than three of these
static const float MOST_SHRINKING = 64;

static bool filter(const tecs_pass_context *context, const tecs_gpu_texture *from, const tecs_gpu_texture *to,
                   uint32_t features, const float options[3])
{
    tecs_device *device = context->device;
    tecs_gpu_begin_pass(device, &(tecs_gpu_pass){.colors = {to}});
    if (!tecs_pass_use(context, SHADER_BLOOM, features, (tecs_gpu_pipeline){.blend = GPU_BLEND_NONE}))
        return false;
    tecs_gpu_set_uniform(device, UNIFORM_OPTIONS, options[0], options[1], options[2], 0);
    tecs_gpu_texture_bind(device, SAMPLER_COLOR, from, false);
    return tecs_gpu_draw_quads(device, 0, 1);
}

bool tecs_bloom_draw(tecs_bloom_pass *bloom, const tecs_pass_context *context, const tecs_gbuffer *gbuffer)
{
    const tecs_bloom *settings = &context->gfx->config.bloom;
    const tecs_gpu_texture *emission = &gbuffer->surfaces[PLANE_EMISSION];
    bloom->drawn = settings->enabled && gbuffer->features & FEATURE_EMISSION;
    if (!bloom->drawn)
        return true;
    float spread = clamped(settings->radius * SPREAD * (float)emission->height, 0.1F, WIDEST_BLUR * MOST_SHRINKING);
    int factor = bloom->factor = (int)ceilf(spread / WIDEST_BLUR);
    int width = (emission->width + factor - 1) / factor, height = (emission->height + factor - 1) / factor;
    return tecs_gpu_texture_fit(context->device, &bloom->glow, GPU_RGBA16F, width, height) &&
           tecs_gpu_texture_fit(context->device, &bloom->half_blurred, GPU_RGBA16F, width, height) &&
           filter(context, emission, &bloom->glow, FEATURE_EMISSION,
                  (float[]){(float)factor, clamped(settings->threshold, -1, 1), 0}) &&
           filter(context, &bloom->glow, &bloom->half_blurred, 0, (float[]){1, 0, spread / (float)factor}) &&
           filter(context, &bloom->half_blurred, &bloom->glow, 0, (float[]){0, 1, spread / (float)factor});
}
