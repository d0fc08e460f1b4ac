// The shapes of colliders and joints as lines, for the overlay of `tecs dev`.
#pragma once

#include <tecs/collision.h>

typedef void tecs_outline_fn(const tecs_chain *chain, tecs_color color, void *user);

// Draws those in the area. It does nothing in a world without physics.
void tecs_physics_outline(tecs_world *world, tecs_extent area, tecs_outline_fn *draw, void *user);
