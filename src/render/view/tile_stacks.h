// From afar, a map is thousands of chunks of a few pixels each, in several layers. Chunks that lie on one lattice are
// therefore drawn as a stack: one quad, whose pixels look up the chunks at their place.
#pragma once

#include "render/view/draw_order.h"
#include "render/view/projection.h"

enum {
    STACK_DEPTH = 4 // where more chunks lie on one another, the lower ones go into further stacks
};

// Read by stack_cells.glsl: the `grid` of each chunk at one place of the lattice, from the bottom up, and then zeros.
typedef struct tecs_stack_place {
    uint32_t grids[STACK_DEPTH];
} tecs_stack_place;

typedef struct tecs_tile_stack {
    uint32_t first_chunk; // the instance that the lattice is measured from; all have its style
    int left, top;        // in chunks from that one
    uint32_t columns, rows, first_place;
    uint32_t depth; // the most chunks at one place
    bool opaque;    // the lowest chunk of every place is solid
    bool flipped;   // it has a flipped tile
} tecs_tile_stack;

// See passes/dense_stacks.h.
typedef struct tecs_dense_stack {
    tecs_gpu_texture cells;
    uint64_t contents; // a hash of the stack as it was in the latest frame
    uint32_t unchanged_frames;
    bool made; // `cells` has those contents
} tecs_dense_stack;

typedef struct tecs_stacked_chunk {
    uint32_t id;
    int column, row;
    bool solid; // it hides all below it
} tecs_stacked_chunk;

typedef struct tecs_tile_stacks {
    ARRAY(tecs_tile_stack) all;
    ARRAY(tecs_stack_place) places;
    ARRAY(tecs_stacked_chunk) chunks;
    ARRAY(uint32_t) depths; // working memory
    uint64_t hash;          // of the places on the GPU
    tecs_gpu_buffer buffer;
} tecs_tile_stacks;

// The first entry is a distant chunk. Sets `taken` to how many entries from it on could share its stack, and adds their
// stacks from the top down, or none if they are too scattered for that to pay.
bool tecs_stack_chunks(tecs_tile_stacks *stacks, const tecs_draw_order *order, const tecs_scene *scene,
                       const uint64_t *entries, uint32_t count, uint32_t *taken);

// From the stack's cells, counted from its top left, to the pixels that `world` maps to.
tecs_mapping tecs_stack_mapping(const tecs_tile_stack *stack, const tecs_scene *scene, const tecs_mapping *world);

bool tecs_tile_stacks_upload(tecs_tile_stacks *stacks, tecs_device *device, tecs_render_stats *stats);
void tecs_tile_stacks_clear(tecs_tile_stacks *stacks);
void tecs_tile_stacks_free(tecs_tile_stacks *stacks);
