// Giving the saved timers of `run_if` back to their systems, in a game that may have gained or lost some since.
#pragma once

#include "ecs/snapshot/format.h"
#include "ecs/world.h"

void tecs_restore_timers(tecs_world *world, tecs_saved *saved); // notes those that find no system
