// Finding entities by their Key. Nothing is told when a key goes: the index is checked against the entity when read.
#pragma once

#include "ecs/world.h"

// These give false after tecs_fail. A NULL key belongs to no one.
bool tecs_key_free_for(const tecs_world *world, tecs_entity entity, const char *key);
bool tecs_key_claim(tecs_world *world, tecs_entity entity, const char *key);
