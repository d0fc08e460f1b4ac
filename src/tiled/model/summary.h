// A summary is what a snapshot keeps of a map's file: enough to find its layers and tiles again in a later version.
#pragma once

#include "tiled/model/model.h"

// Its map has a size, layers without contents and tilesets without described tiles. Texts point into the bytes.
typedef struct tecs_summary {
    tecs_tiled_map map;
    tecs_arena arena;
} tecs_summary;

bool tecs_summary_write(const tecs_tiled_map *map, tecs_buffer *out);
bool tecs_summary_read(tecs_summary *summary, tecs_span bytes); // it must be freed either way
void tecs_summary_free(tecs_summary *summary);

// Which layer and tileset of one version of a map is which of another.
typedef struct tecs_map_match {
    const tecs_tiled_map *from, *to;
    int *layers, *tilesets; // by index in `from`: the index in `to`, or -1
} tecs_map_match;

bool tecs_match_make(tecs_map_match *match, const tecs_tiled_map *from, const tecs_tiled_map *to); // free it either way
void tecs_match_free(tecs_map_match *match);

int tecs_match_layer(const tecs_map_match *match, int64_t layer);   // -1 if it is gone, or never was
uint32_t tecs_match_gid(const tecs_map_match *match, uint32_t gid); // with the same flips; 0 if the tile is gone
