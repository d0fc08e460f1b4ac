// One frame: aims every view, brings the scene up to date once, sorts each view, and takes the steps that draw them.
#include "render/renderer.h"

#include "base/hash.h"
#include "base/trace.h"
#include "os/os.h"

// ---- Aiming ----

static tecs_view_passes *view_numbered(tecs_renderer *renderer, uint16_t number)
{
    if (!ARRAY_COVER(renderer->views, number))
        return NULL;
    if (!renderer->views.at[number])
        renderer->views.at[number] = tecs_view_passes_create(&renderer->context, &renderer->scene, number);
    return renderer->views.at[number];
}

static tecs_view_passes *show(tecs_renderer *renderer, uint16_t number)
{
    tecs_view_passes *passes = view_numbered(renderer, number);
    if (!passes || !ARRAY_PUSH(renderer->shown, passes))
        return NULL;
    passes->shown = true;
    passes->culled = passes->has_own_texture = false;
    passes->image = (tecs_image){0};
    passes->view.texture = NULL;
    passes->view.in_viewport = false;
    passes->view.x = passes->view.y = 0;
    passes->view.target = renderer->gfx->target;
    if (!passes->view.target.shared)
        passes->view.target.background = renderer->gfx->config.background;
    return passes;
}

// An image is drawn into a texture of its size first, so a camera that sees its own image sees that of the frame
// before. So is a viewport, unless it turns out to need none.
static void give_own_texture(tecs_view_passes *passes, const tecs_camera_view *settings, const tecs_scaling *scaling)
{
    const tecs_target *window = &passes->view.target;
    passes->has_own_texture = true;
    passes->image = settings->image;
    passes->area = scaling->area;
    passes->view.texture = &passes->texture;
    passes->view.target = (tecs_target){.width = scaling->area.width,
                                        .height = scaling->area.height,
                                        .top_down = true,
                                        .transparent = settings->transparent,
                                        .background = window->background};
}

static bool aim_camera(tecs_renderer *renderer, const tecs_camera_state *state, bool *window_drawn)
{
    const tecs_gfx *gfx = renderer->gfx;
    tecs_view_passes *passes = show(renderer, state->number);
    if (!passes)
        return false;
    tecs_scaling scaling = tecs_camera_scaling(gfx, state, &gfx->target);
    tecs_projection projection = tecs_camera_projection(state, &scaling);
    tecs_view_aim(&passes->view, &projection, tecs_hidden_layers(gfx, state));
    passes->view.layers = state->settings.view.layers;
    if (tecs_camera_fills_window(state))
        passes->view.target.shared |= *window_drawn;
    else
        give_own_texture(passes, &state->settings.view, &scaling);
    if (passes->image.id)
        return true;
    bool needs_clearing = passes->has_own_texture && !*window_drawn;
    *window_drawn = true;
    return !needs_clearing || ARRAY_PUSH(renderer->plan, (tecs_frame_step){.kind = STEP_CLEAR_WINDOW});
}

static bool aim_screen_view(tecs_renderer *renderer, bool window_drawn)
{
    tecs_view_passes *passes = show(renderer, SCREEN_VIEW);
    if (!passes)
        return false;
    tecs_projection projection = tecs_window_projection(renderer->gfx);
    tecs_view_aim(&passes->view, &projection, tecs_hidden_layers(renderer->gfx, NULL));
    passes->view.region.request.bounds = (tecs_bounds){0, 0, 1, 1}; // it needs nothing of the world
    passes->view.target.shared |= window_drawn;
    return true;
}

static bool aim_views(tecs_renderer *renderer)
{
    const tecs_camera_list *cameras = &renderer->gfx->cameras;
    ARRAY_EACH (passes, renderer->shown)
        (*passes)->shown = false;
    renderer->shown.count = 0;
    bool ok = true, window_drawn = renderer->gfx->target.shared;
    ARRAY_EACH (state, cameras->shown)
        ok = ok && aim_camera(renderer, *state, &window_drawn);
    ok = ok && (!cameras->has_screen_view || aim_screen_view(renderer, window_drawn));
    ARRAY_EACH (passes, renderer->views)
        if (*passes && !(*passes)->shown)
            tecs_scene_release_region(&renderer->scene, &(*passes)->view.region);
    return ok && renderer->shown.count;
}

// ---- Preparing ----

static bool gather_lights(tecs_renderer *renderer)
{
    size_t count = 0;
    ARRAY_EACH (shown, renderer->shown) {
        tecs_view_passes *passes = *shown;
        if (passes->view.number == SCREEN_VIEW)
            continue;
        if (!tecs_lights_gather(&passes->lights, &passes->context, &passes->view))
            return false;
        tecs_view_include(&passes->view, passes->lights.casters);
        count += passes->lights.visible.count - 1;
    }
    renderer->stats.lights_drawn = count;
    return true;
}

static bool sort_view(tecs_view_passes *passes, bool transparent)
{
    tecs_view *view = &passes->view;
    tecs_order_options options = {.scale = view->projection.scale[TECS_SPACE_WORLD],
                                  .hidden_layers = view->region.request.hidden_layers,
                                  .transparent = transparent,
                                  .divider_count = passes->dividers.count,
                                  .dividers = passes->dividers.at};
    if (options.divider_count)
        options.divider_hash = tecs_hash(options.dividers, options.divider_count * sizeof *options.dividers);
    return tecs_view_sort(view, &options, passes->context.stats);
}

// Copying a viewport into place is slow without a GPU. It needs its own texture only if a pass reads what has been
// drawn, or if it reaches past the window.
static void draw_in_place_if_possible(tecs_view_passes *passes, const tecs_target *window)
{
    tecs_view *view = &passes->view;
    tecs_rect area = passes->area;
    bool reads = view->draw_list.reads_backdrop || passes->needs_background;
    ARRAY_EACH (each, passes->breaks)
        reads |= each->effect_layer != 0;
    bool inside =
        area.x >= 0 && area.y >= 0 && area.x + area.width <= window->width && area.y + area.height <= window->height;
    if (!passes->has_own_texture || passes->image.id || reads || !inside)
        return;
    passes->has_own_texture = false;
    view->texture = NULL;
    view->in_viewport = true;
    view->x = area.x;
    view->y = window->top_down ? area.y : window->height - area.y - area.height;
    view->target.framebuffer = window->framebuffer;
    view->target.top_down = window->top_down;
    view->target.shared = view->target.transparent;
}

static bool prepare_view(tecs_renderer *renderer, tecs_view_passes *passes)
{
    const tecs_view *view = &passes->view;
    if (!tecs_find_breaks(renderer->gfx, passes))
        return false;
    bool textured = view->projection.enlarged || passes->lights.wanted;
    if (!sort_view(passes, view->target.transparent || passes->breaks.count || (view->target.shared && textured)))
        return false;
    draw_in_place_if_possible(passes, &renderer->gfx->target);
    if (view->target.shared && !view->draw_list.batches.count && !passes->breaks.count)
        return true;

    bool deferred = renderer->gfx->config.lighting_mode == TECS_LIGHTING_DEFERRED && view->number != SCREEN_VIEW;
    passes->lit = passes->lights.wanted || (deferred && view->draw_list.features & FEATURE_EMISSION);
    renderer->stats.lit |= passes->lit;
    if (passes->needs_surfaces && !passes->lit) { // white light leaves the colours as they are
        passes->lit = true;
        if (!tecs_lights_set_white(&passes->lights, renderer->device))
            return false;
    }
    return tecs_plan_view(&renderer->plan, passes);
}

// The atlas has only an image's first pixels, so when it is built anew a camera that has stopped must paint it again.
static bool repaint_images(tecs_renderer *renderer)
{
    ARRAY_EACH (state, renderer->gfx->cameras.live) {
        uint16_t number = (*state)->number;
        tecs_view_passes *passes = number < renderer->views.count ? renderer->views.at[number] : NULL;
        if (!passes || passes->shown || !passes->culled || passes->atlas_generation == renderer->atlas.generation ||
            !passes->image.id || passes->image.id != (*state)->settings.view.image.id)
            continue;
        passes->atlas_generation = renderer->atlas.generation;
        if (!tecs_paint_image(&renderer->context, &renderer->atlas, passes->image, &passes->texture))
            return false;
    }
    return true;
}

static bool prepare(tecs_renderer *renderer)
{
    double started = tecs_os_seconds();
    tecs_trace(TECS_TRACE_RENDER, "update scene");
    bool ok = aim_views(renderer) && tecs_atlas_refresh(&renderer->atlas) && repaint_images(renderer) &&
              tecs_scene_sync_update(&renderer->sync, tecs_gfx_lag(renderer->gfx)) && gather_lights(renderer) &&
              tecs_scene_sync_finish(&renderer->sync, &renderer->stats);
    tecs_trace_end();
    tecs_trace(TECS_TRACE_RENDER, "sort views");
    ARRAY_EACH (passes, renderer->shown)
        ok = ok && prepare_view(renderer, *passes);
    tecs_trace_end();
    renderer->stats.prepare_seconds = tecs_os_seconds() - started;
    return ok;
}

// ---- Taking the steps ----

static tecs_pass begin_window(tecs_renderer *renderer)
{
    tecs_pass pass = tecs_begin_target_pass(&renderer->context, tecs_aim_overlay(renderer), 0);
    pass.frame = EVERYWHERE;
    return pass;
}

// What no viewport covers is background, or else black like the bars if there are any.
static bool clear_window(tecs_renderer *renderer)
{
    const tecs_gfx *gfx = renderer->gfx;
    tecs_pass pass = begin_window(renderer);
    bool bars =
        !bounds_contain(renderer->overlay.projection.frame, (tecs_bounds){0, 0, (float)pass.width, (float)pass.height});
    tecs_color color = bars ? (tecs_color){0} : gfx->config.background;
    tecs_gpu_clear(0, gfx->target.transparent ? CLEAR : (float[]){color.r, color.g, color.b, 1});
    return true;
}

static bool present_view(tecs_renderer *renderer, tecs_view_passes *passes)
{
    if (passes->image.id) {
        passes->atlas_generation = renderer->atlas.generation;
        return tecs_paint_image(&renderer->context, &renderer->atlas, passes->image, &passes->texture);
    }
    tecs_pass pass = begin_window(renderer);
    tecs_rect area = passes->area;
    tecs_bounds region = {(float)area.x, (float)area.y, (float)(area.x + area.width), (float)(area.y + area.height)};
    return tecs_paste(&renderer->context, &pass, &passes->texture, true, region,
                      passes->view.target.transparent ? GPU_BLEND_OVER : GPU_BLEND_NONE);
}

// An effect that does not compile has been reported, and the frame goes on without it.
static bool apply_effect(tecs_view_passes *passes, const tecs_layer_effect *effect)
{
    tecs_apply_effect(
        &passes->context, &passes->view,
        &(Material){.id = effect->material, .p0 = effect->p0, .p1 = effect->p1, .p2 = effect->p2, .p3 = effect->p3});
    return true;
}

static bool take_step(tecs_renderer *renderer, const tecs_frame_step *step)
{
    tecs_view_passes *passes = step->passes;
    switch (step->kind) {
    case STEP_CLEAR_WINDOW:
        return clear_window(renderer);
    case STEP_BEGIN_VIEW:
        return tecs_view_begin(passes);
    case STEP_DRAW_DIRECTLY:
        return tecs_view_draw_directly(passes, step->first, step->end);
    case STEP_BEGIN_SURFACES:
        return tecs_view_begin_surfaces(passes, step->number);
    case STEP_DRAW_SURFACES:
        return tecs_view_draw_surfaces(passes, step->first, step->end);
    case STEP_RESOLVE:
        return tecs_view_resolve(passes);
    case STEP_BEGIN_LAYER:
        return tecs_view_begin_layer(passes);
    case STEP_END_LAYER:
        return tecs_view_end_layer(passes);
    case STEP_EFFECT:
        return apply_effect(passes, &renderer->gfx->effects[step->number]);
    case STEP_EXPORT:
        return tecs_view_export(passes);
    case STEP_IMPORT:
        return tecs_view_import(passes);
    case STEP_PRESENT_VIEW:
        return present_view(renderer, passes);
    case STEP_HOST:
        break;
    }
    return true;
}

static bool take_traced_step(tecs_renderer *renderer, const tecs_frame_step *step)
{
    static const char *const names[STEP_HOST] = {
        [STEP_CLEAR_WINDOW] = "clear window",
        [STEP_BEGIN_VIEW] = "shadows and culling",
        [STEP_DRAW_DIRECTLY] = "draw unlit",
        [STEP_BEGIN_SURFACES] = "begin G-buffer",
        [STEP_DRAW_SURFACES] = "draw G-buffer",
        [STEP_RESOLVE] = "light and bloom",
        [STEP_BEGIN_LAYER] = "begin layer",
        [STEP_END_LAYER] = "end layer",
        [STEP_EFFECT] = "effect",
        [STEP_EXPORT] = "export to host",
        [STEP_IMPORT] = "import from host",
        [STEP_PRESENT_VIEW] = "present view",
    };
    tecs_trace(TECS_TRACE_RENDER, names[step->kind] ? names[step->kind] : "step");
    bool taken = take_step(renderer, step);
    tecs_trace_end();
    return taken;
}

void tecs_frame_continue(tecs_renderer *renderer)
{
    tecs_frame_plan *plan = &renderer->plan;
    while (renderer->next_step < plan->count && plan->at[renderer->next_step].kind != STEP_HOST) {
        if (!take_traced_step(renderer, &plan->at[renderer->next_step++])) {
            tecs_gfx_report_once(renderer->gfx);
            plan->count = 0;
        }
    }
}

void tecs_gfx_draw_scene(tecs_gfx *gfx)
{
    tecs_renderer *renderer = tecs_renderer_enter(gfx);
    if (!renderer)
        return;
    renderer->stats = (tecs_render_stats){0};
    renderer->atlas.uploaded_bytes = 0;
    renderer->plan.count = renderer->next_step = 0;
    if (tecs_gfx_shows(gfx) && !prepare(renderer)) {
        tecs_gfx_report_once(gfx);
        renderer->plan.count = 0;
    }
    tecs_frame_continue(renderer);
    renderer->programs.compiles_ahead = true;
    tecs_renderer_leave(renderer);
}

// ---- Pictures ----

bool tecs_draw_unlit(tecs_renderer *renderer, const tecs_projection *projection, const tecs_gpu_texture *into)
{
    tecs_view_passes *passes = view_numbered(renderer, MAIN_VIEW);
    if (!passes)
        return false;
    tecs_view *view = &passes->view;
    uint32_t hidden = 0;
    for (int layer = 1; layer <= TECS_LAYERS; layer++)
        if (renderer->gfx->config.layers[layer].hidden)
            hidden |= 1U << tecs_sort_key_of(&renderer->gfx->config, layer, 0, 0, 0).layer;
    tecs_view_aim(view, projection, hidden);
    ARRAY_EACH (shown, renderer->shown)
        (*shown)->culled = false;
    passes->dividers.count = renderer->plan.count = 0;

    tecs_cull_bounds cull_bounds = tecs_cull_bounds_of(projection);
    if (!tecs_atlas_refresh(&renderer->atlas) || !tecs_scene_sync_update(&renderer->sync, 0) ||
        !tecs_scene_sync_finish(&renderer->sync, &renderer->stats) || !sort_view(passes, true) ||
        !tecs_view_cull(view, &renderer->programs, &cull_bounds, &renderer->stats))
        return false;
    tecs_pass pass = tecs_scene_pass(projection, 0);
    tecs_begin_texture_pass(&passes->context, into);
    tecs_gpu_clear(0, CLEAR);
    tecs_draw_batches(&passes->context, view, &pass, 0, view->draw_list.batches.count);
    return true;
}
