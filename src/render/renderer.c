#include "render/renderer.h"

#include "base/memory.h"

static void destroy(tecs_renderer *renderer, bool lost)
{
    tecs_scene_sync_close(&renderer->sync);
    tecs_view_free(&renderer->view);
    tecs_view_free(&renderer->overlay);
    tecs_scene_free(&renderer->scene);
    tecs_scene_free(&renderer->overlay_scene);
    tecs_lighting_free(&renderer->lighting);
    tecs_atlas_free(&renderer->atlas);
    tecs_programs_free(&renderer->programs, lost);
    tecs_gpu_close(&renderer->device, lost);
    tecs_free(renderer->canvas.dividers.at);
    tecs_free(renderer);
}

static bool set_up(tecs_renderer *renderer)
{
    tecs_gfx *gfx = renderer->gfx;
    renderer->programs.gfx = gfx;
    renderer->atlas.device = &renderer->device;
    renderer->atlas.world = gfx->world;
    renderer->scene = renderer->overlay_scene = (tecs_scene){.atlas = &renderer->atlas, .world = gfx->world};
    renderer->view.scene = &renderer->scene;
    renderer->overlay.scene = &renderer->overlay_scene;
    return tecs_gpu_open(&renderer->device) && tecs_scene_sync_open(&renderer->sync, gfx, &renderer->scene) &&
           tecs_lighting_open(&renderer->lighting, gfx->world);
}

static tecs_renderer *create(tecs_gfx *gfx)
{
    int version = epoxy_gl_version();
    if (version < 33 || !epoxy_is_desktop_gl()) {
        tecs_fail("the renderer needs OpenGL 3.3, and this is %s", (const char *)glGetString(GL_VERSION));
        return NULL;
    }
    tecs_renderer *renderer = tecs_calloc(1, sizeof *renderer);
    if (renderer)
        renderer->gfx = gfx;
    else
        tecs_out_of_memory(NULL);
    return renderer;
}

tecs_renderer *tecs_renderer_enter(tecs_gfx *gfx)
{
    if (gfx->target.no_context)
        return NULL;
    tecs_renderer *renderer = gfx->renderer ? gfx->renderer : create(gfx);
    if (!renderer) {
        tecs_gfx_report_once(gfx);
        return NULL;
    }
    if (gfx->target.shared)
        tecs_gl_state_save(&renderer->saved);
    tecs_gl_state_reset();
    if (!gfx->renderer && !set_up(renderer)) {
        tecs_gfx_report_once(gfx);
        tecs_renderer_leave(renderer);
        destroy(renderer, false);
        return NULL;
    }
    tecs_programs_drop_unloaded(&renderer->programs);
    glBindVertexArray(renderer->device.vertex_array);
    return gfx->renderer = renderer;
}

void tecs_renderer_leave(tecs_renderer *renderer)
{
    const tecs_target *target = &renderer->gfx->target;
    if (target->shared) {
        tecs_gl_state_restore(&renderer->saved);
        return;
    }
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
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
    stats.compute_culling = renderer->device.compute;
    stats.chunks = tecs_query_count(renderer->sync.chunks);
    stats.chunk_bytes = (scene->grid_count - scene->free_grids.count) *
                        (sizeof(tecs_instance_transform) + sizeof(tecs_instance_style) + CELLS * sizeof(uint32_t));
    glFinish();
    if (renderer->culled && !tecs_view_count_drawn(&renderer->view, &stats))
        tecs_asset_report(world);
    tecs_renderer_leave(renderer);
    return stats;
}
