// Decides what is solid in a map, and supplies its boundaries, which all its instances share.
#pragma once

#include "tiled/maps.h"

#include <tecs/collision.h>

bool tecs_solid_unfiltered(const tecs_tiled_map *map, int layer, uint32_t gid); // by its shapes and `collides`

tecs_boundaries *tecs_solids_boundaries(tecs_map_record *record); // made when first wanted
void tecs_solids_free(tecs_map_record *record);

// Each tells the boundaries, if there are any yet, what has changed.
bool tecs_solids_edit(tecs_map_record *record, int layer, tecs_tiled_cell cell, uint32_t before);
bool tecs_solids_edit_block(const tecs_map_record *record, int layer, const tecs_cell_block *block);
void tecs_solids_edit_all(const tecs_map_record *record); // which tiles the filter finds solid
bool tecs_solids_refilter(const tecs_map_record *record); // likewise, or the map has gained or lost its filter
