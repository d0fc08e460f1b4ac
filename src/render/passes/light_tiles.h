// Divides the scene into square tiles, and gives each tile one quad for every few lights that reach it, or a list of
// them all.
#pragma once

#include "render/passes/lights.h"

// Read by light_vertex.glsl.
typedef struct tecs_light_quad {
    uint32_t tile; // y << 16 | x
    uint32_t lights[MANY_LIGHTS];
} tecs_light_quad;

typedef struct tecs_light_tile {
    uint32_t lights;
    uint32_t first, summed, last; // where its quads lie
} tecs_light_tile;

typedef struct tecs_light_overlap {
    uint32_t tile, light;
} tecs_light_overlap;

// The quads lie in this order.
typedef enum tecs_light_group {
    QUADS_FIRST,   // the first of a tile that has several; it replaces the old sum, so that needs no clearing
    QUADS_SUMMED,  // those that are added to that sum
    QUADS_CROWDED, // the last of a tile that has several
    QUADS_MANY,    // each of these three is its tile's only quad, and has room for so many lights
    QUADS_SOME,
    QUADS_FEW,
    QUADS_DARK, // of a tile without lights
    QUAD_GROUPS,
} tecs_light_group;

typedef struct tecs_light_tiles {
    uint32_t per_quad; // the most lights in one quad
    ARRAY(tecs_light_tile) tiles;
    ARRAY(tecs_light_overlap) overlaps;
    ARRAY(tecs_light_quad) quads;
    uint32_t group_ends[QUAD_GROUPS];
    ARRAY(uint32_t) lists; // where the list of each tile begins, and where the last ends; then the lists
} tecs_light_tiles;

// `width` and `height` are the scene's. `per_quad` is SOME_LIGHTS or MANY_LIGHTS.
bool tecs_light_tiles_build(tecs_light_tiles *grid, const tecs_light_list *lights, int width, int height,
                            uint32_t per_quad);
bool tecs_light_tiles_list(tecs_light_tiles *grid, const tecs_light_list *lights, int width,
                           int height); // only `lists`
void tecs_light_tiles_free(tecs_light_tiles *grid);
