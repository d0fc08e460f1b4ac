// Finding entities by their Key. Removing a Key does not update the index, so each lookup checks the entity.
#pragma once

#include "ecs/world.h"

// These give false after tecs_fail. A NULL key belongs to no one.
bool tecs_key_free_for(const tecs_world *world, tecs_entity entity, const char *key);
bool tecs_key_claim(tecs_world *world, tecs_entity entity, const char *key);
