// Replacing a world's entities by those of a plan, at the barrier. All that can fail comes first.
#pragma once

#include "ecs/snapshot/plan.h"

// Takes the blocks out of the caller's bytes, for a plan that has to wait for the barrier. False after tecs_fail.
bool tecs_refill_detach(tecs_world *world, tecs_plan *plan);

bool tecs_refill_reserve(tecs_world *world, tecs_plan *plan); // false after tecs_fail, with the world as it was
void tecs_refill(tecs_world *world, tecs_plan *plan);         // leaves the sparse components staged
