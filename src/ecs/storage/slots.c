// Growing the array of slots, in which each entity's id finds its table and row.
#include "ecs/storage/slots.h"

#include <inttypes.h>

bool tecs_slots_reserve(tecs_world *world, size_t count)
{
    if (count <= world->slots.capacity)
        return true;
    size_t doubled = 2 * (size_t)world->slots.capacity, capacity = count > doubled ? count : doubled;
    capacity = capacity < 4 ? 4 : capacity;
    return ARRAY_COVER(world->storage.spawn_numbers, capacity - 1) && ARRAY_RESERVE(world->slots, capacity);
}

uint32_t *tecs_spawn_numbers(tecs_world *world, size_t *slot_count)
{
    *slot_count = world->slots.count;
    return world->storage.spawn_numbers.at;
}

bool tecs_fail_dead(tecs_entity entity)
{
    return tecs_fail("entity %" PRIu64 " is not alive", entity);
}

bool tecs_alive(const tecs_world *world, tecs_entity entity)
{
    return tecs_slot_find(world, entity) != NULL;
}
