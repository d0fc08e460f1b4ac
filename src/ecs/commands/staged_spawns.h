// The rows of spawns that wait for the barrier: first the spare rows of their archetype, then its spawn buffers.
#pragma once

#include "ecs/storage/table.h"

// Whether the archetype has to grow for so many rows, and may do so at once since nothing is being staged.
bool tecs_staged_would_move_rows(const tecs_world *world, const tecs_table *archetype, size_t rows);

// Makes room for so many rows at the `staged_end` of the archetype's `spawn_target`, which it returns. NULL after
// tecs_fail. Unless `may_move_rows`, what does not fit goes to a buffer.
tecs_table *tecs_staged_reserve(tecs_world *world, tecs_table *archetype, size_t rows, bool may_move_rows);

// For the barrier, before and after the pending changes. Those leave a hole, an id of 0, where a spawn goes elsewhere.
void tecs_staged_make_room(tecs_world *world);
void tecs_staged_commit(tecs_world *world, bool may_have_holes);
