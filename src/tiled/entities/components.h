// The components that draw a chunk, a cell, a tile object or an image layer.
#pragma once

#include "tiled/maps.h"
#include "tiled/model/tile_transform.h"

#include <tecs/gfx.h>

// The transform and the tint that a root entity gives its map.
typedef struct tecs_map_space {
    const tecs_map_record *record;
    Transform2D at;
    Tint tint;
} tecs_map_space;

tecs_map_space tecs_map_space_of(const tecs_map_record *record, tecs_entity root);
Transform2D tecs_map_space_point(const tecs_map_space *space, double x, double y);
Transform2D tecs_map_space_layer_point(const tecs_map_space *space, int layer_index,
                                       tecs_point point); // the layer's offset is added
void tecs_map_space_rotate(const tecs_map_space *space, Transform2D *at, double radians);

// A list of components to spawn or set. `values` point into this struct, so do not copy it.
typedef struct tecs_map_components {
    tecs_value values[20];
    size_t count;

    Transform2D at;
    Tint tint;
    Sprite sprite;
    TileSource source;
    DrawOrder order;
    Parallax parallax;
    Blend blend;
    Repeat repeat;
    Occluder2D occluder;
} tecs_map_components;

void tecs_map_components_add(tecs_map_components *components, tecs_value value);
bool tecs_map_components_apply(const tecs_map_components *components, tecs_world *world, tecs_entity entity);

// Each of these replaces the list. A chunk's list lacks the TileChunk; pass `ordered` if the tiles of its layer may
// overlap.
void tecs_chunk_components(tecs_map_components *components, const tecs_map_space *space, int layer,
                           tecs_tiled_cell corner, bool ordered);
void tecs_cell_components(tecs_map_components *components, const tecs_map_space *space, int layer, tecs_tiled_cell cell,
                          uint32_t gid);
void tecs_object_components(tecs_map_components *components, const tecs_map_space *space, int layer,
                            const tecs_tiled_object *object);
void tecs_image_layer_components(tecs_map_components *components, const tecs_map_space *space, int layer_index);

void tecs_chunk_set_tileset(TileChunk *chunk, const tecs_map_record *record, int tileset_index); // all but its tiles
bool tecs_tile_overhangs(const tecs_tiled_map *map, uint32_t gid); // whether the tile may cover a neighbour
