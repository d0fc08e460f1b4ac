// Begins passes, and sets the state that several of them need.
#include "render/passes/pass.h"

#include "render/passes/gbuffer.h"

enum {
    CROWDED_PIXELS = 1024 // a target with fewer pixels than this to each quad is crowded
};

tecs_pass tecs_scene_pass(const tecs_projection *projection, uint32_t features)
{
    return (tecs_pass){.mappings = projection->to_scene,
                       .width = projection->width,
                       .height = projection->height,
                       .frame = EVERYWHERE,
                       .top_down = true,
                       .features = features};
}

tecs_pass tecs_begin_target_pass(const tecs_pass_context *context, const tecs_view *view, uint32_t quads)
{
    const tecs_target *target = &view->target;
    const tecs_projection *projection = &view->projection;
    int width = projection->target_width, height = projection->target_height;
    bool crowded = target->shared && !view->in_viewport && quads > (uint32_t)(width * height / CROWDED_PIXELS);
    bool flipped = tecs_gpu_begin_pass(context->device, &(tecs_gpu_pass){.colors = {view->texture},
                                                                         .framebuffer = target->framebuffer,
                                                                         .width = width,
                                                                         .height = height,
                                                                         .viewport = view->in_viewport,
                                                                         .x = view->x,
                                                                         .y = view->y,
                                                                         .crowded = crowded});
    return (tecs_pass){.mappings = projection->to_target,
                       .width = width,
                       .height = height,
                       .frame = projection->frame,
                       .top_down = target->top_down != flipped,
                       .quick = context->device->quick_rectangles &&
                                (flipped || view->texture || !context->gfx->target.shared)};
}

tecs_pass tecs_begin_texture_pass(const tecs_pass_context *context, const tecs_gpu_texture *texture)
{
    tecs_gpu_begin_pass(context->device, &(tecs_gpu_pass){.colors = {texture}});
    return (tecs_pass){.width = texture->width, .height = texture->height, .frame = EVERYWHERE, .top_down = true};
}

bool tecs_pass_use(const tecs_pass_context *context, tecs_shader shader, uint32_t features, tecs_gpu_pipeline pipeline)
{
    pipeline.program = tecs_program_find(context->programs, shader, features, 0);
    if (pipeline.program)
        tecs_gpu_apply_pipeline(context->device, &pipeline);
    return pipeline.program != NULL;
}

void tecs_pass_set_mapping(const tecs_device *device, const tecs_pass *pass, const tecs_mapping *mapping, float extra)
{
    tecs_axes axes = mapping->axes;
    tecs_gpu_set_uniform(device, UNIFORM_AXES, axes.x.x, axes.x.y, axes.y.x, axes.y.y);
    tecs_gpu_set_uniform(device, UNIFORM_EYE, mapping->eye.x, mapping->eye.y, mapping->centre.x, mapping->centre.y);
    tecs_gpu_set_uniform(device, UNIFORM_TARGET, (float)pass->width, (float)pass->height, pass->top_down ? 1 : -1,
                         extra);
}

tecs_rect tecs_pass_pixels(const tecs_pass *pass, tecs_bounds region)
{
    int left = (int)(clamped(region.left, 0, (float)pass->width) + 0.5F);
    int right = (int)(clamped(region.right, (float)left, (float)pass->width) + 0.5F);
    int top = (int)(clamped(region.top, 0, (float)pass->height) + 0.5F);
    int bottom = (int)(clamped(region.bottom, (float)top, (float)pass->height) + 0.5F);
    return (tecs_rect){left, pass->top_down ? top : pass->height - bottom, right - left, bottom - top};
}

static bool copy_attachment(tecs_device *device, const tecs_pass *pass, int attachment, tecs_rect rect,
                            tecs_gpu_texture *copy, tecs_sampler sampler)
{
    if (!tecs_gpu_texture_fit(device, copy, GPU_RGBA8, pass->width, pass->height))
        return false;
    tecs_gpu_copy(device, attachment, rect, copy);
    tecs_gpu_texture_bind(device, sampler, copy, false);
    return true;
}

bool tecs_pass_copy_backdrop(tecs_pass_context *context, const tecs_pass *pass, tecs_bounds region)
{
    tecs_rect rect = tecs_pass_pixels(pass, region);
    if (pass->features & FEATURE_UNLIT && !copy_attachment(context->device, pass, tecs_unlit_attachment(pass->features),
                                                           rect, &context->unlit_backdrop, SAMPLER_UNLIT))
        return false;
    return copy_attachment(context->device, pass, 0, rect, &context->backdrop, SAMPLER_BACKDROP);
}
