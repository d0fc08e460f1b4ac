// Decides what is solid in a map, and supplies its boundaries, which all its instances share.
#pragma once

#include "tiled/maps.h"

#include <tecs/collision.h>

bool tecs_solid_unfiltered(const tecs_tiled_map *map, int layer, uint32_t gid);    // by its shapes and `collides`
bool tecs_solids_has_tile(const tecs_map_record *record, int layer, uint32_t gid); // by the filter, if there is one
bool tecs_solids_has_object(const tecs_map_record *record, int layer, const tecs_tiled_object *object);
bool tecs_solids_is_one_way(const tecs_tiled_layer *layer, tecs_tiled_properties own);

tecs_boundaries *tecs_solids_boundaries(tecs_map_record *record); // made when first wanted
void tecs_solids_free(tecs_map_record *record);

// Each tells the boundaries, if there are any yet, what has changed.
bool tecs_solids_edit(tecs_map_record *record, int layer, tecs_tiled_cell cell, uint32_t before);
bool tecs_solids_edit_block(const tecs_map_record *record, int layer, const tecs_cell_block *block);
void tecs_solids_edit_all(tecs_map_record *record); // which tiles the filter finds solid
bool tecs_solids_refilter(tecs_map_record *record); // likewise, or the map has gained or lost its filter
