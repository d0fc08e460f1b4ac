// Draws a host's canvas among the batches.
#include "render/passes/canvas.h"

static bool draw_canvas(const tecs_host_canvas *canvas, const tecs_pass_context *context, const tecs_pass *pass)
{
    if (!tecs_pass_use(context, SHADER_CANVAS, pass->features & (FEATURE_GBUFFER | FEATURE_ORM),
                       (tecs_gpu_pipeline){.blend = GPU_BLEND_OVER}))
        return false;
    tecs_gpu_texture_bind(context->device, SAMPLER_COLOR, &canvas->colors[CANVAS_LIT], false);
    tecs_gpu_texture_bind(context->device, SAMPLER_NORMAL, &canvas->colors[CANVAS_NORMAL], false);
    tecs_gpu_texture_bind(context->device, SAMPLER_UNLIT, &canvas->colors[CANVAS_UNLIT], false);
    return tecs_gpu_draw_quads(context->device, 0, 1);
}

// The batches that lie among the dividers are drawn twice: before the canvas where they are behind the host's pixels,
// and after it everywhere else.
bool tecs_canvas_merge(const tecs_host_canvas *canvas, tecs_pass_context *context, const tecs_view *view,
                       const tecs_pass *pass, uint32_t end)
{
    const tecs_batch *batches = view->draw_list.batches.at;
    uint32_t first_among = 0, first_in_front = end;
    while (first_among < end && batches[first_among].depth == 1)
        first_among++;
    while (first_in_front > first_among && batches[first_in_front - 1].depth <= canvas->nearest)
        first_in_front--;

    tecs_pass behind = *pass, in_front = *pass;
    behind.depth_test = GPU_DEPTH_GREATER;
    in_front.depth_test = GPU_DEPTH_LESS_EQUAL;
    tecs_draw_batches(context, view, pass, 0, first_among);
    tecs_draw_batches(context, view, &behind, first_among, first_in_front);
    if (!draw_canvas(canvas, context, pass))
        return false;
    tecs_draw_batches(context, view, &in_front, first_among, first_in_front);
    tecs_draw_batches(context, view, pass, first_in_front, end);
    return true;
}
