// The order in which entities were spawned, which settles ties in the drawing order. Ids cannot: their slots are
// reused. The ECS numbers each spawn, and the renderer keeps those numbers in snapshots.
#pragma once

#include <tecs/ecs/embed.h>
#include <tecs/ecs/entity.h>

enum {
    FIRST_IMMEDIATE_ORDER = 1 << 28 // of the first call of tecs_draw in a frame; entities rank below it
};

bool tecs_spawn_order_install(tecs_world *world);
uint32_t tecs_spawn_order_of(tecs_world *world, tecs_entity entity);
