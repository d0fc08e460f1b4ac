// Questions about hitboxes, answered through an index of them.
#pragma once

#include "collision/entity_index.h"
#include "collision/hitbox_grid.h"

bool tecs_hitbox_index_open(entity_index *index, tecs_world *world);     // its items are hitboxes
entity_index *tecs_hitbox_index_of(tecs_world *world, const char *call); // synced; NULL after a report

// Where a moving hitbox first overlaps another.
typedef struct hitbox_hit {
    double fraction; // of the move
    tecs_point normal;
    hitbox other;
} hitbox_hit;

// Calls `visit` for each living hitbox that `box` runs into as it moves by `delta`, whatever its groups, and in no
// particular order. Those that it starts inside do not count. `visit` returns the fraction beyond which none matter.
typedef double hitbox_hit_fn(const hitbox_hit *hit, void *context);
void tecs_hitbox_cast(entity_index *index, const hitbox *box, tecs_point delta, hitbox_hit_fn *visit, void *context);
