// The memory that a restore leaves over, kept a while for the next one. A game that rolls back restores in every frame,
// and fresh pages would cost it more than the copying does.
#pragma once

#include "base/arena.h"
#include "base/array.h"

#include <tecs/ecs/lookup.h>

typedef struct tecs_restore_pool {
    ARRAY(struct tecs_table *) tables;
    tecs_slot_ *slots;
    uint32_t slot_capacity;
    tecs_arena memory;
    uint32_t frames_left; // until all this is freed
} tecs_restore_pool;

// An empty table with the archetype's columns and room for so many rows. NULL after tecs_fail.
struct tecs_table *tecs_pool_take_table(tecs_world *world, const struct tecs_table *archetype, uint32_t rows);
void tecs_pool_return_table(tecs_world *world, struct tecs_table *table); // which may be NULL

tecs_slot_ *tecs_pool_take_slots(tecs_world *world, uint32_t count, uint32_t *capacity); // NULL after tecs_fail
void tecs_pool_return_slots(tecs_world *world, tecs_slot_ *slots, uint32_t capacity);

tecs_arena tecs_pool_take_arena(tecs_world *world);
void tecs_pool_return_arena(tecs_world *world, tecs_arena *arena);

void tecs_restore_pool_age(tecs_world *world); // once a frame
void tecs_restore_pool_free(tecs_world *world);
