// Respawning derived entities under their old ids after a restore.
// A snapshot puts the ids of the derived entities at the end of their pool, row by row and one generation on.
#include "ecs/snapshot/reclaim.h"

#include "base/memory.h"
#include "ecs/storage/slots.h"

// The row of a dead slot is unused, so it can hold a position among the wanted ids, plus one.
static void note_positions(tecs_world *world, const tecs_entity *ids, size_t count, bool noted)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = tecs_slot_of(ids[i]);
        if (slot < world->slots.count && world->slots.at[slot].stamp & SLOT_DEAD)
            world->slots.at[slot].row = noted ? (uint32_t)i + 1 : 0;
    }
}

// Returns how many of the ids were in the pool, and writes their positions in its order.
static size_t take_from_pool(tecs_world *world, const tecs_entity *ids, size_t count, uint32_t *positions)
{
    tecs_entity_list *pool = &world->storage.derived_ids;
    size_t taken = 0;
    uint32_t kept = 0;
    note_positions(world, ids, count, true);
    ARRAY_EACH (id, *pool) {
        uint32_t number = world->slots.at[tecs_slot_of(*id)].row;
        if (number && *id >= GENERATION_STEP && ids[number - 1] == *id - GENERATION_STEP)
            positions[taken++] = number - 1;
        else
            pool->at[kept++] = *id;
    }
    pool->count = kept;
    note_positions(world, ids, count, false);
    return taken;
}

bool tecs_reclaim_ids(tecs_world *world, const tecs_entity *ids, size_t count, tecs_respawn_fn *respawn, void *user)
{
    if (!count)
        return true;
    uint32_t *positions = tecs_malloc(count * sizeof *positions);
    if (!positions)
        return tecs_out_of_memory(NULL);
    size_t taken = take_from_pool(world, ids, count, positions);

    tecs_observer_list observers = world->components.on_spawn->observers;
    world->components.on_spawn->observers = (tecs_observer_list){0};
    tecs_entity_list *pool = &world->storage.derived_ids;
    for (size_t i = 0; i < taken; i++) {
        uint32_t top = pool->count++;
        pool->at[top] = ids[positions[i]];
        uint32_t slot = tecs_slot_of(pool->at[top]), number = world->storage.spawn_numbers.at[slot];
        uint32_t latest = world->storage.spawn_numbers.at[0];
        respawn(positions[i], user);
        world->storage.spawn_numbers.at[slot] = number; // it keeps its place in the order of spawns
        world->storage.spawn_numbers.at[0] = latest;
        if (pool->count > top) // the spawn has failed
            pool->at[top] += GENERATION_STEP;
    }
    world->components.on_spawn->observers = observers;
    tecs_free(positions);
    return true;
}
