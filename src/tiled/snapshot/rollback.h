// A restore keeps the layer entities if the snapshot has exactly the instances and entities that the world has now.
// Only their tiles may differ. That makes rollback cheap.
#pragma once

#include "tiled/snapshot/snapshot.h"

bool tecs_rollback_fits(const tecs_saved_map *saved);
bool tecs_rollback_untouched(tecs_maps *maps);             // the game has changed no layer entity
bool tecs_rollback_refresh(const tecs_map_record *record); // once the snapshot's edits have been applied
