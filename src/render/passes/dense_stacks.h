// A pixel of a stack (view/tile_stacks.h) reads its place, and then a cell from each chunk there. On a large map all of
// those miss a processor's caches. So on llvmpipe, a stack that stays the same gets a dense copy: a texture with all
// layers of a cell in one texel, in rows that the processor can read ahead. The picture is the same with either.
#pragma once

#include "render/passes/pass.h"

// Counts a frame, and makes the copies that have become worthwhile. It may begin passes, so call it between them.
bool tecs_update_dense_stacks(const tecs_pass_context *context, tecs_view *view);

// Returns the copy of one of the view's stacks, or NULL if it has none that is up to date.
const tecs_gpu_texture *tecs_dense_stack_of(const tecs_view *view, uint32_t index);

// Gives the pipeline's program what stack_cells.glsl reads.
void tecs_bind_stack(const tecs_view *view, const tecs_tile_stack *stack);
