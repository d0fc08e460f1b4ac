// The systems that every world starts with.
#pragma once

#include "ecs/world.h"

bool tecs_builtin_install(tecs_world *world); // the systems behind TTL and RelativeTransform
