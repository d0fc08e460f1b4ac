// Keeping a restore's tables, slots and arena for the next restore.
#include "ecs/snapshot/pool.h"

#include "base/memory.h"
#include "ecs/storage/table.h"

enum {
    FRAMES_TO_KEEP = 120,
    MOST_TABLES = 256,
};

// A hot reload may have changed the size of a component since the pooled table was made.
static bool has_same_columns(const tecs_table *pooled, const tecs_table *archetype)
{
    bool same = pooled->signature == archetype->signature && pooled->column_count == archetype->column_count;
    for (uint32_t i = 0; same && i < pooled->column_count; i++)
        same = pooled->columns[i].type == archetype->columns[i].type;
    return same;
}

tecs_table *tecs_pool_take_table(tecs_world *world, const tecs_table *archetype, uint32_t rows)
{
    tecs_restore_pool *pool = &world->snapshot.pool;
    tecs_table *table = NULL;
    for (uint32_t i = 0; !table && i < pool->tables.count; i++) {
        if (has_same_columns(pool->tables.at[i], archetype)) {
            table = pool->tables.at[i];
            pool->tables.at[i] = pool->tables.at[--pool->tables.count];
        }
    }
    if (!table && !(table = tecs_table_create_like(archetype)))
        return NULL;
    table->archetype = NULL; // the archetype may be freed before this table is
    table->world = world;    // it will get columns that a host's language may still point to
    if (tecs_table_reserve(table, rows))
        return table;
    tecs_table_free(table);
    return NULL;
}

void tecs_pool_return_table(tecs_world *world, tecs_table *table)
{
    tecs_restore_pool *pool = &world->snapshot.pool;
    if (table && pool->tables.count < MOST_TABLES && ARRAY_PUSH(pool->tables, table))
        tecs_table_clear(table);
    else
        tecs_table_free(table);
}

tecs_slot *tecs_pool_take_slots(tecs_world *world, uint32_t count, uint32_t *capacity)
{
    tecs_restore_pool *pool = &world->snapshot.pool;
    tecs_slot *slots = pool->slots;
    if (count <= pool->slot_capacity) {
        *capacity = pool->slot_capacity;
        pool->slots = NULL;
        pool->slot_capacity = 0;
        return slots;
    }
    *capacity = count;
    if (!(slots = tecs_malloc(count * sizeof *slots)))
        tecs_out_of_memory(NULL);
    return slots;
}

void tecs_pool_return_slots(tecs_world *world, tecs_slot *slots, uint32_t capacity)
{
    tecs_restore_pool *pool = &world->snapshot.pool;
    if (!slots)
        return;
    tecs_free(pool->slots);
    pool->slots = slots;
    pool->slot_capacity = capacity;
}

tecs_arena tecs_pool_take_arena(tecs_world *world)
{
    tecs_arena arena = world->snapshot.pool.memory;
    world->snapshot.pool.memory = (tecs_arena){0};
    return arena;
}

// Every plan ends here, so this also restarts the pool's countdown.
void tecs_pool_return_arena(tecs_world *world, tecs_arena *arena)
{
    tecs_restore_pool *pool = &world->snapshot.pool;
    tecs_arena_free(&pool->memory);
    tecs_arena_reset(arena);
    pool->memory = *arena;
    pool->frames_left = FRAMES_TO_KEEP;
}

void tecs_restore_pool_age(tecs_world *world)
{
    if (world->snapshot.pool.frames_left && !--world->snapshot.pool.frames_left)
        tecs_restore_pool_free(world);
}

void tecs_restore_pool_free(tecs_world *world)
{
    tecs_restore_pool *pool = &world->snapshot.pool;
    ARRAY_EACH (table, pool->tables)
        tecs_table_free(*table);
    tecs_free(pool->tables.at);
    tecs_free(pool->slots);
    tecs_arena_free(&pool->memory);
    *pool = (tecs_restore_pool){0};
}
