// The state that collision keeps for each world.
#pragma once

#include <tecs/ecs/world.h>

// The world's object of that name, which starts as zeros. NULL after a report.
void *tecs_collision_state(tecs_world *world, const char *name, size_t size, void (*release_state)(void *));
