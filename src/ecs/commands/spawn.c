// Spawning. Every spawn writes its row where its spawn cache says. A spawn of plain values needs nothing else, and
// most of it is inline (inline.h).
#include "ecs/commands/callback_queue.h"
#include "ecs/commands/event.h"
#include "ecs/commands/job.h"
#include "ecs/commands/key.h"
#include "ecs/commands/pending.h"
#include "ecs/commands/spawn_cache.h"
#include "ecs/commands/staged_spawns.h"
#include "ecs/reload/hooks.h"
#include "ecs/storage/relation.h"
#include "ecs/storage/slots.h"

// ---- One entity of plain values ----

NOINLINE static tecs_new_row_ write_fallbacks(const tecs_spawn_cache *cache, tecs_new_row_ made)
{
    const tecs_spawn_column_ *column = cache->columns + cache->value_count, *end = cache->columns + cache->column_count;
    for (; column < end; column++)
        tecs_copy(column->cells + (size_t)made.row * column->size, column->fallback, column->size);
    return made;
}

ALWAYS_INLINE tecs_new_row_ add_row(tecs_world *world, const tecs_spawn_cache *cache, tecs_table *table,
                                    tecs_entity entity)
{
    ASSERT(cache->layout == cache->archetype->layout && table == cache->archetype->spawn_target);
    ASSERT(table->staged_end < table->capacity);
    uint32_t row = table->staged_end++;
    tecs_table_ids(table)[row] = entity;
    tecs_slot_place(world->slots.at, entity, table->id, row);
    world->storage.spawn_numbers.at[tecs_slot_of(entity)] = ++world->storage.spawn_numbers.at[0];
    tecs_new_row_ made = {entity, row, world->components.on_spawn->observers.count};
    return LIKELY(cache->column_count == cache->value_count) ? made : write_fallbacks(cache, made);
}

// For the archetype's first spawn since the barrier, and for a spawn that needs more memory.
NOINLINE static tecs_new_row_ make_room_and_add_row(tecs_world *world, tecs_spawn_cache *cache)
{
    if (tecs_staged_would_move_rows(world, cache->archetype, 1))
        return (tecs_new_row_){0}; // the values may point into the rows that would move; `spawn` checks that
    tecs_table *table = tecs_ids_reserve(world, &world->storage.free_ids, 1)
                            ? tecs_staged_reserve(world, cache->archetype, 1, false)
                            : NULL;
    if (!table)
        return (tecs_new_row_){0};
    if (cache->layout != cache->archetype->layout)
        tecs_spawn_cache_look_up(cache);
    tecs_new_row_ made = add_row(world, cache, table, tecs_id_take(world));
    made.unfinished |= !tecs_is_staging(world);
    return made;
}

tecs_new_row_ tecs_spawn_row_(tecs_world *world, tecs_spawn_cache *cache)
{
    ASSERT(cache->plain && cache->root == world->storage.root && tecs_gate_is_open(world));
    tecs_table *table = cache->archetype->spawn_target;
    bool has_room = table->staged_end && table->staged_end < table->capacity;
    tecs_entity entity = LIKELY(has_room && cache->layout == cache->archetype->layout) ? tecs_id_take(world) : 0;
    return LIKELY(entity) ? add_row(world, cache, table, entity) : make_room_and_add_row(world, cache);
}

void tecs_spawn_finish_(tecs_world *world, tecs_entity entity)
{
    tecs_event_send(world, 0, world->components.on_spawn, &(OnSpawn){entity});
    tecs_flush_if_needed(world);
}

// ---- Any number of entities, of any values ----

typedef struct spawn_batch {
    tecs_world *world;
    const tecs_spawn_cache *cache;
    const tecs_value *values;
    tecs_table *table;
    uint32_t first_row, count;
} spawn_batch;

static const void *value_for(const tecs_value *value, size_t nth)
{
    return value->each && value->data ? (const uint8_t *)value->data + nth * value->type->size : value->data;
}

// The ids that are reused come first, and then fresh ones.
static void take_ids(const spawn_batch *new_rows, tecs_entity_list *pool)
{
    tecs_world *world = new_rows->world;
    uint32_t count = new_rows->count, reused = count < pool->count ? count : pool->count;
    tecs_entity *ids = tecs_table_ids(new_rows->table) + new_rows->first_row;
    pool->count -= reused;
    if (reused)
        memcpy(ids, pool->at + pool->count, reused * sizeof *ids);
    for (uint32_t i = reused, fresh = world->slots.count; i < count; i++)
        ids[i] = fresh++;
    world->slots.count += count - reused;
}

static void place_ids(const spawn_batch *new_rows)
{
    tecs_world *world = new_rows->world;
    tecs_slot *slots = world->slots.at;
    const tecs_entity *ids = tecs_table_ids(new_rows->table);
    uint32_t *numbers = world->storage.spawn_numbers.at, number = numbers[0], table = new_rows->table->id;
    int32_t flags = new_rows->cache->derived ? SLOT_DERIVED : 0;
    for (uint32_t row = new_rows->first_row, end = row + new_rows->count; row < end; row++) {
        tecs_entity entity = ids[row];
        slots[tecs_slot_of(entity)] = (tecs_slot){(int32_t)tecs_stamp_of(entity) | flags, table, row};
        numbers[tecs_slot_of(entity)] = ++number;
    }
    numbers[0] = number;
}

// If a type is given twice, the last value counts.
static void write_columns(const spawn_batch *new_rows)
{
    const tecs_spawn_cache *cache = new_rows->cache;
    for (uint32_t i = 0; i < cache->column_count; i++) {
        const tecs_spawn_column_ *column = &cache->columns[i];
        const tecs_value *value = i < cache->value_count && new_rows->values[i].data ? &new_rows->values[i] : NULL;
        if (!column->cells)
            continue;
        uint8_t *cells = column->cells + (size_t)new_rows->first_row * column->size;
        if (value && value->each)
            memcpy(cells, value->data, (size_t)new_rows->count * column->size);
        else
            tecs_cells_fill(cells, column->size, new_rows->count, value ? value->data : column->fallback);
    }
}

static bool add_sparse(tecs_world *world, tecs_entity entity, tecs_component *component, const void *value)
{
    return (!component->relationship || tecs_link_allowed(world, component, entity, value)) &&
           tecs_pending_set_alone(world, entity, component, value);
}

// Does for one entity what copying bytes cannot: it adopts strings, claims its Key, and adds sparse components.
static bool finish_entity(const spawn_batch *new_rows, uint32_t nth)
{
    tecs_world *world = new_rows->world;
    const tecs_table *table = new_rows->table;
    tecs_entity entity = tecs_table_ids(table)[new_rows->first_row + nth];
    for (const tecs_column *column = table->columns; column < table->columns + table->data_count; column++) {
        if (column->component->plain)
            continue;
        void *cell = tecs_cell(column, new_rows->first_row + nth);
        if (column->component == world->components.key && !tecs_key_free_for(world, entity, ((const Key *)cell)->value))
            return false;
        if (!tecs_adopt_value(world, entity, column->component, cell))
            return false;
    }
    for (const tecs_value *value = new_rows->values; value < new_rows->values + new_rows->cache->value_count; value++) {
        tecs_component *component = tecs_component_known(world, value->type);
        if (component->sparse && !add_sparse(world, entity, component, value_for(value, nth)))
            return false;
        ARRAY_EACH (required, component->required)
            if (required->component->sparse && !tecs_sparse_has(required->component, tecs_slot_of(entity)) &&
                !add_sparse(world, entity, required->component, required->value))
                return false;
    }
    return true;
}

// Takes the rows back, which needs no memory.
static void cancel_rows(const spawn_batch *new_rows)
{
    tecs_table *table = new_rows->table;
    for (; table->staged_end > new_rows->first_row; table->staged_end--)
        tecs_pending_cancel_spawn(new_rows->world, tecs_table_ids(table)[table->staged_end - 1]);
    new_rows->world->storage.spawn_numbers.at[0] -= new_rows->count;
}

// Staged rows stay where they are, so `ids` is valid while the observers run.
static void send_on_spawn(tecs_world *world, const tecs_entity *ids, size_t count)
{
    uint32_t mark = world->calls.count;
    for (size_t i = 0; i < count; i++)
        tecs_event_queue(world, 0, world->components.on_spawn, &(OnSpawn){ids[i]});
    tecs_calls_drain(world, mark);
}

static bool spawn_in_job(size_t count, const tecs_value *values, size_t value_count, tecs_entity *out)
{
    for (size_t i = 0; i < count; i++) {
        tecs_entity entity = tecs_job_spawn(values, value_count, i);
        if (!entity)
            return false;
        if (out)
            out[i] = entity;
    }
    return true;
}

// A spawn may copy its values from entities of its own archetype.
static bool values_point_into(const tecs_table *table, const tecs_value *values, size_t value_count)
{
    for (const tecs_column *column = table->columns; column < table->columns + table->data_count; column++)
        for (size_t i = 0; i < value_count; i++)
            if ((uintptr_t)values[i].data - (uintptr_t)column->data < (size_t)table->count * column->size)
                return true;
    return false;
}

static bool spawn(tecs_world *world, size_t count, const tecs_value *values, size_t value_count, tecs_entity *out)
{
    if (world->in_parallel)
        return spawn_in_job(count, values, value_count, out);
    tecs_spawn_cache *cache = tecs_spawn_cache_for(world, values, value_count);
    if (!cache || !count)
        return cache != NULL;
    if (tecs_in_plugin(world) && tecs_reload_reuse_spawn(world, values, value_count, count, out))
        return true;
    tecs_entity_list *pool = cache->derived ? &world->storage.derived_ids : &world->storage.free_ids;
    bool grows = tecs_staged_would_move_rows(world, cache->archetype, count) &&
                 !values_point_into(cache->archetype, values, value_count);
    tecs_table *table =
        tecs_ids_reserve(world, pool, count) ? tecs_staged_reserve(world, cache->archetype, count, grows) : NULL;
    if (!table)
        return false;
    if (cache->layout != cache->archetype->layout)
        tecs_spawn_cache_look_up(cache);

    ASSERT(count <= table->capacity - table->staged_end);
    spawn_batch new_rows = {world, cache, values, table, table->staged_end, count};
    table->staged_end += count;
    take_ids(&new_rows, pool);
    place_ids(&new_rows);
    write_columns(&new_rows);
    for (uint32_t i = 0; !cache->plain && i < count; i++) {
        if (!finish_entity(&new_rows, i)) {
            cancel_rows(&new_rows);
            return false;
        }
    }

    const tecs_entity *ids = tecs_table_ids(table) + new_rows.first_row;
    if (tecs_in_plugin(world))
        tecs_reload_record_spawn(world, values, value_count, count, ids);
    if (out)
        memcpy(out, ids, count * sizeof *ids);
    if (world->components.on_spawn->observers.first)
        send_on_spawn(world, ids, count);
    return true;
}

bool tecs_spawn_batch_raw(tecs_world *world, size_t count, tecs_entity *ids, const tecs_value *values,
                          size_t value_count)
{
    bool ok = spawn(world, count, values, value_count, ids);
    tecs_flush_if_needed(world);
    return ok || tecs_report_error(world, "tecs_spawn_batch");
}

NOINLINE static tecs_entity spawn_any(tecs_world *world, const tecs_value *values, size_t value_count)
{
    tecs_entity entity = 0;
    bool ok = spawn(world, 1, values, value_count, &entity);
    tecs_flush_if_needed(world);
    return ok ? entity : tecs_report_error(world, "tecs_spawn");
}

tecs_entity tecs_spawn_raw(tecs_world *world, const tecs_value *values, size_t value_count)
{
    tecs_spawn_cache *cache = world->header.spawn_caches[tecs_hash_types_(values, value_count) % TECS_SPAWN_CACHES_];
    tecs_new_row_ made = {0};
    if (!LIKELY(tecs_spawn_cache_fits_(cache, values, value_count) && (made = tecs_spawn_row_(world, cache)).entity))
        return spawn_any(world, values, value_count);
    for (size_t i = 0; i < value_count; i++) {
        const tecs_spawn_column_ *column = &cache->columns[i];
        tecs_copy(column->cells + (size_t)made.row * column->size, values[i].data ? values[i].data : column->fallback,
                  column->size);
    }
    if (made.unfinished)
        tecs_spawn_finish_(world, made.entity);
    return made.entity;
}
