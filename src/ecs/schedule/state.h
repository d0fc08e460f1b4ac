// The state stack.
#pragma once

#include "ecs/schedule/state_members.h"
#include "ecs/world.h"

typedef struct tecs_game_state {
    tecs_state_options options;
    tecs_component *tag;
    bool created; // the game has created it; until then it is only a name from a snapshot
    tecs_state_members members;
} tecs_game_state;

tecs_game_state *tecs_state_of(tecs_world *world, const char *name); // made if need be; NULL after tecs_fail
void tecs_states_free(tecs_world *world);
void tecs_states_changed(tecs_world *world); // makes spawns get the tag of the one on top

// Whether what is spawned now joins the same push of the same state as that entity. True if the stack is empty.
bool tecs_state_on_top_has(tecs_world *world, tecs_entity entity);

// For a snapshot of format 1, which does not say who paused or disabled an entity: a state that is not on top did.
void tecs_state_claim_tags(tecs_world *world, tecs_game_state *state);
