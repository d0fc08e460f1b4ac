// The state stack.
#pragma once

#include "ecs/world.h"

typedef struct tecs_state {
    tecs_state_options options;
    tecs_component *tag;
    bool created; // by the game; until then it is only a name from a snapshot
} tecs_state;

tecs_state *tecs_state_of(tecs_world *world, const char *name); // made if need be; NULL after tecs_fail
void tecs_states_changed(tecs_world *world);                    // makes spawns get the tag of the one on top
