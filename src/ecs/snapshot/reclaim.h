// Bringing derived entities back after a restore, under the ids and in the rows that they had at the save.
#pragma once

#include <tecs/ecs/world.h>

// Must spawn one derived entity, which gets the id at that position.
typedef void tecs_respawn_fn(size_t position, void *user);

// For a snapshot handler's `load`. Calls `respawn` for each of the ids that the snapshot left out, in the order of
// their rows. Like all that a restore brings back, those entities send no OnSpawn. False after tecs_fail.
bool tecs_reclaim_ids(tecs_world *world, const tecs_entity *ids, size_t count, tecs_respawn_fn *respawn, void *user);
