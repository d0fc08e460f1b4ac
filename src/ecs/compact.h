// Giving back memory that no entity uses. No change may be staged meanwhile.
#pragma once

#include "ecs/world.h"

void tecs_compact_now(tecs_world *world);

// For the end of each frame. Now and then it frees archetypes that have been empty for a while.
void tecs_archetypes_sweep(tecs_world *world);
