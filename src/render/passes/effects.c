// What is drawn after the scene, straight onto the target: calls of tecs_draw, and effects.
#include "render/renderer.h"

#include "render/material.h"

static bool paint_sketches(tecs_renderer *renderer)
{
    tecs_gfx *gfx = renderer->gfx;
    tecs_stage *stage = &renderer->overlay;
    tecs_view view = tecs_camera_view(gfx);
    tecs_describer describer = {.scene = &stage->scene};
    if (!tecs_atlas_refresh(&renderer->atlas))
        return false;
    tecs_describer_set(&describer, &gfx->config, &view);
    describer.setting.layers[1] = (struct tecs_layer_setting){.space = TECS_SPACE_SCREEN, .sort_mode = TECS_SORT_Z};

    tecs_scene_clear(&stage->scene);
    uint32_t rank = 0;
    ARRAY_EACH (look, gfx->sketches.looks) {
        Transform2D at = *look->at;
        at.layer = 1;
        at.z = 0;
        tecs_look flattened = *look;
        flattened.at = &at;
        flattened.order = NULL;
        tecs_subject subject = {&flattened, 0, rank++, {at.x, at.y, at.rotation}};
        uint32_t chain = 0;
        if (!tecs_describe(&describer, &subject, &chain))
            tecs_gfx_complain(gfx);
    }

    tecs_sight sight = tecs_sight_of(&view);
    tecs_order_options options = {.scale = 1, .transparent = gfx->target.transparent};
    tecs_render_stats *stats = &renderer->stats;
    tecs_scene_focus(&stage->scene, (tecs_vec2){0, 0}, sight.seen[TECS_SPACE_SCREEN]);
    if (!tecs_scene_upload(&stage->scene, stats) ||
        !tecs_sequence_update(&stage->sequence, &stage->scene, &options, stats) ||
        !tecs_stage_cull(stage, &renderer->programs, &sight, stats))
        return false;
    tecs_pass pass = tecs_target_pass(&view, &gfx->target);
    tecs_paint(renderer, stage, &pass, 0, stage->sequence.batches.count);
    return true;
}

void tecs_gfx_draw_on_top(tecs_gfx *gfx)
{
    if (!gfx->sketches.on_top)
        return;
    tecs_renderer *renderer = gfx->sketches.looks.count && tecs_gfx_shows(gfx) ? tecs_renderer_enter(gfx) : NULL;
    if (renderer && !paint_sketches(renderer))
        tecs_gfx_complain(gfx);
    if (renderer)
        tecs_renderer_leave(renderer);
    tecs_sketches_clear(gfx);
}

static bool apply_effect(tecs_renderer *renderer, const Material *material)
{
    tecs_gfx *gfx = renderer->gfx;
    tecs_view view = tecs_camera_view(gfx);
    tecs_pass pass = tecs_target_pass(&view, &gfx->target);
    const tecs_program *program = tecs_program_use(&renderer->programs, SHADER_EFFECT, 0, material->id.id);
    if (!program)
        return false;
    if (!tecs_pass_copy(renderer, &pass, EVERYWHERE))
        return tecs_gfx_complain(gfx);
    tecs_mapping to_world = tecs_mapping_inverse(&view.target[TECS_SPACE_WORLD]);
    tecs_pass_uniforms(&pass, program, &to_world, (float)tecs_time(gfx->world)->time);
    tecs_program_set(program, UNIFORM_OPTIONS, material->p0, material->p1, material->p2, material->p3);
    tecs_gpu_draw_quads(0, 1);
    return true;
}

bool tecs_draw_effect_raw(tecs_world *world, const Material *material)
{
    tecs_gfx *gfx = tecs_gfx_of(world, "tecs_draw_effect");
    if (!gfx)
        return false;
    const tecs_material_record *code = tecs_asset_at(&tecs_materials, material->id.id);
    if (!code || !code->glsl || !gfx->sketches.on_top) {
        tecs_fail(gfx->sketches.on_top ? "tecs_draw_effect: there is no such material"
                                       : "tecs_draw_effect: the scene is not drawn yet; call it in PostRender");
        return tecs_gfx_complain(gfx);
    }
    tecs_gfx_draw_on_top(gfx);
    tecs_renderer *renderer = tecs_renderer_enter(gfx);
    if (!renderer)
        return gfx->target.no_context;
    bool ok = !tecs_gfx_shows(gfx) || apply_effect(renderer, material);
    tecs_renderer_leave(renderer);
    return ok;
}
