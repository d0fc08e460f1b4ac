// What is drawn after the scene, straight onto the target: calls of tecs_draw, and effects.
#include "render/renderer.h"

#include "render/material.h"

tecs_view *tecs_aim_overlay(tecs_renderer *renderer)
{
    tecs_projection projection = tecs_window_projection(renderer->gfx);
    renderer->overlay.target = renderer->gfx->target;
    tecs_view_aim(&renderer->overlay, &projection, 0);
    return &renderer->overlay;
}

bool tecs_draw_flat_view(tecs_renderer *renderer, tecs_view *view)
{
    tecs_cull_bounds cull_bounds = tecs_cull_bounds_of(&view->projection);
    tecs_order_options options = {.scale = 1, .transparent = view->target.transparent};
    tecs_render_stats *stats = &renderer->stats;
    if (!tecs_scene_upload(view->scene, stats) || !tecs_view_sort(view, &options, stats) ||
        !tecs_view_cull(view, &renderer->programs, &cull_bounds, stats))
        return false;
    tecs_pass pass = tecs_begin_target_pass(&renderer->context, view, 0);
    tecs_draw_batches(&renderer->context, view, &pass, 0, view->draw_list.batches.count);
    return true;
}

static bool draw_immediate_calls(tecs_renderer *renderer)
{
    tecs_gfx *gfx = renderer->gfx;
    tecs_view *view = tecs_aim_overlay(renderer);
    if (!tecs_atlas_refresh(&renderer->atlas))
        return false;
    tecs_immediate_build_overlay(gfx, view->scene);
    return tecs_draw_flat_view(renderer, view);
}

void tecs_gfx_draw_on_top(tecs_gfx *gfx)
{
    if (!gfx->immediate.on_top)
        return;
    tecs_renderer *renderer = gfx->immediate.calls.count && tecs_gfx_shows(gfx) ? tecs_renderer_enter(gfx) : NULL;
    if (renderer && !draw_immediate_calls(renderer))
        tecs_gfx_report_once(gfx);
    if (renderer)
        tecs_renderer_leave(renderer);
    tecs_immediate_clear(gfx);
}

bool tecs_draw_effect_raw(tecs_world *world, const Material *material)
{
    tecs_gfx *gfx = tecs_gfx_of(world, "tecs_draw_effect");
    if (!gfx)
        return false;
    const tecs_material_record *code = tecs_asset_at(&tecs_materials, material->id.id);
    if (!code || !code->glsl || !gfx->immediate.on_top) {
        tecs_fail(gfx->immediate.on_top ? "tecs_draw_effect: there is no such material"
                                        : "tecs_draw_effect: the scene is not drawn yet; call it in PostRender");
        return tecs_gfx_report_once(gfx);
    }
    tecs_gfx_draw_on_top(gfx);
    tecs_renderer *renderer = tecs_renderer_enter(gfx);
    if (!renderer)
        return gfx->target.no_context;
    bool ok = !tecs_gfx_shows(gfx) || tecs_apply_effect(&renderer->context, tecs_aim_overlay(renderer), material);
    tecs_renderer_leave(renderer);
    return ok;
}
