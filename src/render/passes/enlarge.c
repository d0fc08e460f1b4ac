// Puts a scene that was drawn into a texture on the target, enlarged in pixel mode.
#include "render/passes/pass.h"

bool tecs_enlarge_scene(const tecs_pass_context *context, const tecs_view *view, const tecs_pass *pass,
                        const tecs_gpu_texture *scene, tecs_gpu_blend blend)
{
    const tecs_projection *projection = &view->projection;
    tecs_rect scissor = tecs_pass_pixels(pass, pass->frame);
    if (!tecs_pass_use(context, SHADER_ENLARGE, 0, (tecs_gpu_pipeline){.blend = blend, .scissor = &scissor}))
        return false;
    tecs_vec2 size = {(float)projection->width * projection->magnification,
                      (float)projection->height * projection->magnification};
    float height = (float)pass->height, first_row = pass->top_down ? 0 : height;
    tecs_gpu_set_uniform(context->device, UNIFORM_OPTIONS, (float)pass->width / size.x,
                         (height - 2 * first_row) / size.y, -projection->corner.x / size.x,
                         (first_row - projection->corner.y) / size.y);
    tecs_gpu_texture_bind(context->device, SAMPLER_COLOR, scene, false);
    return tecs_gpu_draw_quads(context->device, 0, 1);
}
