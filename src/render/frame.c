// Runs the passes of a frame in their order. The plainest frame is drawn straight onto the target. Lighting, pixel mode
// and a host's canvas each put the scene in textures first.
#include "render/renderer.h"

#include "os/os.h"

#include <string.h>

static const float BLACK[4] = {0, 0, 0, 1};

static bool read_changes(tecs_renderer *renderer, const tecs_projection *projection, float lag)
{
    renderer->culled = false;
    tecs_view_aim(&renderer->view, projection);
    return tecs_atlas_refresh(&renderer->atlas) && tecs_scene_sync_update(&renderer->sync, lag);
}

static bool sort_view(tecs_renderer *renderer, bool transparent)
{
    tecs_view *view = &renderer->view;
    tecs_order_options options = {view->projection.scale[TECS_SPACE_WORLD], 0, transparent,
                                  renderer->canvas.dividers.count, renderer->canvas.dividers.at};
    for (int layer = 1; layer <= TECS_LAYERS; layer++)
        if (renderer->gfx->config.layers[layer].hidden)
            options.hidden_layers |= 1U << tecs_sort_key_of(&renderer->gfx->config, layer, 0, 0, 0).layer;
    return tecs_scene_sync_finish(&renderer->sync, &renderer->stats) &&
           tecs_view_sort(view, &options, &renderer->stats);
}

bool tecs_draw_unlit(tecs_renderer *renderer, const tecs_projection *projection, const tecs_gpu_texture *into)
{
    tecs_cull_bounds cull_bounds = tecs_cull_bounds_of(projection);
    if (!read_changes(renderer, projection, 0) || !sort_view(renderer, true) ||
        !tecs_view_cull(&renderer->view, &renderer->programs, &cull_bounds, &renderer->stats))
        return false;
    tecs_pass pass = tecs_scene_pass(projection, 0);
    tecs_gpu_begin_pass(renderer->device, &(tecs_gpu_pass){.colors = {into}});
    tecs_gpu_clear(0, CLEAR);
    tecs_draw_batches(&renderer->context, &renderer->view, &pass, 0, renderer->view.draw_list.batches.count);
    return true;
}

static void get_background(const tecs_gfx *gfx, const tecs_target *target, float background[4])
{
    tecs_color color = gfx->config.background;
    bool opaque = !target->transparent && !target->shared;
    memcpy(background, opaque ? (float[]){color.r, color.g, color.b, 1} : CLEAR, sizeof CLEAR);
}

// A shared target keeps what others have drawn.
static void clear_target(const tecs_gfx *gfx, const tecs_target *target)
{
    float background[4];
    get_background(gfx, target, background);
    if (!target->shared)
        tecs_gpu_clear(0, background);
}

static void clear_letterbox(const tecs_target *target, const tecs_pass *pass)
{
    if (!target->shared && !bounds_contain(pass->frame, (tecs_bounds){0, 0, (float)pass->width, (float)pass->height}))
        tecs_gpu_clear(0, target->transparent ? CLEAR : BLACK);
}

// Finds the first of the trailing batches that are drawn straight onto the target, such as a HUD's. Lights do not reach
// them, and pixel mode must neither coarsen them nor slide them with the camera.
static uint32_t first_on_target(const tecs_renderer *renderer, const tecs_projection *projection)
{
    const tecs_view *view = &renderer->view;
    uint32_t first = view->draw_list.batches.count;
    for (; first; first--) {
        const tecs_batch *batch = &view->draw_list.batches.at[first - 1];
        tecs_space space = view->scene->states.at[batch->state].space;
        if (space == TECS_SPACE_WORLD || (space == TECS_SPACE_VIRTUAL && !projection->pixel_mode) ||
            (renderer->canvas.dividers.count && batch->depth > renderer->canvas.nearest))
            break;
    }
    return first;
}

static bool begin_picture(tecs_renderer *renderer, const tecs_gpu_texture *depth)
{
    const tecs_projection *projection = &renderer->view.projection;
    if (!tecs_gpu_texture_fit(renderer->device, &renderer->picture, GPU_RGBA8, projection->width, projection->height))
        return false;
    tecs_gpu_begin_pass(renderer->device, &(tecs_gpu_pass){.colors = {&renderer->picture}, .depth = depth});
    return true;
}

// Draws the batches up to `end` and the host's canvas: into the G-buffer if the scene is lit, or else into the picture.
static bool draw_surfaces(tecs_renderer *renderer, bool lit, uint32_t end)
{
    const tecs_view *view = &renderer->view;
    bool with_canvas = renderer->canvas.dividers.count;
    const tecs_gpu_texture *depth = with_canvas ? &renderer->canvas.depth : NULL;
    tecs_pass pass = tecs_scene_pass(&view->projection, 0);
    float background[4];
    get_background(renderer->gfx, view->target, background);
    if (lit) {
        uint32_t needed = view->draw_list.features | (with_canvas ? FEATURE_NORMALS | FEATURE_UNLIT : 0);
        pass.features = tecs_gbuffer_require(&renderer->gbuffer, renderer->device, needed);
        if (!tecs_gbuffer_begin(&renderer->gbuffer, renderer->device, &pass, depth, background))
            return false;
    } else {
        if (!begin_picture(renderer, depth))
            return false;
        tecs_gpu_clear(0, background);
    }
    if (with_canvas)
        return tecs_canvas_merge(&renderer->canvas, &renderer->context, view, &pass, end);
    tecs_draw_batches(&renderer->context, view, &pass, 0, end);
    return true;
}

static bool draw_through_textures(tecs_renderer *renderer, bool lit)
{
    tecs_pass_context *context = &renderer->context;
    const tecs_target *target = renderer->view.target;
    const tecs_view *view = &renderer->view;
    const tecs_projection *projection = &view->projection;
    uint32_t end = first_on_target(renderer, projection);
    if (!draw_surfaces(renderer, lit, end))
        return false;
    if (lit && !(tecs_bloom_draw(&renderer->bloom, context, &renderer->gbuffer) &&
                 tecs_lighting_sum(&renderer->lighting, context, view)))
        return false;
    if (lit && projection->pixel_mode) {
        tecs_pass small = tecs_scene_pass(projection, 0);
        if (!begin_picture(renderer, NULL) ||
            !tecs_lighting_resolve(&renderer->lighting, context, &small, GPU_BLEND_NONE))
            return false;
    }

    tecs_pass pass = tecs_begin_target_pass(context, view->target, projection, 0);
    tecs_gpu_blend blend = target->shared ? GPU_BLEND_OVER : GPU_BLEND_NONE;
    clear_letterbox(target, &pass);
    if (lit && !projection->pixel_mode ? !tecs_lighting_resolve(&renderer->lighting, context, &pass, blend)
                                       : !tecs_enlarge_scene(context, view, &pass, &renderer->picture, blend))
        return false;
    pass.features = lit ? FEATURE_LIGHTS : 0;
    pass.ambient = renderer->lights.ambient;
    tecs_draw_batches(context, view, &pass, end, view->draw_list.batches.count);
    return true;
}

static bool draw(tecs_renderer *renderer)
{
    tecs_gfx *gfx = renderer->gfx;
    tecs_view *view = &renderer->view;
    double started = tecs_os_seconds();
    tecs_projection projection = tecs_camera_projection(gfx);
    tecs_cull_bounds cull_bounds = tecs_cull_bounds_of(&projection);
    if (!read_changes(renderer, &projection, tecs_gfx_lag(gfx)) ||
        !tecs_lights_gather(&renderer->lights, &renderer->context, view))
        return false;
    bool textured = projection.pixel_mode || renderer->canvas.dividers.count;
    bool transparent = view->target->transparent || (view->target->shared && (textured || renderer->lights.wanted));
    tecs_view_include(view, renderer->lights.casters);
    if (!sort_view(renderer, transparent))
        return false;
    renderer->stats.prepare_seconds = tecs_os_seconds() - started;
    if (view->target->shared && !view->draw_list.batches.count && !renderer->canvas.dividers.count)
        return true;

    bool lit = renderer->stats.lit = renderer->lights.wanted || (gfx->config.lighting_mode == TECS_LIGHTING_DEFERRED &&
                                                                 view->draw_list.features & FEATURE_EMISSION);
    if (!tecs_shadows_draw(&renderer->shadows, &renderer->context, view, &renderer->lights) ||
        !tecs_view_cull(view, &renderer->programs, &cull_bounds, &renderer->stats))
        return false;
    renderer->culled = true;
    if (lit || textured)
        return draw_through_textures(renderer, lit);
    tecs_pass pass = tecs_begin_target_pass(&renderer->context, view->target, &projection, view->draw_list.quad_count);
    clear_target(gfx, view->target);
    tecs_draw_batches(&renderer->context, view, &pass, 0, view->draw_list.batches.count);
    return true;
}

void tecs_gfx_draw_scene(tecs_gfx *gfx)
{
    tecs_renderer *renderer = tecs_renderer_enter(gfx);
    if (!renderer)
        return;
    renderer->stats = (tecs_render_stats){0};
    renderer->atlas.uploaded_bytes = 0;
    tecs_gpu_set_depth_range(renderer->device, 0, 1); // tecs_gfx_place has narrowed it
    if (tecs_gfx_shows(gfx) && !draw(renderer))
        tecs_gfx_report_once(gfx);
    renderer->canvas.dividers.count = 0;
    tecs_renderer_leave(renderer);
}
