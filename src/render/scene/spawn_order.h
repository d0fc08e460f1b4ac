// The order in which entities were spawned, which settles ties in the drawing order. Ids cannot: their slots are
// reused. The ECS numbers each spawn, and the renderer keeps those numbers in snapshots.
#pragma once

#include "render/drawables/kind.h"

#include <tecs/ecs/embed.h>
#include <tecs/ecs/entity.h>

enum {
    // Entities are numbered below this, and the calls to tecs_draw in a frame from it on. The kind takes the other
    // bits.
    FIRST_IMMEDIATE_ORDER = 1 << (31 - KIND_BITS)
};

bool tecs_spawn_order_install(tecs_world *world);
uint32_t tecs_spawn_order_of(tecs_world *world, tecs_entity entity);
