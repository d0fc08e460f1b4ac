// Aiming, sorting and freeing a view.
#include "render/view/view.h"

#include "base/memory.h"

#include <string.h>

void tecs_view_aim(tecs_view *view, const tecs_projection *projection, uint32_t hidden_layers)
{
    view->projection = *projection;
    const tecs_mapping *world = &projection->to_scene[TECS_SPACE_WORLD];
    tecs_region_request request = {
        .eye = world->eye,
        .bounds = tecs_cull_bounds_of(projection).seen[TECS_SPACE_WORLD],
        .detail = {.rotated = world->axes.x.y != 0, .ignores_parallax = !projection->parallax},
        .hidden_layers = hidden_layers,
        .view = view->number,
    };
    memcpy(request.detail.scale, projection->scale, sizeof request.detail.scale);
    tecs_scene_request_region(view->scene, &view->region, &request);
}

void tecs_view_include(tecs_view *view, tecs_bounds bounds)
{
    view->region.request.bounds = bounds_union(view->region.request.bounds, bounds);
}

bool tecs_view_sort(tecs_view *view, const tecs_order_options *options, tecs_render_stats *stats)
{
    return tecs_draw_list_update(&view->draw_list, view->scene, &view->region, options, stats);
}

void tecs_view_free(tecs_view *view)
{
    if (view->scene)
        tecs_scene_release_region(view->scene, &view->region);
    tecs_draw_list_free(&view->draw_list);
    tecs_free(view->dense_stacks.at);
    tecs_free(view->culler.quads.at);
    tecs_free(view->culler.first_quads.at);
}
