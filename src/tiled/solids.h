// Decides what is solid in a map, and supplies its boundaries, which all its instances share.
#pragma once

#include "tiled/maps.h"

#include <tecs/collision.h>

tecs_boundaries *tecs_solids_boundaries(tecs_map_record *record);           // made when first wanted
bool tecs_solids_filter(tecs_map_record *record, tecs_tiled_filter filter); // of a .world, for each of its maps
bool tecs_solids_edit(tecs_map_record *record, int layer, tecs_tiled_cell cell, uint32_t before);
void tecs_solids_free(tecs_map_record *record);
