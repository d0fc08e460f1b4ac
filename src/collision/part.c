// Collision as a part of the engine.
#include "ecs/part.h"

#include <tecs/overlap.h>

// Overlaps and moving solids need systems. The rest sets itself up when it is first used.
static bool install(tecs_world *world, const struct tecs_config *config)
{
    (void)config;
    return tecs_overlap_install(world);
}

const tecs_part tecs_part_collision = {.install = install};
