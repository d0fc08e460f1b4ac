// Draws the lights, one group of quads at a time.
#include "render/passes/lighting.h"

static uint32_t features_of(const tecs_lighting_inputs *inputs)
{
    return inputs->gbuffer->features | (inputs->lights->has_cones ? FEATURE_SPOTS : 0) |
           (inputs->lights->cookie_page_count ? FEATURE_COOKIES : 0) | (inputs->shadows->drawn ? FEATURE_SHADOWS : 0) |
           (inputs->bloom->drawn ? FEATURE_BLOOM : 0);
}

static void bind_inputs(const tecs_lighting_pass *lighting, const tecs_device *device)
{
    tecs_gbuffer_bind(lighting->inputs.gbuffer, device);
    tecs_gpu_texture_bind(device, SAMPLER_SHADOW, &lighting->inputs.shadows->rays, false);
    tecs_lights_bind_cookies(lighting->inputs.lights);
    tecs_gpu_buffer_bind(device, SAMPLER_ITEMS, &lighting->quads);
    tecs_gpu_buffer_bind(device, SAMPLER_LIGHTS, &lighting->inputs.lights->buffer);
}

static bool draw_group(const tecs_lighting_pass *lighting, const tecs_pass_context *context, const tecs_pass *pass,
                       tecs_light_group group, uint32_t features, tecs_gpu_blend blend)
{
    const tecs_light_tiles *grid = &lighting->grid;
    uint32_t first = group ? grid->group_ends[group - 1] : 0, end = grid->group_ends[group];
    features |= group <= QUADS_MANY && grid->per_quad == MANY_LIGHTS ? FEATURE_MANY : 0;
    if (first == end) // its program is compiled all the same, so that it does not hold up a later frame
        return tecs_program_find(context->programs, SHADER_LIGHT, features, 0) != NULL;
    if (!tecs_pass_use(context, SHADER_LIGHT, features, (tecs_gpu_pipeline){.blend = blend}))
        return false;

    tecs_device *device = context->device;
    const tecs_shadow_pass *shadows = lighting->inputs.shadows;
    const tecs_bloom_pass *bloom = lighting->inputs.bloom;
    tecs_color ambient = lighting->inputs.lights->ambient;
    tecs_pass_set_mapping(device, pass, pass->mappings, LIGHT_TILE_SIDE);
    tecs_gpu_set_uniform(device, UNIFORM_AMBIENT, ambient.r, ambient.g, ambient.b,
                         clamped(context->gfx->config.bloom.intensity, 0, HUGE_AMOUNT));
    tecs_gpu_set_uniform(device, UNIFORM_OPTIONS, (float)shadows->angles, (float)shadows->lights_in_row,
                         1 / larger((float)(bloom->factor * bloom->glow.width), 1),
                         1 / larger((float)(bloom->factor * bloom->glow.height), 1));
    return tecs_gpu_draw_quads(device, first, end);
}

bool tecs_lighting_sum(tecs_lighting_pass *lighting, const tecs_pass_context *context, const tecs_view *view)
{
    tecs_device *device = context->device;
    tecs_light_tiles *grid = &lighting->grid;
    tecs_pass pass = tecs_scene_pass(&view->projection, 0);
    uint32_t features = features_of(&lighting->inputs);
    uint32_t per_quad = features & (FEATURE_SPOTS | FEATURE_SHADOWS) ? SOME_LIGHTS : MANY_LIGHTS;
    if (!tecs_light_tiles_build(grid, lighting->inputs.lights, pass.width, pass.height, per_quad) ||
        !tecs_gpu_buffer_fill(device, &lighting->quads, GPU_R32UI, grid->quads.at,
                              grid->quads.count * sizeof(tecs_light_quad)))
        return false;
    if (!grid->group_ends[QUADS_FIRST])
        return true;

    tecs_gpu_format format = device->float_blending ? GPU_RGBA32F : GPU_RGBA16F;
    if (!tecs_gpu_texture_fit(device, &lighting->sum, format, pass.width, pass.height))
        return false;
    tecs_gpu_begin_pass(device, &(tecs_gpu_pass){.colors = {&lighting->sum}});
    bind_inputs(lighting, device);
    features = (features & ~(FEATURE_EMISSION | FEATURE_UNLIT | FEATURE_BLOOM)) | FEATURE_LIGHTS;
    return draw_group(lighting, context, &pass, QUADS_FIRST, features, GPU_BLEND_NONE) &&
           draw_group(lighting, context, &pass, QUADS_SUMMED, features, GPU_BLEND_ADD);
}

bool tecs_lighting_resolve(const tecs_lighting_pass *lighting, const tecs_pass_context *context, const tecs_pass *pass,
                           tecs_gpu_blend blend)
{
    uint32_t features = features_of(&lighting->inputs) | FEATURE_RESOLVE, lit = features | FEATURE_LIGHTS;
    uint32_t dark = features & ~(FEATURE_SPOTS | FEATURE_COOKIES | FEATURE_SHADOWS | FEATURE_NORMALS);
    bind_inputs(lighting, context->device);
    tecs_gpu_texture_bind(context->device, SAMPLER_BACKDROP, &lighting->sum, false);
    tecs_gpu_texture_bind(context->device, SAMPLER_BLOOM, &lighting->inputs.bloom->glow, true);
    return draw_group(lighting, context, pass, QUADS_CROWDED, lit | FEATURE_BACKDROP, blend) &&
           draw_group(lighting, context, pass, QUADS_MANY, lit, blend) &&
           draw_group(lighting, context, pass, QUADS_SOME, lit, blend) &&
           draw_group(lighting, context, pass, QUADS_FEW, lit | FEATURE_FEW, blend) &&
           draw_group(lighting, context, pass, QUADS_DARK, dark, blend);
}
