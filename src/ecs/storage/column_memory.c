// Allocating columns, and pooling those that a host's language may still point to.
#include "ecs/storage/column_memory.h"

#include "base/memory.h"

static uint64_t kind_of(const tecs_column *column, uint32_t capacity)
{
    return (uint64_t)column->type << 32 | capacity;
}

void *tecs_column_allocate(tecs_world *world, const tecs_column *column, uint32_t capacity)
{
    uint32_t found = world ? tecs_index_find(&world->storage.column_pool_by_kind, kind_of(column, capacity)) : 0;
    tecs_block_list *pooled = found ? &world->storage.column_pool.at[found - 1] : NULL;
    return pooled && pooled->count ? pooled->at[--pooled->count] : tecs_alloc_aligned((size_t)capacity * column->size);
}

static bool add_to_pool(tecs_world *world, const tecs_column *column)
{
    uint64_t kind = kind_of(column, column->capacity);
    uint32_t found = tecs_index_find(&world->storage.column_pool_by_kind, kind);
    if (!found && ARRAY_PUSH(world->storage.column_pool, (tecs_block_list){0}) &&
        tecs_index_add(&world->storage.column_pool_by_kind, kind, world->storage.column_pool.count))
        found = world->storage.column_pool.count;
    return found && ARRAY_PUSH(world->storage.column_pool.at[found - 1], column->data);
}

void tecs_column_release(tecs_world *world, const tecs_column *column)
{
    if (!column->data || !world || !world->storage.keeps_memory || !add_to_pool(world, column))
        tecs_free(column->data);
}

static void free_blocks(tecs_block_list *list)
{
    ARRAY_EACH (block, *list)
        tecs_free(*block);
    tecs_free(list->at);
    *list = (tecs_block_list){0};
}

void tecs_kept_memory_free(tecs_world *world)
{
    free_blocks(&world->storage.outgrown);
    ARRAY_EACH (list, world->storage.column_pool)
        free_blocks(list);
    ARRAY_FREE(world->storage.column_pool);
    tecs_index_free(&world->storage.column_pool_by_kind);
}

void tecs_keep_memory(tecs_world *world)
{
    world->storage.keeps_memory = true;
}
