// Handing out, finding and taking back entity ids.
#pragma once

#include "ecs/world.h"

#define GENERATION_STEP ((tecs_entity)1 << 32)

static inline int64_t tecs_stamp_of(tecs_entity entity)
{
    return (int64_t)(entity >> 32 << SLOT_FLAG_BITS);
}

static inline tecs_entity tecs_entity_in(const tecs_world *world, uint32_t slot)
{
    return (tecs_entity)(world->slots.at[slot].stamp >> SLOT_FLAG_BITS) << 32 | slot;
}

// The slot of a living entity that has no flags but `allowed`, or NULL.
static inline tecs_slot *tecs_slot_if(const tecs_world *world, tecs_entity entity, int32_t allowed)
{
    if (tecs_slot_of(entity) >= world->slots.count)
        return NULL;
    tecs_slot *slot = &world->slots.at[tecs_slot_of(entity)];
    return (slot->stamp & ~allowed) == tecs_stamp_of(entity) ? slot : NULL;
}

static inline tecs_slot *tecs_slot_find(const tecs_world *world, tecs_entity entity)
{
    return tecs_living_slot_(world, entity);
}

bool tecs_slots_reserve(tecs_world *world, size_t count); // false after tecs_fail

static inline bool tecs_ids_reserve(tecs_world *world, const tecs_entity_list *pool, size_t count)
{
    if (count <= pool->count)
        return true;
    size_t fresh = count - pool->count;
    if (fresh > MAX_SLOTS - world->slots.count)
        return tecs_fail("a world holds at most %d entities", MAX_SLOTS - 1);
    return tecs_slots_reserve(world, world->slots.count + fresh);
}

static inline void tecs_slot_place(tecs_slot *slots, tecs_entity entity, uint32_t table, uint32_t row)
{
    slots[tecs_slot_of(entity)] = (tecs_slot){(int32_t)tecs_stamp_of(entity), table, row};
}

// Returns 0 if a new id would need more memory.
static inline tecs_entity tecs_id_take(tecs_world *world)
{
    if (LIKELY(world->storage.free_ids.count))
        return world->storage.free_ids.at[--world->storage.free_ids.count];
    return world->slots.count < world->slots.capacity ? world->slots.count++ : 0;
}

// A slot that has used up its generations is retired, so that no id is given out twice. So is a slot that the free
// list has no memory for.
static inline void tecs_id_release(tecs_world *world, tecs_entity entity)
{
    ASSERT(tecs_slot_of(entity) && tecs_slot_of(entity) < world->slots.count);
    tecs_slot *slot = &world->slots.at[tecs_slot_of(entity)];
    tecs_entity_list *pool =
        LIKELY(!(slot->stamp & SLOT_DERIVED)) ? &world->storage.free_ids : &world->storage.derived_ids;
    *slot = (tecs_slot){SLOT_DEAD, TABLE_NONE, 0};
    if (LIKELY(entity >> 32 < world->storage.last_generation))
        (void)ARRAY_PUSH(*pool, entity + GENERATION_STEP);
}

bool tecs_fail_dead(tecs_entity entity); // tecs_fail, for an id that should have been alive
