// Runs the passes of one view. The plainest view is drawn straight onto its target. Lighting, pixel mode, bars and a
// host's drawing each put the scene in textures first.
#include "render/view_passes.h"

#include "base/memory.h"
#include "render/passes/dense_stacks.h"
#include "render/variants.h"

static const float BLACK[4] = {0, 0, 0, 1};

tecs_view_passes *tecs_view_passes_create(const tecs_pass_context *context, tecs_scene *scene, uint16_t number)
{
    tecs_view_passes *passes = tecs_calloc(1, sizeof *passes);
    if (!passes) {
        tecs_out_of_memory(NULL);
        return NULL;
    }
    passes->view = (tecs_view){.scene = scene, .number = number};
    passes->context = (tecs_pass_context){
        .device = context->device, .programs = context->programs, .gfx = context->gfx, .stats = context->stats};
    passes->lighting.inputs =
        (tecs_lighting_inputs){&passes->own_gbuffer, &passes->lights, &passes->shadows, &passes->bloom};
    if (tecs_lights_open(&passes->lights, scene->world))
        return passes;
    tecs_view_passes_destroy(passes);
    return NULL;
}

void tecs_view_passes_destroy(tecs_view_passes *passes)
{
    if (!passes)
        return;
    tecs_view_free(&passes->view);
    tecs_lights_free(&passes->lights);
    tecs_light_tiles_free(&passes->lighting.grid);
    tecs_free(passes->breaks.at);
    tecs_free(passes->dividers.at);
    tecs_free(passes);
}

static tecs_bounds all_of(const tecs_pass *pass)
{
    return (tecs_bounds){0, 0, (float)pass->width, (float)pass->height};
}

static void get_background(const tecs_target *target, float background[4])
{
    tecs_color color = target->background;
    bool opaque = !target->transparent && !target->shared;
    memcpy(background, opaque ? (float[]){color.r, color.g, color.b, 1} : CLEAR, sizeof CLEAR);
}

// Only the first pass onto a target clears it. From then on it counts as shared, so that later ones keep what is there.
static tecs_pass begin_target(tecs_view_passes *passes, uint32_t quads, bool covers_frame)
{
    tecs_target *target = &passes->view.target;
    tecs_pass pass = tecs_begin_target_pass(&passes->context, &passes->view, quads);
    float background[4];
    get_background(target, background);
    if (!target->shared && !covers_frame)
        tecs_gpu_clear(0, background);
    else if (!target->shared && !bounds_contain(pass.frame, all_of(&pass)))
        tecs_gpu_clear(0, target->transparent ? CLEAR : BLACK);
    target->shared = true;
    return pass;
}

// The G-buffer's variants follow when its surfaces are known, and those of the lights with their pass.
static void compile_ahead(tecs_view_passes *passes)
{
    const tecs_scene *scene = passes->view.scene;
    tecs_programs *programs = passes->context.programs;
    if (!programs->compiles_ahead)
        return;
    if (!passes->lit || scene->features & FEATURE_UNLIT) // as a HUD is
        tecs_compile_drawables(&passes->compiled_direct, programs, scene, passes->lit ? FEATURE_LIGHTS : 0);
    if (passes->lit && scene->features & FEATURE_OCCLUDER && !passes->context.gfx->config.disable_shadows) {
        tecs_compile_drawables(&passes->compiled_mask, programs, scene, FEATURE_MASK);
        tecs_program_find(programs, SHADER_SHADOW, 0, 0);
    }
}

bool tecs_view_begin(tecs_view_passes *passes)
{
    tecs_view *view = &passes->view;
    tecs_pass_context *context = &passes->context;
    tecs_cull_bounds cull_bounds = tecs_cull_bounds_of(&view->projection);
    if (passes->has_own_texture &&
        !tecs_gpu_texture_fit(context->device, &passes->texture, GPU_RGBA8, view->target.width, view->target.height))
        return false;
    compile_ahead(passes);
    return passes->culled = tecs_update_dense_stacks(context, view) &&
                            tecs_shadows_draw(&passes->shadows, context, view, &passes->lights) &&
                            tecs_view_cull(view, context->programs, &cull_bounds, context->stats);
}

bool tecs_view_draw_directly(tecs_view_passes *passes, uint32_t first, uint32_t end)
{
    const tecs_view *view = &passes->view;
    bool everything = end - first == view->draw_list.batches.count;
    tecs_pass pass = begin_target(
        passes, everything && passes->context.gfx->target.shared && !view->texture ? view->draw_list.quad_count : 0,
        false);
    pass.features = passes->lit ? FEATURE_LIGHTS : 0;
    pass.ambient = passes->lights.ambient;
    tecs_draw_batches(&passes->context, view, &pass, first, end);
    return true;
}

// ---- Surfaces ----

bool tecs_borrow_textures(tecs_gpu_texture *textures, int count, int width, int height)
{
    if (!tecs_gpu_host_attachments(textures, count))
        return tecs_fail("the host must bind a framebuffer with %d colour textures", count);
    for (int i = 0; i < count; i++)
        textures[i] = (tecs_gpu_texture){textures[i].id, GPU_RGBA8, width, height};
    return true;
}

int tecs_view_surface_count(tecs_view_passes *passes)
{
    if (!passes->lit)
        return 1;
    uint32_t needed = passes->view.scene->features | FEATURE_NORMALS | FEATURE_UNLIT;
    return tecs_unlit_attachment(tecs_gbuffer_require(&passes->lent_gbuffer, passes->context.device, needed)) + 1;
}

static bool choose_surfaces(tecs_view_passes *passes, int lent)
{
    const tecs_projection *projection = &passes->view.projection;
    tecs_gpu_texture textures[SURFACE_COUNT];
    if (lent && !tecs_borrow_textures(textures, lent, projection->width, projection->height))
        return false;
    for (int i = 0; passes->lit && i < lent; i++)
        passes->lent_gbuffer.surfaces[i == lent - 1 ? SURFACE_UNLIT : i] = textures[i];
    passes->lent_framebuffer = lent ? tecs_gpu_host_framebuffer() : 0;
    if (lent == 1)
        passes->lent_picture = textures[0];
    passes->picture = lent == 1 ? &passes->lent_picture : &passes->own_picture;
    passes->lighting.inputs.gbuffer = passes->gbuffer = lent ? &passes->lent_gbuffer : &passes->own_gbuffer;
    return true;
}

static bool begin_picture(tecs_view_passes *passes)
{
    const tecs_projection *projection = &passes->view.projection;
    if (!tecs_gpu_texture_fit(passes->context.device, passes->picture, GPU_RGBA8, projection->width,
                              projection->height))
        return false;
    tecs_begin_texture_pass(&passes->context, passes->picture);
    return true;
}

// Clears the surfaces unless `background` is NULL.
static bool begin_surface_pass(tecs_view_passes *passes, const float *background, tecs_pass *pass)
{
    tecs_device *device = passes->context.device;
    *pass = tecs_scene_pass(&passes->view.projection, 0);
    if (passes->lit) {
        pass->features = tecs_gbuffer_require(passes->gbuffer, device, passes->view.scene->features);
        tecs_compile_drawables(&passes->compiled_lit, passes->context.programs, passes->view.scene, pass->features);
    }
    if (passes->lent_framebuffer && !background) {
        // The host's draws and the batches may take thousands of turns, and each change of framebuffer is slow.
        tecs_gpu_begin_pass(
            device,
            &(tecs_gpu_pass){.framebuffer = passes->lent_framebuffer, .width = pass->width, .height = pass->height});
        return true;
    }
    if (passes->lit)
        return tecs_gbuffer_begin(passes->gbuffer, device, pass, background);
    pass->quick = device->quick_rectangles && !passes->lent_framebuffer;
    if (!begin_picture(passes))
        return false;
    if (background)
        tecs_gpu_clear(0, background);
    return true;
}

static bool copy_target(tecs_view_passes *passes)
{
    tecs_pass pass = tecs_begin_target_pass(&passes->context, &passes->view, 0);
    return tecs_pass_copy_backdrop(&passes->context, &pass, EVERYWHERE);
}

static bool starts_from_target(const tecs_view_passes *passes)
{
    return passes->needs_background && passes->view.target.shared;
}

// Fills the surfaces with what the target shows, so that a host's multiplying can darken that too.
static bool fill_from_target(tecs_view_passes *passes)
{
    const tecs_pass_context *context = &passes->context;
    const tecs_projection *projection = &passes->view.projection;
    bool top_down = passes->view.target.top_down;
    float scale = 1 / projection->magnification;
    tecs_bounds target = {0, 0, (float)projection->target_width, (float)projection->target_height};
    tecs_bounds region = bounds_mapped(bounds_moved(target, -projection->corner.x, -projection->corner.y),
                                       axes_of(0, scale, scale), (tecs_vec2){0, 0});
    if (!copy_target(passes))
        return false;
    tecs_pass pass =
        tecs_begin_texture_pass(context, passes->lit ? &passes->gbuffer->surfaces[SURFACE_UNLIT] : passes->picture);
    if (!tecs_paste(context, &pass, &context->backdrop, top_down, region, GPU_BLEND_NONE))
        return false;
    if (!passes->lit)
        return true;
    // The lit colour gives the result its alpha. Subtracting the same again leaves only that.
    pass = tecs_begin_texture_pass(context, &passes->gbuffer->surfaces[PLANE_COLOR]);
    return tecs_paste(context, &pass, &context->backdrop, top_down, region, GPU_BLEND_NONE) &&
           tecs_paste(context, &pass, &context->backdrop, top_down, region, GPU_BLEND_SUBTRACT);
}

bool tecs_view_begin_surfaces(tecs_view_passes *passes, int lent)
{
    tecs_pass pass;
    float background[4];
    get_background(&passes->view.target, background);
    return choose_surfaces(passes, lent) && begin_surface_pass(passes, background, &pass) &&
           (!starts_from_target(passes) || fill_from_target(passes));
}

bool tecs_view_draw_surfaces(tecs_view_passes *passes, uint32_t first, uint32_t end)
{
    tecs_pass pass;
    if (!begin_surface_pass(passes, NULL, &pass))
        return false;
    tecs_draw_batches(&passes->context, &passes->view, &pass, first, end);
    return true;
}

bool tecs_view_resolve(tecs_view_passes *passes)
{
    tecs_pass_context *context = &passes->context;
    const tecs_projection *projection = &passes->view.projection;
    if (passes->lit && !(tecs_bloom_draw(&passes->bloom, context, passes->gbuffer) &&
                         tecs_lighting_sum(&passes->lighting, context, &passes->view)))
        return false;
    if (passes->lit && projection->enlarged) {
        tecs_pass small = tecs_scene_pass(projection, 0);
        if (!begin_picture(passes) || !tecs_lighting_resolve(&passes->lighting, context, &small, GPU_BLEND_NONE))
            return false;
    }

    tecs_gpu_blend blend = passes->view.target.shared && !starts_from_target(passes) ? GPU_BLEND_OVER : GPU_BLEND_NONE;
    tecs_pass pass = begin_target(passes, 0, true);
    if (passes->lit && !projection->enlarged)
        return tecs_lighting_resolve(&passes->lighting, context, &pass, blend);
    tecs_bounds scene = {0, 0, (float)projection->width, (float)projection->height};
    tecs_axes enlarging = axes_of(0, projection->magnification, projection->magnification);
    return tecs_paste(context, &pass, passes->picture, true, bounds_mapped(scene, enlarging, projection->corner),
                      blend);
}

// ---- Effects ----

bool tecs_view_begin_layer(tecs_view_passes *passes)
{
    tecs_target *target = &passes->view.target;
    passes->target_beneath = *target;
    passes->view.texture = &passes->layer_texture;
    target->shared = false;
    target->transparent = true;
    return tecs_gpu_texture_fit(passes->context.device, &passes->layer_texture, GPU_RGBA8, target->width,
                                target->height);
}

static bool cover_target(tecs_view_passes *passes, const tecs_gpu_texture *texture, bool top_down, tecs_gpu_blend blend)
{
    tecs_pass pass = tecs_begin_target_pass(&passes->context, &passes->view, 0);
    pass.frame = EVERYWHERE;
    return tecs_paste(&passes->context, &pass, texture, top_down, all_of(&pass), blend);
}

bool tecs_view_end_layer(tecs_view_passes *passes)
{
    passes->view.target = passes->target_beneath;
    passes->view.texture = passes->has_own_texture ? &passes->texture : NULL;
    return cover_target(passes, &passes->layer_texture, passes->view.target.top_down, GPU_BLEND_OVER);
}

bool tecs_view_export(tecs_view_passes *passes)
{
    const tecs_target *target = &passes->view.target;
    tecs_gpu_texture lent;
    if (!tecs_borrow_textures(&lent, 1, target->width, target->height) || !copy_target(passes))
        return false;
    tecs_pass pass = tecs_begin_texture_pass(&passes->context, &lent);
    return tecs_paste(&passes->context, &pass, &passes->context.backdrop, target->top_down, all_of(&pass),
                      GPU_BLEND_NONE);
}

bool tecs_view_import(tecs_view_passes *passes)
{
    tecs_gpu_texture lent;
    return tecs_borrow_textures(&lent, 1, passes->view.target.width, passes->view.target.height) &&
           cover_target(passes, &lent, true, GPU_BLEND_NONE);
}

// ---- Images ----

bool tecs_paint_image(const tecs_pass_context *context, tecs_atlas *atlas, tecs_image image,
                      const tecs_gpu_texture *texture)
{
    const tecs_atlas_image *entry = tecs_atlas_find_image(atlas, image);
    if (!entry || entry->white)
        return entry != NULL;
    tecs_atlas_rect rect = entry->rect;
    tecs_padded_sprites_clear(&atlas->padded);
    tecs_pass pass = tecs_begin_texture_pass(context, &atlas->pages.at[rect.page].planes[PLANE_COLOR]);
    tecs_bounds region = {rect.x, rect.y, (float)(rect.x + rect.width), (float)(rect.y + rect.height)};
    return tecs_paste(context, &pass, texture, true, region, GPU_BLEND_NONE);
}
