// Noting what a restore will drop or change. Timers and handles have their lines where they are matched.
#pragma once

#include "ecs/snapshot/plan.h"

void tecs_note_losses(tecs_world *world, const tecs_plan *plan); // of a plan that is complete
