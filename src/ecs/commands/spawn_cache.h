// What spawns with one list of types have in common is worked out once, and kept for the next.
#pragma once

#include "ecs/storage/table.h"

typedef tecs_spawn_cache_ tecs_spawn_cache;

// Made if need be; NULL after tecs_fail. It is good until the game's code next runs.
tecs_spawn_cache *tecs_spawn_cache_for(tecs_world *world, const tecs_value *values, size_t count);

void tecs_spawn_cache_look_up(tecs_spawn_cache *cache); // the columns of its archetype's `spawn_target`

void tecs_spawn_caches_hide(tecs_world *world); // from the inline functions, which know nothing of states
void tecs_spawn_caches_free(tecs_world *world);
