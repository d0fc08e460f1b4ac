// The images that a map uses, and the current frame of each of its animated tiles.
#pragma once

#include "assets/registry.h"
#include "tiled/model/model.h"

#include <tecs/gfx/drawable.h>

typedef struct tecs_tile_animation {
    const tecs_tiled_tileset *tileset;
    const tecs_tiled_tile *tile;
    double period; // seconds; infinite if a frame without a duration stops it
    int frame;
    Sprite sprite; // of that frame
} tecs_tile_animation;

typedef struct tecs_map_images {
    tecs_asset_uses uses;           // keeps its images loaded
    ARRAY(tecs_image) atlases;      // by tileset
    ARRAY(tecs_image) layer_images; // by layer
    tecs_index collection_images;   // from the tileset and id of a collection's tile to its image's id
    ARRAY(tecs_tile_animation) animations;
    tecs_index animated; // from a gid to its animation, plus one
} tecs_map_images;

// Reports a failure. Call tecs_map_images_free whether or not this succeeds.
bool tecs_map_images_load(tecs_map_images *images, tecs_world *world, const tecs_tiled_map *map);
void tecs_map_images_free(tecs_map_images *images);

// Tells the renderer which tiles of each atlas cast shadows.
bool tecs_map_images_set_occluders(const tecs_map_images *images, tecs_world *world, const tecs_tiled_map *map);

// Returns whether any frame changed.
bool tecs_map_images_advance(tecs_map_images *images, const tecs_tiled_map *map, double time);

// The picture that a tile shows now, without flips. The tile must exist.
Sprite tecs_map_images_sprite(const tecs_map_images *images, const tecs_tiled_map *map, uint32_t gid);
