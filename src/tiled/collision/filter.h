// A map's collision filter: the game's function that says which tiles are solid. It is asked once about each tile on
// each layer. Snapshots cannot hold a function, so they hold its answers.
#pragma once

#include "tiled/model/summary.h"

#include <tecs/tiled.h>

struct tecs_map_record;

typedef struct tecs_tile_filter {
    bool enabled;               // the map has a filter
    tecs_tiled_filter function; // empty if the answers came from a snapshot
    tecs_index solid;           // the solid tiles, by layer and gid
    tecs_buffer saved;          // `solid` as it was last saved; emptied when that changes
    uint32_t version;           // of the map, when the filter was asked
} tecs_tile_filter;

bool tecs_filter_set(struct tecs_map_record *record, tecs_tiled_filter filter); // of a .world, for each of its maps

// Passes the filter on to maps that a .world has gained.
bool tecs_filter_new_world_maps(const struct tecs_map_record *record);

bool tecs_filter_is_solid(const tecs_tile_filter *filter, int layer, uint32_t gid);
void tecs_filter_free(tecs_tile_filter *filter);

// A map without a filter writes no bytes.
bool tecs_filter_write(struct tecs_map_record *record, tecs_buffer *out);
bool tecs_filter_check(tecs_span saved);
bool tecs_filter_restore(struct tecs_map_record *record, tecs_span saved, const tecs_tiled_map *summary);
