// An effect: a material that reads the whole target and replaces it.
#include "render/material_textures.h"
#include "render/passes/pass.h"

bool tecs_apply_effect(tecs_pass_context *context, const tecs_view *view, const Material *material)
{
    tecs_device *device = context->device;
    const tecs_gpu_program *program = tecs_program_find(context->programs, SHADER_EFFECT, 0, material->id.id);
    if (!program)
        return false;
    tecs_material_upload_textures(view->scene->atlas, material->id.id);
    tecs_pass pass = tecs_begin_target_pass(context, view, 0);
    if (!tecs_pass_copy_backdrop(context, &pass, EVERYWHERE))
        return tecs_gfx_report_once(context->gfx);
    tecs_mapping to_world = tecs_mapping_inverse(&view->projection.to_target[TECS_SPACE_WORLD]);
    tecs_gpu_apply_pipeline(device, &(tecs_gpu_pipeline){.program = program});
    tecs_material_bind_textures(view->scene->atlas, material->id.id);
    tecs_pass_set_mapping(device, &pass, &to_world, (float)tecs_time(context->gfx->world)->time);
    tecs_gpu_set_uniform(device, UNIFORM_OPTIONS, material->p0, material->p1, material->p2, material->p3);
    tecs_material_bind_textures(view->scene->atlas, material->id.id);
    return tecs_gpu_draw_quads(device, 0, 1) || tecs_gfx_report_once(context->gfx);
}
