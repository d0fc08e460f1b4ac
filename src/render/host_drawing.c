// A host's own drawing. In the Draw phase it takes places among the drawables, and the frame later stops at each.
#include "assets/image.h"
#include "render/renderer.h"

uint32_t tecs_gfx_bound_framebuffer(void)
{
    return tecs_gpu_host_framebuffer();
}

static void write_matrix(const tecs_mapping *mapping, float matrix[6])
{
    tecs_vec2 origin = tecs_map_point(mapping, 0, 0);
    tecs_axes axes = mapping->axes;
    memcpy(matrix, (float[]){axes.x.x, axes.x.y, axes.y.x, axes.y.y, origin.x, origin.y}, sizeof(float[6]));
}

static tecs_projection projection_for(const tecs_gfx *gfx, int layer)
{
    const tecs_camera_state *state = tecs_camera_in_draw_phase(gfx);
    uint16_t view;
    tecs_choose_view(gfx, layer, &view);
    if (!state || view == SCREEN_VIEW)
        return tecs_window_projection(gfx);
    tecs_scaling scaling = tecs_camera_scaling(gfx, state, &gfx->target);
    return tecs_camera_projection(state, &scaling);
}

tecs_canvas tecs_gfx_canvas(tecs_world *world, int layer)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    tecs_canvas canvas = {0};
    if (!gfx)
        return canvas;
    tecs_projection projection = projection_for(gfx, layer);
    tecs_mapping mapping = tecs_layer_mapping(&projection, &gfx->config.layers[tecs_layer_number(layer)], NULL);
    canvas.width = projection.width;
    canvas.height = projection.height;
    write_matrix(&mapping, canvas.matrix);
    write_matrix(&projection.to_scene[TECS_SPACE_SCREEN], canvas.from_screen);
    return canvas;
}

int tecs_gfx_place(tecs_world *world, const tecs_place *place)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    uint16_t view;
    if (!gfx || !tecs_choose_view(gfx, place->layer, &view) || !view)
        return 0;
    return ARRAY_PUSH(gfx->places, (tecs_host_place){*place, view}) ? (int)gfx->places.count : tecs_asset_report(world);
}

bool tecs_gfx_host_step(tecs_world *world, tecs_host_step *step)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    tecs_renderer *renderer = gfx ? gfx->renderer : NULL;
    if (!renderer || renderer->next_step >= renderer->plan.count)
        return false;
    // Saving the host's state is slow, so it is left out between two steps of the host's.
    if (renderer->plan.at[renderer->next_step].kind != STEP_HOST) {
        if (!tecs_renderer_enter(gfx))
            return false;
        tecs_frame_continue(renderer);
        tecs_renderer_leave(renderer);
    }
    if (renderer->next_step >= renderer->plan.count)
        return false;
    *step = renderer->plan.at[renderer->next_step++].host;
    step->continues =
        renderer->next_step < renderer->plan.count && renderer->plan.at[renderer->next_step].kind == STEP_HOST;
    return true;
}

bool tecs_gfx_copy_to_image(tecs_world *world, tecs_image image)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    tecs_renderer *renderer = gfx ? tecs_renderer_enter(gfx) : NULL;
    if (!renderer)
        return false;
    tecs_image_info info = tecs_image_describe(image);
    tecs_gpu_texture texture;
    bool ok = tecs_borrow_textures(&texture, 1, info.width, info.height) && tecs_atlas_refresh(&renderer->atlas) &&
              tecs_paint_image(&renderer->context, &renderer->atlas, image, &texture);
    tecs_renderer_leave(renderer);
    return ok || tecs_gfx_report_once(gfx);
}

bool tecs_gfx_copy_from_camera(tecs_world *world, const char *name)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    const tecs_camera_state *state = gfx && gfx->renderer ? tecs_camera_find(gfx, name) : NULL;
    const tecs_view_passes *passes =
        state && state->number < gfx->renderer->views.count ? gfx->renderer->views.at[state->number] : NULL;
    tecs_renderer *renderer =
        passes && passes->shown && passes->culled && passes->image.id ? tecs_renderer_enter(gfx) : NULL;
    if (!renderer)
        return false;
    tecs_view onto = {.target = {.framebuffer = tecs_gpu_host_framebuffer(), .top_down = true},
                      .projection = passes->view.projection};
    tecs_pass pass = tecs_begin_target_pass(&renderer->context, &onto, 0);
    pass.frame = (tecs_bounds){0, 0, (float)pass.width, (float)pass.height};
    bool ok = tecs_paste(&renderer->context, &pass, &passes->texture, true, pass.frame, GPU_BLEND_NONE);
    tecs_renderer_leave(renderer);
    return ok || tecs_gfx_report_once(gfx);
}
