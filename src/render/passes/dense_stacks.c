// Making the dense copies of a view's stacks, and telling whether they are up to date.
#include "render/passes/dense_stacks.h"

#include "base/hash.h"
#include "render/variants.h"

enum {
    SETTLING_FRAMES = 3,  // a copy takes about as long to make as it saves in so many frames
    MOST_CELLS = 1 << 22, // of all copies of a view, at 16 bytes each
};

void tecs_bind_stack(const tecs_view *view, const tecs_tile_stack *stack)
{
    const tecs_device *device = view->scene->atlas->device;
    bool unlit = view->scene->styles.at[stack->first_chunk].flags & STYLE_UNLIT;
    tecs_gpu_set_uniform(device, UNIFORM_OPTIONS, (float)stack->columns, (float)stack->rows, (float)stack->first_place,
                         unlit ? 1 : 0);
    tecs_gpu_buffer_bind(device, SAMPLER_SEGMENTS, &view->draw_list.stacks.buffer);
    tecs_gpu_buffer_bind(device, SAMPLER_GRIDS, &view->scene->grid_buffer);
}

// A hash of all that the stack's copy is made from.
static uint64_t contents_of(const tecs_view *view, uint32_t index)
{
    const tecs_tile_stacks *stacks = &view->draw_list.stacks;
    const tecs_tile_stack *stack = &stacks->all.at[index];
    const uint64_t sources[] = {stacks->hash, view->scene->cells_revision, stack->first_place, stack->columns,
                                stack->rows};
    return tecs_hash(sources, sizeof sources);
}

const tecs_gpu_texture *tecs_dense_stack_of(const tecs_view *view, uint32_t index)
{
    const tecs_dense_stack *dense = index < view->dense_stacks.count ? &view->dense_stacks.at[index] : NULL;
    return dense && dense->made && dense->contents == contents_of(view, index) ? &dense->cells : NULL;
}

static bool make_copy(const tecs_pass_context *context, const tecs_view *view, const tecs_tile_stack *stack,
                      tecs_dense_stack *dense)
{
    int width = (int)stack->columns * TECS_TILE_CHUNK_SIZE, height = (int)stack->rows * TECS_TILE_CHUNK_SIZE;
    if (larger_int(width, height) > context->device->largest_texture)
        return true;
    if (!tecs_gpu_texture_fit(context->device, &dense->cells, GPU_RGBA32UI, width, height))
        return false;
    tecs_begin_texture_pass(context, &dense->cells);
    if (!tecs_pass_use(context, SHADER_DENSE_COPY, tecs_stack_layers(stack), (tecs_gpu_pipeline){0}))
        return true; // tecs_program_find has reported it
    tecs_bind_stack(view, stack);
    return dense->made = tecs_gpu_draw_quads(context->device, 0, 1);
}

static bool release_copy(tecs_device *device, tecs_dense_stack *dense)
{
    *dense = (tecs_dense_stack){.cells = dense->cells};
    return !dense->cells.id || tecs_gpu_texture_fit(device, &dense->cells, GPU_RGBA32UI, 1, 1);
}

bool tecs_update_dense_stacks(const tecs_pass_context *context, tecs_view *view)
{
    const tecs_tile_stacks *stacks = &view->draw_list.stacks;
    if (context->device->software && stacks->all.count && !ARRAY_COVER(view->dense_stacks, stacks->all.count - 1))
        return false;
    bool ok = true;
    uint64_t cells = 0;
    for (uint32_t i = 0; ok && i < view->dense_stacks.count; i++) {
        tecs_dense_stack *dense = &view->dense_stacks.at[i];
        const tecs_tile_stack *stack = i < stacks->all.count ? &stacks->all.at[i] : NULL;
        cells += stack ? (uint64_t)stack->columns * stack->rows * CELLS : 0;
        if (!stack || cells > MOST_CELLS)
            ok = release_copy(context->device, dense);
        else if (dense->contents != contents_of(view, i))
            *dense = (tecs_dense_stack){.cells = dense->cells, .contents = contents_of(view, i)};
        else if (!dense->made && ++dense->unchanged_frames == SETTLING_FRAMES)
            ok = make_copy(context, view, stack, dense);
    }
    return ok;
}
