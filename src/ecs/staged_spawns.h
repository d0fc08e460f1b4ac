// The rows of spawns that wait for the barrier: first the spare rows of their archetype, then its spawn buffers.
#pragma once

#include "ecs/table.h"

// Makes room for so many rows at the `staged_end` of the archetype's `spawn_target`, which it returns. NULL after
// tecs_fail.
tecs_table *tecs_staged_reserve(tecs_world *world, tecs_table *archetype, size_t rows);

// For the barrier, before and after the pending changes. Those leave a hole, an id of 0, where a spawn goes elsewhere.
void tecs_staged_make_way(tecs_world *world);
void tecs_staged_commit(tecs_world *world, bool may_have_holes);
