// A frame. The plainest is drawn straight onto the target. Lighting, pixel mode and a host's canvas each put the scene
// in a texture first.
#include "render/renderer.h"

#include "os/os.h"

static const float BLACK[4] = {0, 0, 0, 1};

enum {
    PIXELS_TO_A_QUAD = 256 // with more to each quad, copying the window costs more than it saves
};

tecs_cull_bounds tecs_cull_bounds_of(const tecs_projection *projection)
{
    tecs_cull_bounds cull_bounds = {.eye = projection->to_scene[TECS_SPACE_WORLD].eye};
    for (int space = 0; space < SPACE_COUNT; space++) {
        float pixel = 1 / projection->scale[space]; // rounding and antialiasing reach half as far
        cull_bounds.seen[space] = bounds_grown(tecs_projection_bounds(projection, space), pixel / 2, pixel / 2);
    }
    return cull_bounds;
}

tecs_pass tecs_target_pass(const tecs_projection *projection, const tecs_target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, projection->target_width, projection->target_height);
    return (tecs_pass){.mappings = projection->to_target,
                       .width = projection->target_width,
                       .height = projection->target_height,
                       .frame = projection->frame,
                       .top_down = target->top_down,
                       .multisampled = target->framebuffer && tecs_gl_multisampled() ? target->framebuffer : 0};
}

static tecs_pass scene_pass(const tecs_projection *projection, uint32_t features)
{
    return (tecs_pass){.mappings = projection->to_scene,
                       .width = projection->width,
                       .height = projection->height,
                       .frame = EVERYWHERE,
                       .top_down = true,
                       .features = features};
}

static bool read_changes(tecs_renderer *renderer, const tecs_projection *projection, float lag)
{
    renderer->culled = false;
    return tecs_atlas_refresh(&renderer->atlas) && tecs_scene_sync_update(&renderer->sync, projection, lag);
}

static bool arrange(tecs_renderer *renderer, const tecs_projection *projection, tecs_bounds needed, bool transparent)
{
    tecs_view *view = &renderer->view;
    tecs_order_options options = {projection->scale[TECS_SPACE_WORLD], 0, transparent, renderer->canvas.dividers.count,
                                  renderer->canvas.dividers.at};
    for (int layer = 1; layer <= TECS_LAYERS; layer++)
        if (renderer->gfx->config.layers[layer].hidden)
            options.hidden_layers |= 1U << tecs_sort_key_of(&renderer->sync.builder.settings, layer, 0, 0, 0).layer;
    tecs_scene_sync_focus(&renderer->sync, projection->to_scene[TECS_SPACE_WORLD].eye, needed);
    return tecs_scene_upload(view->scene, &renderer->stats) &&
           tecs_draw_list_update(&view->draw_list, view->scene, &options, &renderer->stats);
}

bool tecs_draw_plainly(tecs_renderer *renderer, const tecs_projection *projection, const tecs_gpu_texture *into)
{
    tecs_cull_bounds cull_bounds = tecs_cull_bounds_of(projection);
    if (!read_changes(renderer, projection, 0) ||
        !arrange(renderer, projection, cull_bounds.seen[TECS_SPACE_WORLD], true) ||
        !tecs_view_cull(&renderer->view, &renderer->programs, &cull_bounds, &renderer->stats))
        return false;
    tecs_pass pass = scene_pass(projection, 0);
    tecs_gpu_draw_into(&renderer->device, into);
    tecs_gpu_clear(0, CLEAR);
    tecs_paint(renderer, &renderer->view, &pass, 0, renderer->view.draw_list.batches.count);
    return true;
}

static bool has_ground(const tecs_target *target)
{
    return !target->transparent && !target->shared;
}

static void clear_to_ground(const tecs_gfx *gfx)
{
    tecs_color ground = gfx->config.background;
    tecs_gpu_clear(0, has_ground(&gfx->target) ? (float[]){ground.r, ground.g, ground.b, 1} : CLEAR);
}

static void clear_target(const tecs_gfx *gfx, const tecs_pass *pass, bool covered)
{
    bool letterbox = !bounds_contain(pass->frame, (tecs_bounds){0, 0, (float)pass->width, (float)pass->height});
    if (gfx->target.shared)
        return;
    if (!covered)
        clear_to_ground(gfx);
    else if (letterbox)
        tecs_gpu_clear(0, gfx->target.transparent ? CLEAR : BLACK);
}

static void blend_onto(const tecs_target *target)
{
    tecs_gpu_blend(GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (!target->shared)
        glDisable(GL_BLEND);
}

// The batches from this one on skip the scene: they are not lit, and must not take on its coarse or sliding pixels.
static uint32_t first_on_target(const tecs_renderer *renderer, const tecs_projection *projection)
{
    const tecs_view *view = &renderer->view;
    uint32_t first = view->draw_list.batches.count;
    for (; first; first--) {
        const tecs_batch *batch = &view->draw_list.batches.at[first - 1];
        tecs_space space = view->scene->states.at[batch->state].space;
        if (space == TECS_SPACE_WORLD || (space == TECS_SPACE_VIRTUAL && !projection->pixel_mode) ||
            (renderer->canvas.dividers.count && batch->depth > renderer->canvas.nearest))
            break;
    }
    return first;
}

static bool attach_surfaces(tecs_renderer *renderer, const tecs_pass *pass, GLuint depth)
{
    static const uint32_t needs[SURFACE_COUNT] = {FEATURE_GBUFFER, FEATURE_NORMALS, FEATURE_EMISSION, FEATURE_ORM,
                                                  FEATURE_UNLIT};
    const tecs_gpu_texture *attached[SURFACE_COUNT] = {&renderer->picture};
    for (int i = 0; i < SURFACE_COUNT; i++) {
        if (!(pass->features & needs[i]))
            continue;
        if (!tecs_gpu_texture_fit(&renderer->device, &renderer->surfaces[i], GL_RGBA8, pass->width, pass->height))
            return false;
        attached[i] = &renderer->surfaces[i];
    }
    tecs_gpu_attach(&renderer->device, attached, SURFACE_COUNT, depth);
    clear_to_ground(renderer->gfx);
    for (int i = 1; i < SURFACE_COUNT; i++)
        if (attached[i])
            tecs_gpu_clear(i, i == SURFACE_UNLIT ? CLEAR : NEUTRAL_TEXELS[i]);
    return true;
}

static bool paint_scene(tecs_renderer *renderer, const tecs_pass *pass, uint32_t end)
{
    bool with_canvas = renderer->canvas.dividers.count;
    if (!attach_surfaces(renderer, pass, with_canvas ? renderer->canvas.depth : 0))
        return false;
    if (with_canvas)
        return tecs_paint_with_canvas(renderer, *pass, end);
    tecs_paint(renderer, &renderer->view, pass, 0, end);
    return true;
}

static bool enlarge(tecs_renderer *renderer, const tecs_projection *projection, const tecs_pass *pass)
{
    const tecs_program *program = tecs_program_use(&renderer->programs, SHADER_ENLARGE, 0, 0);
    if (!program)
        return false;
    tecs_vec2 size = {(float)projection->width * projection->magnification,
                      (float)projection->height * projection->magnification};
    float height = (float)pass->height, first_row = pass->top_down ? 0 : height;
    tecs_program_set(program, UNIFORM_OPTIONS, (float)pass->width / size.x, (height - 2 * first_row) / size.y,
                     -projection->corner.x / size.x, (first_row - projection->corner.y) / size.y);
    tecs_gpu_texture_bind(&renderer->device, SAMPLER_COLOR, renderer->picture.name, false);
    tecs_pass_scissor(pass, pass->frame);
    tecs_gpu_draw_quads(0, 1);
    return true;
}

static bool draw_by_way_of_textures(tecs_renderer *renderer, const tecs_projection *projection, bool lit)
{
    const tecs_target *target = &renderer->gfx->target;
    tecs_device *device = &renderer->device;
    uint32_t features =
        renderer->view.draw_list.features | (renderer->canvas.dividers.count ? FEATURE_NORMALS | FEATURE_UNLIT : 0);
    uint32_t end = first_on_target(renderer, projection);
    renderer->surfaces_in_use |= lit ? features & FEATURES_OF_SURFACES : 0;
    tecs_pass inner = scene_pass(projection, lit ? FEATURE_GBUFFER | renderer->surfaces_in_use : 0);
    bool by_picture = projection->pixel_mode || !lit;
    if ((by_picture &&
         !tecs_gpu_texture_fit(device, &renderer->picture, GL_RGBA8, projection->width, projection->height)) ||
        !paint_scene(renderer, &inner, end) || (lit && !tecs_lighting_sum(renderer, &inner)))
        return false;
    if (lit && by_picture) {
        tecs_gpu_draw_into(device, &renderer->picture);
        glDisable(GL_BLEND);
        if (!tecs_lighting_resolve(renderer, &inner))
            return false;
    }

    tecs_pass outer = tecs_target_pass(projection, target);
    clear_target(renderer->gfx, &outer, true);
    blend_onto(target);
    if (!(by_picture ? enlarge(renderer, projection, &outer) : tecs_lighting_resolve(renderer, &outer)))
        return false;
    outer.features = lit ? FEATURE_LIGHTS : 0;
    tecs_paint(renderer, &renderer->view, &outer, end, renderer->view.draw_list.batches.count);
    return true;
}

// A host's window has a stencil buffer, which keeps the software rasterizer off its quick path.
static bool is_quicker_on_a_copy(const tecs_renderer *renderer, const tecs_pass *pass)
{
    const tecs_target *target = &renderer->gfx->target;
    return renderer->device.software && target->shared && !target->framebuffer && !tecs_gl_multisampled() &&
           renderer->view.draw_list.quad_count > (uint32_t)(pass->width * pass->height / PIXELS_TO_A_QUAD);
}

static bool paint_on_a_copy(tecs_renderer *renderer, const tecs_pass *window)
{
    tecs_device *device = &renderer->device;
    if (!tecs_gpu_texture_fit(device, &renderer->picture, GL_RGBA8, window->width, window->height))
        return false;
    tecs_gpu_draw_into(device, &renderer->picture);
    tecs_gl_blit(0, device->framebuffer, 0, 0, window->width, window->height);
    tecs_paint(renderer, &renderer->view, window, 0, renderer->view.draw_list.batches.count);
    tecs_gl_blit(device->framebuffer, 0, 0, 0, window->width, window->height);
    return true;
}

static bool draw(tecs_renderer *renderer)
{
    tecs_gfx *gfx = renderer->gfx;
    tecs_view *view = &renderer->view;
    double started = tecs_os_seconds();
    tecs_projection projection = tecs_camera_projection(gfx);
    tecs_cull_bounds cull_bounds = tecs_cull_bounds_of(&projection);
    if (!read_changes(renderer, &projection, tecs_gfx_lag(gfx)) || !tecs_lighting_gather(renderer, &projection))
        return false;
    bool textured = projection.pixel_mode || renderer->canvas.dividers.count;
    bool transparent = gfx->target.transparent || (gfx->target.shared && (textured || renderer->lighting.wanted));
    if (!arrange(renderer, &projection, bounds_union(cull_bounds.seen[TECS_SPACE_WORLD], renderer->lighting.casters),
                 transparent))
        return false;
    renderer->stats.prepare_seconds = tecs_os_seconds() - started;
    if (gfx->target.shared && !view->draw_list.batches.count && !renderer->canvas.dividers.count)
        return true;

    bool lit = renderer->stats.lit =
        renderer->lighting.wanted ||
        (gfx->config.lighting_mode == TECS_LIGHTING_DEFERRED && view->draw_list.features & FEATURE_EMISSION);
    if (!tecs_shadows_cast(renderer, &projection) ||
        !tecs_view_cull(view, &renderer->programs, &cull_bounds, &renderer->stats))
        return false;
    renderer->culled = true;
    if (lit || textured)
        return draw_by_way_of_textures(renderer, &projection, lit);
    tecs_pass pass = tecs_target_pass(&projection, &gfx->target);
    if (is_quicker_on_a_copy(renderer, &pass))
        return paint_on_a_copy(renderer, &pass);
    clear_target(gfx, &pass, false);
    tecs_paint(renderer, view, &pass, 0, view->draw_list.batches.count);
    return true;
}

void tecs_gfx_draw_scene(tecs_gfx *gfx)
{
    tecs_renderer *renderer = tecs_renderer_enter(gfx);
    if (!renderer)
        return;
    renderer->stats = (tecs_render_stats){0};
    renderer->atlas.uploaded_bytes = 0;
    glDepthRange(0, 1);
    if (tecs_gfx_shows(gfx) && !draw(renderer))
        tecs_gfx_report_once(gfx);
    renderer->canvas.dividers.count = 0;
    tecs_renderer_leave(renderer);
}
