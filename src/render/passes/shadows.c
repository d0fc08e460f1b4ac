// Draws the height map of the occluders, and casts each light's rays over it.
#include "render/passes/shadows.h"

enum {
    ANGLES = 384, // at a softness of 1
    FEWEST_ANGLES = 48,
    MOST_ANGLES = 2048,
    SIZE_STEP = 64, // sizes are rounded up to this, so that textures are seldom made anew
};

static int rounded_up(float size)
{
    return ((int)ceilf(size) + SIZE_STEP - 1) / SIZE_STEP * SIZE_STEP;
}

// Takes pixels of the scene to texels of the height map, which stay in step with them so that edges do not crawl.
static bool fit_heights(tecs_shadow_pass *shadows, tecs_device *device, const tecs_projection *projection,
                        tecs_bounds area, tecs_mapping *to_map)
{
    float longest = smaller((float)device->largest_texture - 2 * SIZE_STEP,
                            larger(2 * (float)larger_int(projection->width, projection->height), 1024));
    float scale = 1;
    while (larger(area.right - area.left, area.bottom - area.top) * scale > longest)
        scale /= 2;
    *to_map = (tecs_mapping){.axes = axes_of(0, scale, scale),
                             .centre = {ceilf(-area.left * scale), ceilf(-area.top * scale)}};
    area = tecs_map_bounds(to_map, area);
    int width = rounded_up(area.right + 1), height = rounded_up(area.bottom + 1);
    tecs_gpu_texture *map = &shadows->heights;
    return tecs_gpu_texture_fit(device, map, GPU_R16F, larger_int(map->width, width), larger_int(map->height, height));
}

static bool draw_heights(const tecs_shadow_pass *shadows, tecs_pass_context *context, tecs_view *view,
                         tecs_bounds casters, const tecs_mapping *to_map)
{
    const tecs_projection *projection = &view->projection;
    tecs_mapping mappings[SPACE_COUNT];
    for (int space = 0; space < SPACE_COUNT; space++)
        mappings[space] = tecs_mapping_enlarged(projection->to_scene[space], to_map->axes.x.x, to_map->centre);
    tecs_cull_bounds cull_bounds = tecs_cull_bounds_of(projection);
    cull_bounds.seen[TECS_SPACE_WORLD] = casters;
    cull_bounds.seen[TECS_SPACE_SCREEN] = NO_BOUNDS;
    if (!tecs_view_cull(view, context->programs, &cull_bounds, context->stats))
        return false;
    tecs_pass pass = {.mappings = mappings,
                      .width = shadows->heights.width,
                      .height = shadows->heights.height,
                      .frame = EVERYWHERE,
                      .top_down = true,
                      .features = FEATURE_MASK};
    tecs_gpu_begin_pass(context->device, &(tecs_gpu_pass){.colors = {&shadows->heights}});
    tecs_gpu_clear(0, CLEAR);
    tecs_draw_batches(context, view, &pass, 0, view->draw_list.batches.count);
    return true;
}

static bool cast_rays(tecs_shadow_pass *shadows, const tecs_pass_context *context, const tecs_light_list *lights,
                      const tecs_projection *projection, const tecs_mapping *to_map)
{
    const tecs_render_config *config = &context->gfx->config;
    tecs_device *device = context->device;
    int count = (int)lights->visible.count;
    int angles = (int)clamped(ANGLES / larger(config->shadow_softness, 0), FEWEST_ANGLES, MOST_ANGLES);
    shadows->lights_in_row = (count + device->largest_texture - 1) / device->largest_texture;
    shadows->angles = smaller_int(angles, larger_int(device->largest_texture / shadows->lights_in_row, FEWEST_ANGLES));
    int width = shadows->angles * shadows->lights_in_row, rows = (count - 1) / shadows->lights_in_row + 1;
    if (!tecs_gpu_texture_fit(device, &shadows->rays, GPU_RGBA16F, width, rounded_up((float)rows)))
        return false;
    tecs_gpu_begin_pass(device, &(tecs_gpu_pass){.colors = {&shadows->rays}, .height = rows});
    if (!tecs_pass_use(context, SHADER_SHADOW, 0, (tecs_gpu_pipeline){.blend = GPU_BLEND_NONE}))
        return false;

    float scale = to_map->axes.x.x;
    tecs_vec2 size = {(float)shadows->heights.width, (float)shadows->heights.height};
    tecs_gpu_set_uniform(device, UNIFORM_EYE, scale / size.x, scale / size.y, to_map->centre.x / size.x,
                         to_map->centre.y / size.y);
    tecs_gpu_set_uniform(device, UNIFORM_OPTIONS, (float)shadows->angles, (float)shadows->lights_in_row, 1 / scale,
                         clamped(config->shadow_height * projection->scale[TECS_SPACE_WORLD], 0, HUGE_AMOUNT));
    tecs_gpu_set_uniform(device, UNIFORM_TARGET, (float)projection->width, (float)projection->height, (float)count, 0);
    tecs_gpu_texture_bind(device, SAMPLER_HEIGHT, &shadows->heights, false);
    tecs_gpu_buffer_bind(device, SAMPLER_LIGHTS, &lights->buffer);
    return tecs_gpu_draw_quads(device, 0, 1);
}

bool tecs_shadows_draw(tecs_shadow_pass *shadows, tecs_pass_context *context, tecs_view *view,
                       const tecs_light_list *lights)
{
    shadows->drawn = !bounds_empty(lights->casters) && view->draw_list.features & FEATURE_OCCLUDER;
    if (!shadows->drawn)
        return true;
    tecs_mapping to_map;
    return fit_heights(shadows, context->device, &view->projection, lights->sources, &to_map) &&
           draw_heights(shadows, context, view, lights->casters, &to_map) &&
           cast_rays(shadows, context, lights, &view->projection, &to_map);
}
