// A tile need not be drawn if a later chunk has an opaque one in the very same place, as a road or a roof has over the
// ground.
#pragma once

#include "render/view/draw_order.h"

typedef struct tecs_cell_bits {
    uint64_t words[CELLS / 64];
} tecs_cell_bits;

// The chunks that have been met in one place, going from the front to the back.
typedef struct tecs_cover {
    uint32_t first_chunk; // its instance
    tecs_cell_bits solid; // in any of them
} tecs_cover;

typedef struct tecs_covered_tiles {
    ARRAY(tecs_cell_bits) of_chunks; // by a chunk's index in the scene
    ARRAY(tecs_cover) covers;        // working memory, with the index
    tecs_index covers_by_origin;
} tecs_covered_tiles;

bool tecs_find_covered_tiles(tecs_covered_tiles *covered, const tecs_draw_order *order, const tecs_scene *scene);
void tecs_covered_tiles_free(tecs_covered_tiles *covered);

// For the instance of a chunk that the order has as a WHOLE_CHUNK.
static inline const uint64_t *tecs_covered_cells(const tecs_covered_tiles *covered, const tecs_scene *scene,
                                                 uint32_t id)
{
    return covered->of_chunks.at[scene->instances.at[id].chunk].words;
}
