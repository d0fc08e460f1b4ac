// A map's collision filter. Snapshots cannot hold a function, so they hold its answers.
#pragma once

#include "tiled/model/summary.h"

#include <tecs/tiled.h>

struct tecs_map_record;

typedef struct tecs_tile_filter {
    bool enabled;               // the map has a filter
    tecs_tiled_filter function; // without a function if the answers are from a snapshot
    tecs_index solid;           // the solid tiles, by layer and gid
    tecs_buffer saved;          // those as bytes, if they have been written since they last changed
    uint32_t version;           // of the map, that they are about
} tecs_tile_filter;

bool tecs_filter_set(struct tecs_map_record *record, tecs_tiled_filter filter); // of a .world, for each of its maps
bool tecs_filter_new_world_maps(const struct tecs_map_record *record);          // those that a .world has gained
bool tecs_filter_is_solid(const tecs_tile_filter *filter, int layer, uint32_t gid);
void tecs_filter_free(tecs_tile_filter *filter);

// No bytes stand for no filter.
bool tecs_filter_write(struct tecs_map_record *record, tecs_buffer *out);
bool tecs_filter_check(tecs_span saved);
bool tecs_filter_restore(struct tecs_map_record *record, tecs_span saved, const tecs_tiled_map *summary);
