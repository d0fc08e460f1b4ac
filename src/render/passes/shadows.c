// Shadows. The occluders' heights are drawn into a map that holds the scene and every light that reaches it, and each
// light then gets a row of rays over that map. See shadow.glsl.
#include "render/renderer.h"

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
static bool fit_heights(tecs_renderer *renderer, const tecs_projection *projection, tecs_mapping *to_map)
{
    tecs_lighting_state *lighting = &renderer->lighting;
    tecs_bounds area = lighting->sources;
    float longest = smaller((float)renderer->device.largest_texture - 2 * SIZE_STEP,
                            larger(2 * (float)larger_int(projection->width, projection->height), 1024));
    float scale = 1;
    while (larger(area.right - area.left, area.bottom - area.top) * scale > longest)
        scale /= 2;
    *to_map = (tecs_mapping){.axes = axes_of(0, scale, scale),
                             .centre = {ceilf(-area.left * scale), ceilf(-area.top * scale)}};
    area = tecs_map_bounds(to_map, area);
    int width = rounded_up(area.right + 1), height = rounded_up(area.bottom + 1);
    tecs_gpu_texture *map = &lighting->heights;
    return tecs_gpu_texture_fit(&renderer->device, map, GL_R16F, larger_int(map->width, width),
                                larger_int(map->height, height));
}

static bool draw_heights(tecs_renderer *renderer, const tecs_projection *projection, const tecs_mapping *to_map)
{
    const tecs_lighting_state *lighting = &renderer->lighting;
    tecs_mapping mappings[SPACE_COUNT];
    for (int space = 0; space < SPACE_COUNT; space++)
        mappings[space] = tecs_mapping_enlarged(projection->to_scene[space], to_map->axes.x.x, to_map->centre);
    tecs_cull_bounds cull_bounds = tecs_cull_bounds_of(projection);
    cull_bounds.seen[TECS_SPACE_WORLD] = lighting->casters;
    cull_bounds.seen[TECS_SPACE_SCREEN] = NO_BOUNDS;
    if (!tecs_view_cull(&renderer->view, &renderer->programs, &cull_bounds, &renderer->stats))
        return false;
    tecs_pass pass = {.mappings = mappings,
                      .width = lighting->heights.width,
                      .height = lighting->heights.height,
                      .frame = EVERYWHERE,
                      .top_down = true,
                      .features = FEATURE_MASK};
    tecs_gpu_draw_into(&renderer->device, &lighting->heights);
    tecs_gpu_clear(0, CLEAR);
    tecs_paint(renderer, &renderer->view, &pass, 0, renderer->view.draw_list.batches.count);
    return true;
}

static bool cast_rays(tecs_renderer *renderer, const tecs_projection *projection, const tecs_mapping *to_map)
{
    tecs_lighting_state *lighting = &renderer->lighting;
    const tecs_render_config *config = &renderer->gfx->config;
    tecs_device *device = &renderer->device;
    int lights = (int)lighting->lights.count;
    int angles = (int)clamped(ANGLES / larger(config->shadow_softness, 0), FEWEST_ANGLES, MOST_ANGLES);
    lighting->lights_in_row = (lights + device->largest_texture - 1) / device->largest_texture;
    lighting->angles =
        smaller_int(angles, larger_int(device->largest_texture / lighting->lights_in_row, FEWEST_ANGLES));
    int width = lighting->angles * lighting->lights_in_row, rows = (lights - 1) / lighting->lights_in_row + 1;
    const tecs_program *program = tecs_program_use(&renderer->programs, SHADER_SHADOW, 0, 0);
    if (!program || !tecs_gpu_texture_fit(device, &lighting->shadows, GL_RGBA16F, width, rounded_up((float)rows)))
        return false;

    float scale = to_map->axes.x.x;
    tecs_vec2 size = {(float)lighting->heights.width, (float)lighting->heights.height};
    tecs_program_set(program, UNIFORM_EYE, scale / size.x, scale / size.y, to_map->centre.x / size.x,
                     to_map->centre.y / size.y);
    tecs_program_set(program, UNIFORM_OPTIONS, (float)lighting->angles, (float)lighting->lights_in_row, 1 / scale,
                     clamped(config->shadow_height * projection->scale[TECS_SPACE_WORLD], 0, HUGE_AMOUNT));
    tecs_program_set(program, UNIFORM_TARGET, (float)projection->width, (float)projection->height, (float)lights, 0);
    tecs_gpu_draw_into(device, &lighting->shadows);
    glViewport(0, 0, width, rows);
    glDisable(GL_BLEND);
    tecs_gpu_texture_bind(device, SAMPLER_HEIGHT, lighting->heights.name, false);
    tecs_gpu_buffer_bind(SAMPLER_LIGHTS, &lighting->light_list);
    tecs_gpu_draw_quads(0, 1);
    return true;
}

bool tecs_shadows_cast(tecs_renderer *renderer, const tecs_projection *projection)
{
    if (bounds_empty(renderer->lighting.casters) || !(renderer->view.draw_list.features & FEATURE_OCCLUDER))
        return true;
    renderer->lighting.features |= FEATURE_SHADOWS;
    tecs_mapping to_map;
    return fit_heights(renderer, projection, &to_map) && draw_heights(renderer, projection, &to_map) &&
           cast_rays(renderer, projection, &to_map);
}
