// A deep check of a world's invariants, for tests and for hunting a fault. It takes time in proportion to the world.
#pragma once

#include <tecs/ecs/world.h>

// Call it after a barrier, while no change is staged. Gives false, after tecs_fail, at the first invariant that does
// not hold. It changes nothing, not even a cache.
bool tecs_world_validate(const tecs_world *world);
