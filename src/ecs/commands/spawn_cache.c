// Creating and finding the spawn cache for a list of types.
#include "ecs/commands/spawn_cache.h"

#include "base/memory.h"
#include "ecs/storage/archetype.h"

enum {
    MAX_SPAWN_CACHES = 4096 // a game that gives its values in ever new orders starts afresh after so many
};

void tecs_spawn_caches_hide(tecs_world *world)
{
    memset(world->header.spawn_caches, 0, sizeof world->header.spawn_caches);
}

void tecs_spawn_caches_free(tecs_world *world)
{
    tecs_spawn_caches_hide(world);
    ARRAY_EACH (cache, world->commands.spawn_caches)
        tecs_free(*cache);
    ARRAY_FREE(world->commands.spawn_caches);
    tecs_index_free(&world->commands.spawn_caches_by_types);
}

void tecs_spawn_cache_look_up(tecs_spawn_cache *cache)
{
    const tecs_table *table = cache->archetype->spawn_target;
    for (tecs_spawn_column_ *column = cache->columns; column < cache->columns + cache->column_count; column++) {
        int at = tecs_table_entry(table, column->type)->column;
        column->cells = at < 0 ? NULL : table->columns[at].data;
    }
    cache->layout = cache->archetype->layout;
}

// Fills in all but the columns.
static bool find_archetype(tecs_world *world, tecs_spawn_cache *cache, const tecs_value *values)
{
    // A derived entity lives as long as its source, so it does not get the tag of the state on top.
    for (uint32_t i = 0; i < cache->value_count; i++)
        cache->derived |= (values[i].type->flags & TECS_TYPE_DERIVED) != 0;
    cache->archetype = cache->derived ? world->storage.empty_table : world->storage.root;
    for (uint32_t i = 0; i < cache->value_count; i++) {
        tecs_component *component = tecs_component_of(world, values[i].type);
        if (!component || !(cache->archetype = tecs_archetype_with(world, cache->archetype, component)))
            return false;
        cache->plain &= !component->sparse && !component->schema->has_text && !cache->derived;
        ARRAY_EACH (required, component->required)
            cache->plain &= !required->component->sparse && !required->component->schema->has_text;
    }
    return true;
}

static void add_column(tecs_spawn_cache *cache, const tecs_component *component, const void *fallback)
{
    cache->columns[cache->column_count++] = (tecs_spawn_column_){
        NULL, fallback ? fallback : component->schema->type.defaults, component->index, component->size};
}

static bool has_column(const tecs_spawn_cache *cache, const tecs_component *component)
{
    for (uint32_t i = 0; i < cache->column_count; i++)
        if (cache->columns[i].type == component->index)
            return true;
    return false;
}

// If several values require the same component, the first of them decides its initial value.
static void list_columns(const tecs_world *world, tecs_spawn_cache *cache, const tecs_value *values)
{
    for (uint32_t i = 0; i < cache->value_count; i++)
        add_column(cache, tecs_component_known(world, values[i].type), NULL);
    for (uint32_t i = 0; i < cache->value_count; i++)
        ARRAY_EACH (required, tecs_component_known(world, values[i].type)->required)
            if (required->component->size && tecs_table_column(cache->archetype, required->component) &&
                !has_column(cache, required->component))
                add_column(cache, required->component, required->value);
    tecs_spawn_cache_look_up(cache);
}

static tecs_spawn_cache *create(tecs_world *world, const tecs_value *values, size_t count, uint64_t key)
{
    tecs_spawn_cache head = {.value_count = count, .plain = true, .root = world->storage.root};
    size_t searches = world->stats.slow_moves;
    bool found = find_archetype(world, &head, values);
    world->stats.slow_moves = searches;
    world->stats.slow_spawns++;
    if (!found)
        return NULL;
    if (world->commands.spawn_caches.count == MAX_SPAWN_CACHES)
        tecs_spawn_caches_free(world);

    tecs_spawn_cache *cache = tecs_malloc(sizeof head + (count + head.archetype->data_count) * sizeof *head.columns);
    if (!cache || !ARRAY_RESERVE(world->commands.spawn_caches, (size_t)world->commands.spawn_caches.count + 1) ||
        !tecs_index_add(&world->commands.spawn_caches_by_types, key, world->commands.spawn_caches.count + 1)) {
        tecs_free(cache);
        tecs_out_of_memory(NULL);
        return NULL;
    }
    *cache = head;
    list_columns(world, cache, values);
    return world->commands.spawn_caches.at[world->commands.spawn_caches.count++] = cache;
}

tecs_spawn_cache *tecs_spawn_cache_for(tecs_world *world, const tecs_value *values, size_t count)
{
    uint32_t hash = tecs_hash_types_(values, count);
    uint64_t key = world->storage.root->signature + hash;
    tecs_spawn_cache *cache = NULL;
    for (uint32_t probe = 0, found;
         !cache && (found = tecs_index_next(&world->commands.spawn_caches_by_types, key, &probe));) {
        tecs_spawn_cache *other = world->commands.spawn_caches.at[found - 1];
        if (other->root == world->storage.root && tecs_spawn_cache_fits_(other, values, count))
            cache = other;
    }
    if (!cache)
        cache = create(world, values, count, key);
    if (cache && cache->plain && tecs_gate_is_open(world))
        world->header.spawn_caches[hash % TECS_SPAWN_CACHES_] = cache;
    return cache;
}
