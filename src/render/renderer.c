// Creates and destroys a world's renderer, and reports its statistics.
#include "render/renderer.h"

#include "base/memory.h"

static void destroy(tecs_renderer *renderer, bool lost)
{
    tecs_scene_sync_close(&renderer->sync);
    ARRAY_EACH (view, renderer->views)
        tecs_view_passes_destroy(*view);
    tecs_view_free(&renderer->overlay);
    tecs_view_free(&renderer->pieces.view);
    tecs_scene_free(&renderer->pieces.scene);
    tecs_free(renderer->pieces.chains.at);
    tecs_scene_free(&renderer->scene);
    tecs_scene_free(&renderer->overlay_scene);
    tecs_atlas_free(&renderer->atlas);
    tecs_programs_free(&renderer->programs, lost);
    tecs_device_destroy(renderer->device, lost);
    tecs_free(renderer->views.at);
    tecs_free(renderer->shown.at);
    tecs_free(renderer->plan.at);
    tecs_free(renderer);
}

static bool set_up(tecs_renderer *renderer, tecs_gfx *gfx)
{
    renderer->gfx = gfx;
    renderer->device = tecs_device_create();
    renderer->programs.gfx = gfx;
    renderer->atlas.device = renderer->device;
    renderer->atlas.world = gfx->world;
    renderer->scene = renderer->overlay_scene = (tecs_scene){.atlas = &renderer->atlas, .world = gfx->world};
    renderer->overlay = (tecs_view){.scene = &renderer->overlay_scene};
    renderer->pieces.scene = renderer->scene;
    renderer->pieces.view = (tecs_view){.scene = &renderer->pieces.scene};
    renderer->context = (tecs_pass_context){
        .device = renderer->device, .programs = &renderer->programs, .gfx = gfx, .stats = &renderer->stats};
    return renderer->device && tecs_scene_sync_open(&renderer->sync, gfx, &renderer->scene);
}

tecs_renderer *tecs_renderer_of(tecs_gfx *gfx)
{
    if (gfx->target.no_context)
        return NULL;
    if (gfx->renderer)
        return gfx->renderer;
    tecs_renderer *renderer = tecs_calloc(1, sizeof *renderer);
    if (renderer ? set_up(renderer, gfx) : tecs_out_of_memory(NULL))
        return gfx->renderer = renderer;
    tecs_gfx_report_once(gfx);
    if (renderer)
        destroy(renderer, false);
    return NULL;
}

tecs_renderer *tecs_renderer_enter(tecs_gfx *gfx)
{
    tecs_renderer *renderer = tecs_renderer_of(gfx);
    if (renderer) {
        tecs_device_enter(renderer->device, gfx->target.shared);
        tecs_programs_drop_unloaded(&renderer->programs);
    }
    return renderer;
}

void tecs_renderer_leave(tecs_renderer *renderer)
{
    const tecs_target *target = &renderer->gfx->target;
    tecs_device_leave(renderer->device, target->framebuffer, target->width, target->height);
}

void tecs_gfx_drop(tecs_gfx *gfx, bool lost)
{
    if (gfx->renderer)
        destroy(gfx->renderer, lost);
    gfx->renderer = NULL;
}

void tecs_gfx_release(tecs_world *world, bool lost)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    if (gfx)
        tecs_gfx_drop(gfx, lost);
}

tecs_render_stats tecs_gfx_stats(tecs_world *world)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    tecs_renderer *renderer = gfx && gfx->renderer ? tecs_renderer_enter(gfx) : NULL;
    if (!renderer)
        return (tecs_render_stats){0};
    const tecs_scene *scene = &renderer->scene;
    tecs_render_stats stats = renderer->stats;
    stats.image_bytes = renderer->atlas.uploaded_bytes;
    stats.compute_culling = renderer->device->compute;
    stats.chunks = tecs_query_count(renderer->sync.chunks);
    stats.chunk_bytes =
        (scene->grid_count - scene->free_grids.count) *
        (sizeof(tecs_vec2) + sizeof(tecs_instance_transform) + sizeof(tecs_instance_style) + CELLS * sizeof(uint32_t));
    tecs_gpu_wait();
    ARRAY_EACH (shown, renderer->shown) {
        tecs_render_stats own = {0};
        if ((*shown)->culled && !tecs_view_count_drawn(&(*shown)->view, &own))
            tecs_asset_report(world);
        stats.quads_drawn += own.quads_drawn;
        stats.chunks_drawn += own.chunks_drawn;
    }
    tecs_renderer_leave(renderer);
    return stats;
}
