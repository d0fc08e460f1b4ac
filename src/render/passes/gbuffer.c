// Drawing a view's batches.
#include "render/renderer.h"

typedef struct pixels {
    int x, y, width, height;
} pixels;

// The pixels whose centres lie in the region, as OpenGL counts them.
static pixels pixels_in(const tecs_pass *pass, tecs_bounds region)
{
    int left = (int)(clamped(region.left, 0, (float)pass->width) + 0.5F);
    int right = (int)(clamped(region.right, (float)left, (float)pass->width) + 0.5F);
    int top = (int)(clamped(region.top, 0, (float)pass->height) + 0.5F);
    int bottom = (int)(clamped(region.bottom, (float)top, (float)pass->height) + 0.5F);
    return (pixels){left, pass->top_down ? top : pass->height - bottom, right - left, bottom - top};
}

void tecs_pass_scissor(const tecs_pass *pass, tecs_bounds region)
{
    pixels box = pixels_in(pass, region);
    (box.width == pass->width && box.height == pass->height ? glDisable : glEnable)(GL_SCISSOR_TEST);
    glScissor(box.x, box.y, box.width, box.height);
}

static bool copy_to(tecs_renderer *renderer, tecs_gpu_texture *copy, tecs_sampler unit, const tecs_pass *pass,
                    pixels box)
{
    if (!tecs_gpu_texture_fit(&renderer->device, copy, GL_RGBA8, pass->width, pass->height))
        return false;
    tecs_gpu_texture_bind(&renderer->device, unit, copy->name, false);
    if (!pass->multisampled) {
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, box.x, box.y, box.x, box.y, box.width, box.height);
        return true;
    }
    tecs_gpu_draw_into(&renderer->device, copy);
    tecs_gl_blit(pass->multisampled, renderer->device.framebuffer, box.x, box.y, box.width, box.height);
    glBindFramebuffer(GL_FRAMEBUFFER, pass->multisampled);
    return true;
}

bool tecs_pass_copy(tecs_renderer *renderer, const tecs_pass *pass, tecs_bounds region)
{
    pixels box = pixels_in(pass, region);
    bool ok = true;
    if (pass->features & FEATURE_UNLIT) {
        glReadBuffer(GL_COLOR_ATTACHMENT0 + SURFACE_UNLIT);
        ok = copy_to(renderer, &renderer->backdrops[1], SAMPLER_UNLIT, pass, box);
        glReadBuffer(GL_COLOR_ATTACHMENT0);
    }
    return ok && copy_to(renderer, &renderer->backdrops[0], SAMPLER_BACKDROP, pass, box);
}

void tecs_pass_uniforms(const tecs_pass *pass, const tecs_program *program, const tecs_mapping *mapping, float extra)
{
    tecs_axes axes = mapping->axes;
    tecs_program_set(program, UNIFORM_AXES, axes.x.x, axes.x.y, axes.y.x, axes.y.y);
    tecs_program_set(program, UNIFORM_EYE, mapping->eye.x, mapping->eye.y, mapping->centre.x, mapping->centre.y);
    tecs_program_set(program, UNIFORM_TARGET, (float)pass->width, (float)pass->height, pass->top_down ? 1 : -1, extra);
}

// Of a batch that reads the backdrop, which is one segment.
static tecs_bounds bounds_of(const tecs_view *view, const tecs_batch *batch, const tecs_mapping *mapping)
{
    const tecs_segment *segment = &view->draw_list.segments.at[batch->first_segment];
    tecs_bounds bounds = NO_BOUNDS;
    for (uint32_t i = 0; i < (segment->kind == SEGMENT_CHUNK ? 1 : segment->count); i++) {
        uint32_t quad = view->draw_list.items.at[segment->first_item + i];
        bool tile = segment->kind == SEGMENT_ITEMS && view->scene->instances.at[quad >> CELL_BITS].chunk;
        bounds = bounds_union(bounds, tecs_quad_bounds(view->scene, quad, tile, mapping->eye));
    }
    return bounds.right == INFINITY ? EVERYWHERE
                                    : bounds_grown(bounds_mapped(bounds, mapping->axes, mapping->centre), 2, 2);
}

static void set_blending(const tecs_pass *pass, const tecs_batch *batch, tecs_blend mode)
{
    if (pass->features & FEATURE_MASK) {
        tecs_gpu_blend(GL_MAX, GL_ONE, GL_ONE);
    } else if (mode == TECS_BLEND_NORMAL && !(batch->features & FEATURE_TRANSLUCENT)) {
        glDisable(GL_BLEND);
    } else if (mode == TECS_BLEND_NORMAL || batch->backdrop) {
        tecs_gpu_blend(GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    } else if (mode == TECS_BLEND_MULTIPLY) {
        tecs_gpu_blend(GL_FUNC_ADD, GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA);
    } else if (mode == TECS_BLEND_SUBTRACT) {
        tecs_gpu_blend(GL_FUNC_REVERSE_SUBTRACT, GL_ONE, GL_ONE);
        glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    } else {
        tecs_gpu_blend(GL_FUNC_ADD, GL_ONE, mode == TECS_BLEND_ADD ? GL_ONE : GL_ONE_MINUS_SRC_COLOR);
    }
}

static const tecs_program *use_program(tecs_renderer *renderer, const tecs_pass *pass, const tecs_batch *batch,
                                       const tecs_draw_state *state)
{
    uint32_t features = (batch->features & FEATURES_OF_DRAWING & ~FEATURE_TRANSLUCENT) | pass->features;
    // In a lit scene that mixes these, what a batch holds changes as the game goes on, and each new variant would hold
    // up a frame to be compiled. So all but the batches of tiles alone share one.
    const uint32_t kinds = FEATURE_SPRITES | FEATURE_TILES | FEATURE_SHAPES;
    if (pass->features & (FEATURE_GBUFFER | FEATURE_MASK) && features & FEATURE_SPRITES) {
        renderer->mixes_kinds |= (features & kinds) != FEATURE_SPRITES;
        features |= renderer->mixes_kinds ? kinds | FEATURE_TINTED : 0;
    }
    features |= pass->features & FEATURE_LIGHTS ? FEATURE_TINTED : 0;
    features |= pass->features & FEATURE_GBUFFER && state->blend ? FEATURE_BLENDED : 0;
    features |= !(pass->features & FEATURE_MASK) && batch->backdrop ? FEATURE_BACKDROP : 0;
    const tecs_program *program = tecs_program_use(&renderer->programs, SHADER_DRAWABLE, features, state->material);
    return program || !state->material ? program : tecs_program_use(&renderer->programs, SHADER_DRAWABLE, features, 0);
}

static void paint_batch(tecs_renderer *renderer, const tecs_view *view, const tecs_pass *pass, const tecs_batch *batch)
{
    const tecs_gfx *gfx = renderer->gfx;
    const tecs_draw_state *state = &view->scene->states.at[batch->state];
    const tecs_mapping *mapping = &pass->mappings[state->space];
    const tecs_program *program = use_program(renderer, pass, batch, state);
    if (!program)
        return;
    if (batch->backdrop && !(pass->features & FEATURE_MASK) &&
        !tecs_pass_copy(renderer, pass, bounds_of(view, batch, mapping))) {
        tecs_gfx_report_once(renderer->gfx);
        return;
    }
    const tecs_atlas_page *page = &renderer->atlas.pages.at[state->page];
    tecs_color ambient = renderer->lighting.ambient;
    tecs_pass_uniforms(pass, program, mapping, 0);
    tecs_program_set(program, UNIFORM_PAGE, 1 / (float)page->width, 1 / (float)page->height, 0, 0);
    tecs_program_set(program, UNIFORM_OPTIONS, state->blend, (float)tecs_time(gfx->world)->time, 0, 0);
    tecs_program_set(program, UNIFORM_AMBIENT, ambient.r, ambient.g, ambient.b, 0);
    tecs_atlas_bind(&renderer->atlas, state->page, batch->features & FEATURE_SMOOTH);

    tecs_bounds region = state->space == TECS_SPACE_SCREEN ? EVERYWHERE : pass->frame;
    if (gfx->clips[state->clip].set)
        region =
            bounds_shared(region, tecs_map_bounds(&pass->mappings[TECS_SPACE_SCREEN], gfx->clips[state->clip].region));
    tecs_pass_scissor(pass, region);
    set_blending(pass, batch, state->blend);
    if (pass->by_depth)
        glDepthRange(batch->depth, batch->depth);
    tecs_view_draw(view, batch);
    renderer->stats.draws++;
}

void tecs_paint(tecs_renderer *renderer, const tecs_view *view, const tecs_pass *pass, uint32_t first, uint32_t end)
{
    tecs_view_bind(view);
    for (uint32_t i = first; i < end; i++)
        if (!(pass->features & FEATURE_MASK) || view->draw_list.batches.at[i].features & FEATURE_OCCLUDER)
            paint_batch(renderer, view, pass, &view->draw_list.batches.at[i]);
    glDisable(GL_SCISSOR_TEST);
}
