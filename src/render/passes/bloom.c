// Bloom: the emission, shrunk until its spread is a few texels, and blurred.
#include "render/renderer.h"

static const float SPREAD = 1 / 60.0F; // the blur's standard deviation at a radius of 1, in heights of the view
static const float WIDEST_BLUR = 3;    // texels; bloom.glsl reaches no further than three of these
static const float MOST_SHRINKING = 64;

static bool run_pass(tecs_renderer *renderer, const tecs_gpu_texture *from, const tecs_gpu_texture *to,
                     uint32_t features, const float options[3])
{
    const tecs_program *program = tecs_program_use(&renderer->programs, SHADER_BLOOM, features, 0);
    if (!program)
        return false;
    tecs_program_set(program, UNIFORM_OPTIONS, options[0], options[1], options[2], 0);
    tecs_gpu_draw_into(&renderer->device, to);
    tecs_gpu_texture_bind(&renderer->device, SAMPLER_COLOR, from->name, false);
    tecs_gpu_draw_quads(0, 1);
    return true;
}

bool tecs_bloom_spread(tecs_renderer *renderer, const tecs_pass *scene)
{
    tecs_lighting_state *lighting = &renderer->lighting;
    const tecs_bloom *bloom = &renderer->gfx->config.bloom;
    if (!bloom->enabled || !(scene->features & FEATURE_EMISSION))
        return true;
    float spread = clamped(bloom->radius * SPREAD * (float)scene->height, 0.1F, WIDEST_BLUR * MOST_SHRINKING);
    int factor = lighting->bloom_factor = (int)ceilf(spread / WIDEST_BLUR);
    tecs_gpu_texture *small = lighting->bloom;
    for (int i = 0; i < 2; i++)
        if (!tecs_gpu_texture_fit(&renderer->device, &small[i], GL_RGBA16F, (scene->width + factor - 1) / factor,
                                  (scene->height + factor - 1) / factor))
            return false;
    lighting->features |= FEATURE_BLOOM;
    glDisable(GL_BLEND);
    return run_pass(renderer, &renderer->surfaces[PLANE_EMISSION], &small[0], FEATURE_EMISSION,
                    (float[]){(float)factor, clamped(bloom->threshold, -1, 1), 0}) &&
           run_pass(renderer, &small[0], &small[1], 0, (float[]){1, 0, spread / (float)factor}) &&
           run_pass(renderer, &small[1], &small[0], 0, (float[]){0, 1, spread / (float)factor});
}
