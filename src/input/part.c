// Input as a part of the engine.
#include "ecs/part.h"

#include <tecs/input.h>

static bool install(tecs_world *world, const struct tecs_config *config)
{
    (void)config;
    return tecs_input_install(world);
}

const tecs_part tecs_part_input = {.install = install};
