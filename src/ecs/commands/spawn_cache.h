// What spawns with one list of types have in common is worked out once, and kept for the next.
#pragma once

#include "ecs/storage/table.h"

typedef tecs_spawn_cache_ tecs_spawn_cache;

// Creates the cache if need be. It is valid until the game's code next runs. Returns NULL after tecs_fail.
tecs_spawn_cache *tecs_spawn_cache_for(tecs_world *world, const tecs_value *values, size_t count);

void tecs_spawn_cache_look_up(tecs_spawn_cache *cache); // the columns of its archetype's `spawn_target`

// Takes the caches away from the inline functions, which check neither the state on top nor the gate.
void tecs_spawn_caches_hide(tecs_world *world);
void tecs_spawn_caches_free(tecs_world *world);
