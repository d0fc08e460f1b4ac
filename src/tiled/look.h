// The components that make an entity look like some part of a map.
#pragma once

#include "tiled/maps.h"
#include "tiled/model/pose.h"

#include <tecs/gfx.h>

// A map where its root entity puts it.
typedef struct tecs_stage {
    const tecs_map_record *record;
    Transform2D at;
    Tint tint;
} tecs_stage;

tecs_stage tecs_stage_of(const tecs_map_record *record, tecs_entity root);
Transform2D tecs_stage_point(const tecs_stage *stage, double x, double y);
Transform2D tecs_stage_place(const tecs_stage *stage, int layer_index,
                             tecs_tiled_point point); // the layer's offset is added
void tecs_stage_turn(const tecs_stage *stage, Transform2D *at, double radians);

// `values` point into the struct, and to the components that its user adds.
typedef struct tecs_tiled_look {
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
} tecs_tiled_look;

void tecs_look_add(tecs_tiled_look *look, tecs_value value);
bool tecs_look_apply(const tecs_tiled_look *look, tecs_world *world, tecs_entity entity);

// Each starts the look anew. A chunk's lacks the TileChunk; it is `ordered` where tiles of its layer may overlap.
void tecs_look_of_chunk(tecs_tiled_look *look, const tecs_stage *stage, int layer, tecs_tiled_cell corner,
                        bool ordered);
void tecs_look_of_cell(tecs_tiled_look *look, const tecs_stage *stage, int layer, tecs_tiled_cell cell, uint32_t gid);
void tecs_look_of_object(tecs_tiled_look *look, const tecs_stage *stage, int layer, const tecs_tiled_object *object);
void tecs_look_of_image(tecs_tiled_look *look, const tecs_stage *stage, int layer_index);

void tecs_describe_chunk(TileChunk *chunk, const tecs_map_record *record, int tileset_index); // all but its tiles
bool tecs_leaves_cell(const tecs_tiled_map *map, uint32_t gid); // whether the tile may cover a neighbour
