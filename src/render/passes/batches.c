// Draws a view's batches, each with the variant of the shader and the blending that it needs.
#include "render/material_textures.h"
#include "render/passes/boxes.h"
#include "render/passes/dense_stacks.h"
#include "render/variants.h"

static const float PIXEL_BIAS = 1.0F / 256; // BIAS in common.glsl

// A batch that reads the backdrop is one segment.
static tecs_bounds backdrop_bounds(const tecs_view *view, const tecs_batch *batch, const tecs_mapping *mapping)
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

// A batch that reads the backdrop blends in its shader, and is then drawn as a normal one is.
static tecs_gpu_blend blend_of(const tecs_pass *pass, const tecs_batch *batch, tecs_blend mode)
{
    if (pass->features & FEATURE_MASK)
        return GPU_BLEND_MAX;
    if (mode == TECS_BLEND_NORMAL)
        return batch->features & FEATURE_TRANSLUCENT ? GPU_BLEND_OVER : GPU_BLEND_NONE;
    return batch->backdrop               ? GPU_BLEND_OVER
           : mode == TECS_BLEND_MULTIPLY ? GPU_BLEND_MULTIPLY
           : mode == TECS_BLEND_SUBTRACT ? GPU_BLEND_SUBTRACT
           : mode == TECS_BLEND_ADD      ? GPU_BLEND_ADD
                                         : GPU_BLEND_SCREEN;
}

static tecs_rect scissor_of(const tecs_gfx *gfx, const tecs_pass *pass, const tecs_draw_state *state,
                            tecs_bounds region)
{
    if (state->space != TECS_SPACE_SCREEN)
        region = bounds_shared(region, pass->frame);
    if (gfx->clips[state->clip].set)
        region =
            bounds_shared(region, tecs_map_bounds(&pass->mappings[TECS_SPACE_SCREEN], gfx->clips[state->clip].region));
    return tecs_pass_pixels(pass, region);
}

// One quad covers the pass, and is cut down to the stack by the scissor.
static bool draw_stack(tecs_pass_context *context, const tecs_view *view, const tecs_pass *pass,
                       const tecs_batch *batch)
{
    tecs_device *device = context->device;
    const tecs_tile_stack *stack = &view->draw_list.stacks.all.at[batch->stack - 1];
    const tecs_draw_state *state = &view->scene->states.at[batch->state];
    const tecs_instance_style *style = &view->scene->styles.at[stack->first_chunk];
    tecs_mapping cells = tecs_stack_mapping(stack, view->scene, &pass->mappings[TECS_SPACE_WORLD]);
    tecs_bounds all = {0, 0, (float)stack->columns * TECS_TILE_CHUNK_SIZE, (float)stack->rows * TECS_TILE_CHUNK_SIZE};
    tecs_rect scissor =
        scissor_of(context->gfx, pass, state, bounds_moved(tecs_map_bounds(&cells, all), PIXEL_BIAS, PIXEL_BIAS));
    bool upright = cells.axes.x.y == 0 && cells.axes.y.x == 0;
    const tecs_gpu_texture *dense = tecs_dense_stack_of(view, batch->stack - 1);
    uint32_t features = tecs_stack_variant(view->scene, pass->features, stack, upright);
    tecs_gpu_pipeline pipeline = {.blend = features & FEATURE_TRANSLUCENT ? GPU_BLEND_OVER : GPU_BLEND_NONE,
                                  .scissor = &scissor};
    if (!tecs_pass_use(context, dense ? SHADER_DENSE_STACK : SHADER_TILE_STACK, features, pipeline))
        return true; // tecs_program_find has reported it
    tecs_mapping back = tecs_mapping_inverse(&cells);
    tecs_pass_set_mapping(device, pass, &back, 0);
    const tecs_atlas_page *page = &view->scene->atlas->pages.at[state->page];
    tecs_gpu_set_uniform(device, UNIFORM_PAGE, 1 / (float)page->width, 1 / (float)page->height,
                         (float)(style->size & UINT16_MAX), (float)(style->size >> 16));
    tecs_atlas_bind(view->scene->atlas, state->page, false);
    tecs_bind_stack(view, stack);
    if (dense)
        tecs_gpu_texture_bind(device, SAMPLER_DENSE, dense, false);
    context->stats->draws++;
    return tecs_gpu_draw_quads(device, 0, 1);
}

// Begins a draw: applies the pipeline, and sets what the shaders of all drawables read.
static void begin_draw(const tecs_pass_context *context, const tecs_view *view, const tecs_pass *pass,
                       const tecs_batch *batch, const tecs_gpu_program *program)
{
    tecs_device *device = context->device;
    const tecs_draw_state *state = &view->scene->states.at[batch->state];
    tecs_rect scissor = scissor_of(context->gfx, pass, state, EVERYWHERE);
    tecs_gpu_apply_pipeline(
        device,
        &(tecs_gpu_pipeline){.program = program, .blend = blend_of(pass, batch, state->blend), .scissor = &scissor});
    const tecs_atlas_page *page = &view->scene->atlas->pages.at[state->page];
    tecs_pass_set_mapping(device, pass, &pass->mappings[state->space], 0);
    tecs_gpu_set_uniform(device, UNIFORM_PAGE, 1 / (float)page->width, 1 / (float)page->height, 0, 0);
    tecs_gpu_set_uniform(device, UNIFORM_OPTIONS, state->blend, (float)tecs_time(context->gfx->world)->time, 0, 0);
    tecs_gpu_set_uniform(device, UNIFORM_AMBIENT, pass->ambient.r, pass->ambient.g, pass->ambient.b, 0);
    tecs_atlas_bind(view->scene->atlas, state->page, batch->features & FEATURE_SMOOTH);
    tecs_material_bind_textures(view->scene->atlas, state->material);
    context->stats->draws++;
}

static bool draw_quads(tecs_pass_context *context, const tecs_view *view, const tecs_pass *pass,
                       const tecs_batch *batch, const tecs_segment_run *run)
{
    const tecs_draw_state *state = &view->scene->states.at[batch->state];
    const tecs_mapping *mapping = &pass->mappings[state->space];
    uint32_t features = tecs_drawable_variant(view->scene, pass->features, batch);
    const tecs_gpu_program *program = tecs_program_find(context->programs, SHADER_DRAWABLE, features, state->material);
    if (!program && state->material) // a drawable still shows when its material is broken
        program = tecs_program_find(context->programs, SHADER_DRAWABLE, features, 0);
    if (!program)
        return true; // tecs_program_find has reported it
    if (features & FEATURE_BACKDROP && !tecs_pass_copy_backdrop(context, pass, backdrop_bounds(view, batch, mapping)))
        return false;
    begin_draw(context, view, pass, batch, program);
    return tecs_view_draw(view, run->first, run->end);
}

static bool draw_boxes(const tecs_pass_context *context, const tecs_view *view, const tecs_pass *pass, tecs_batch batch,
                       const tecs_segment_run *run)
{
    const tecs_scene *scene = view->scene;
    bool sprites = run->boxing == BOXING_SPRITES;
    uint32_t features = tecs_boxed_variant(sprites ? batch.features : FEATURE_SHAPES);
    const tecs_gpu_program *program = tecs_program_find(context->programs, SHADER_BOXED, features, 0);
    if (!program)
        return true;                       // tecs_program_find has reported it
    batch.features |= FEATURE_TRANSLUCENT; // as the corners of a box are
    begin_draw(context, view, pass, &batch, program);
    const tecs_gpu_texture *texture = sprites ? &scene->atlas->padded.sheet : &scene->atlas->shape_masks;
    tecs_gpu_set_uniform(context->device, UNIFORM_PAGE, 1 / (float)texture->width, 1 / (float)texture->height, 0, 0);
    tecs_gpu_texture_bind(context->device, SAMPLER_COLOR, texture, false);
    tecs_gpu_buffer_bind(context->device, SAMPLER_PADDED, &scene->padded_buffer);
    return tecs_view_draw(view, run->first, run->end);
}

static bool draw_batch(tecs_pass_context *context, const tecs_view *view, const tecs_pass *pass,
                       const tecs_batch *batch)
{
    bool ok = true;
    const uint32_t end = batch->first_segment + batch->segment_count;
    for (tecs_segment_run run = {.first = batch->first_segment}; ok && run.first < end; run.first = run.end)
        ok = tecs_prepare_run(view, pass, batch, &run) &&
             (run.boxing == BOXING_NONE ? draw_quads(context, view, pass, batch, &run)
                                        : draw_boxes(context, view, pass, *batch, &run));
    return ok;
}

void tecs_draw_batches(tecs_pass_context *context, const tecs_view *view, const tecs_pass *pass, uint32_t first,
                       uint32_t end)
{
    tecs_view_bind(view);
    for (uint32_t i = first; i < end; i++) {
        const tecs_batch *batch = &view->draw_list.batches.at[i];
        bool wanted = !(pass->features & FEATURE_MASK) || batch->features & FEATURE_OCCLUDER;
        if (wanted && !(batch->stack ? draw_stack : draw_batch)(context, view, pass, batch))
            tecs_gfx_report_once(context->gfx);
    }
}
