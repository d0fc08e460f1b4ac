// Running a system's rows on all cores. The rows are cut into jobs by their number alone, and what the jobs did is
// applied in their order, so the number of threads makes no difference to the world.
#pragma once

#include "ecs/schedule/system.h"

void tecs_parallel_system_run(tecs_world *world, tecs_system *system);
void tecs_parallel_run_free(struct tecs_parallel_run *run);
