// Puts a texture on a target: a scene that pixel mode enlarges, a viewport in the window, or an image in the atlas.
#include "render/passes/pass.h"

bool tecs_paste(const tecs_pass_context *context, const tecs_pass *pass, const tecs_gpu_texture *texture, bool top_down,
                tecs_bounds region, tecs_gpu_blend blend)
{
    tecs_rect scissor = tecs_pass_pixels(pass, bounds_shared(region, pass->frame));
    if (!tecs_pass_use(context, SHADER_ENLARGE, 0, (tecs_gpu_pipeline){.blend = blend, .scissor = &scissor}))
        return false;

    // The quad covers the whole pass, and both it and the texture begin at their first rows.
    float height = (float)pass->height, first_row = pass->top_down ? 0 : height;
    tecs_vec2 start = {region.left, top_down ? region.top : region.bottom};
    tecs_vec2 size = {region.right - region.left, (region.bottom - region.top) * (top_down ? 1.0F : -1.0F)};
    tecs_gpu_set_uniform(context->device, UNIFORM_OPTIONS, (float)pass->width / size.x,
                         (height - 2 * first_row) / size.y, -start.x / size.x, (first_row - start.y) / size.y);
    tecs_gpu_texture_bind(context->device, SAMPLER_COLOR, texture, false);
    return tecs_gpu_draw_quads(context->device, 0, 1);
}
