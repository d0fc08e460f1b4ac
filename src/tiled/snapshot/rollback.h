// A restore leaves the pieces in place where the snapshot has the very instances that the world has now, with the same
// pieces. Only the tiles in them may differ.
#pragma once

#include "tiled/snapshot/snapshot.h"

bool tecs_rollback_fits(const tecs_saved_map *saved);
bool tecs_rollback_untouched(tecs_maps *maps);             // the game has changed no piece
bool tecs_rollback_refresh(const tecs_map_record *record); // once the snapshot's edits have been applied
