// Draws the lights: all at once, or one group of quads at a time.
#include "render/passes/lighting.h"

enum {
    MOST_SUMMED_PIXELS = 1 << 21 // the sum takes 16 bytes a pixel, so a larger scene is always drawn from lists
};

static uint32_t features_of(const tecs_lighting_inputs *inputs)
{
    return inputs->gbuffer->features | inputs->lights->features | (inputs->shadows->drawn ? FEATURE_SHADOWS : 0) |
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

static uint32_t lights_per_quad(uint32_t features)
{
    return features & (FEATURE_SPOTS | FEATURE_SHADOWS) ? SOME_LIGHTS : MANY_LIGHTS;
}

// The variant for a group of quads, in a frame with these features.
static uint32_t variant_of(tecs_light_group group, uint32_t features)
{
    if (group == QUADS_DARK)
        return (features & ~(FEATURE_SPOTS | FEATURE_COOKIES | FEATURE_SHADOWS | FEATURE_NORMALS)) | FEATURE_RESOLVE;
    features |= FEATURE_LIGHTS | (group <= QUADS_MANY && lights_per_quad(features) == MANY_LIGHTS ? FEATURE_MANY : 0);
    if (group <= QUADS_SUMMED)
        return features & ~(FEATURE_EMISSION | FEATURE_UNLIT | FEATURE_BLOOM);
    return features | FEATURE_RESOLVE |
           (group == QUADS_CROWDED ? FEATURE_BACKDROP
            : group == QUADS_FEW   ? FEATURE_FEW
                                   : 0);
}

static uint32_t listed_variant(uint32_t features)
{
    return features | FEATURE_LIGHTS | FEATURE_RESOLVE | FEATURES_LISTED;
}

// So that no later frame with these features is held up.
static void compile_ahead(const tecs_lighting_pass *lighting, tecs_programs *programs, uint32_t features)
{
    if (!programs->compiles_ahead)
        return;
    if (lighting->listed)
        tecs_program_find(programs, SHADER_LIGHT, listed_variant(features), 0);
    for (tecs_light_group group = 0; !lighting->listed && group < QUAD_GROUPS; group++)
        tecs_program_find(programs, SHADER_LIGHT, variant_of(group, features), 0);
}

static bool draw_quads(const tecs_lighting_pass *lighting, const tecs_pass_context *context, const tecs_pass *pass,
                       uint32_t features, tecs_gpu_blend blend, uint32_t first, uint32_t end)
{
    if (!tecs_pass_use(context, SHADER_LIGHT, features, (tecs_gpu_pipeline){.blend = blend}))
        return false;

    tecs_device *device = context->device;
    const tecs_shadow_pass *shadows = lighting->inputs.shadows;
    const tecs_bloom_pass *bloom = lighting->inputs.bloom;
    tecs_color ambient = lighting->inputs.lights->ambient;
    tecs_pass_set_mapping(device, pass, pass->mappings,
                          lighting->listed ? (float)larger_int(pass->width, pass->height) : LIGHT_TILE_SIDE);
    tecs_gpu_set_uniform(device, UNIFORM_AMBIENT, ambient.r, ambient.g, ambient.b,
                         clamped(context->gfx->config.bloom.intensity, 0, HUGE_AMOUNT));
    tecs_gpu_set_uniform(device, UNIFORM_OPTIONS, (float)shadows->angles, (float)shadows->lights_in_row,
                         1 / larger((float)(bloom->factor * bloom->glow.width), 1),
                         1 / larger((float)(bloom->factor * bloom->glow.height), 1));
    return tecs_gpu_draw_quads(device, first, end);
}

static bool draw_group(const tecs_lighting_pass *lighting, const tecs_pass_context *context, const tecs_pass *pass,
                       tecs_light_group group, tecs_gpu_blend blend)
{
    uint32_t first = group ? lighting->grid.group_ends[group - 1] : 0, end = lighting->grid.group_ends[group];
    return first == end ||
           draw_quads(lighting, context, pass, variant_of(group, features_of(&lighting->inputs)), blend, first, end);
}

bool tecs_lighting_sum(tecs_lighting_pass *lighting, const tecs_pass_context *context, const tecs_view *view)
{
    tecs_device *device = context->device;
    tecs_light_tiles *grid = &lighting->grid;
    const tecs_light_list *lights = lighting->inputs.lights;
    tecs_pass pass = tecs_scene_pass(&view->projection, 0);
    uint32_t features = features_of(&lighting->inputs);
    lighting->listed = !device->software || pass.width * pass.height > MOST_SUMMED_PIXELS;
    compile_ahead(lighting, context->programs, features & ~FEATURE_SHADOWS);
    if (view->scene->features & FEATURE_OCCLUDER && !context->gfx->config.disable_shadows)
        compile_ahead(lighting, context->programs, features | FEATURE_SHADOWS);
    if (lighting->listed)
        return tecs_light_tiles_list(grid, lights, pass.width, pass.height) &&
               tecs_gpu_buffer_fill(device, &lighting->quads, GPU_R32UI, grid->lists.at,
                                    grid->lists.count * sizeof(uint32_t));

    if (!tecs_light_tiles_build(grid, lights, pass.width, pass.height, lights_per_quad(features)) ||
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
    return draw_group(lighting, context, &pass, QUADS_FIRST, GPU_BLEND_NONE) &&
           draw_group(lighting, context, &pass, QUADS_SUMMED, GPU_BLEND_ADD);
}

bool tecs_lighting_resolve(const tecs_lighting_pass *lighting, const tecs_pass_context *context, const tecs_pass *pass,
                           tecs_gpu_blend blend)
{
    bind_inputs(lighting, context->device);
    tecs_gpu_texture_bind(context->device, SAMPLER_BACKDROP, &lighting->sum, false);
    tecs_gpu_texture_bind(context->device, SAMPLER_BLOOM, &lighting->inputs.bloom->glow, true);
    if (lighting->listed)
        return draw_quads(lighting, context, pass, listed_variant(features_of(&lighting->inputs)), blend, 0, 1);
    bool ok = true;
    for (tecs_light_group group = QUADS_CROWDED; ok && group < QUAD_GROUPS; group++)
        ok = draw_group(lighting, context, pass, group, blend);
    return ok;
}
