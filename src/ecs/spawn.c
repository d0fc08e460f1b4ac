#include "ecs/archetype.h"
#include "ecs/calls.h"
#include "ecs/event.h"
#include "ecs/key.h"
#include "ecs/recipe.h"
#include "ecs/relation.h"
#include "ecs/reload/plug.h"
#include "ecs/slots.h"
#include "ecs/stage.h"

typedef struct spawn_order {
    size_t count; // of entities
    const tecs_value *values;
    size_t value_count;
    bool plain;   // all the values are
    bool derived; // one of them is
} spawn_order;

static const void *value_for(const tecs_value *value, size_t entity)
{
    return value->each && value->data ? (const uint8_t *)value->data + entity * value->type->size : value->data;
}

static bool takes_spawns_now(const tecs_world *world, const tecs_table *archetype, size_t rows)
{
    return !tecs_is_staging(world) && rows <= archetype->capacity - archetype->count && !archetype->noticers.count;
}

static tecs_table *archetype_for(tecs_world *world, spawn_order *order)
{
    // What is derived from other entities goes with those, not with the state that happens to be on top.
    for (size_t i = 0; i < order->value_count; i++)
        order->derived |= (order->values[i].type->flags & TECS_TYPE_DERIVED) != 0;
    tecs_table *archetype = order->derived ? world->empty_table : world->root;
    for (const tecs_value *value = order->values; value < order->values + order->value_count; value++) {
        tecs_component *component = tecs_component_of(world, value->type);
        if (!component || !(archetype = tecs_archetype_with(world, archetype, component)))
            return NULL;
        order->plain &= component->plain && !component->sparse;
    }
    return archetype;
}

// The last one counts.
static const tecs_value *given_value(const spawn_order *order, const tecs_column *column)
{
    for (size_t i = order->value_count; i--;)
        if (order->values[i].type->index == column->type)
            return &order->values[i];
    return NULL;
}

// The first one counts.
static const void *required_value(const tecs_world *world, const spawn_order *order, const tecs_column *column)
{
    for (size_t i = 0; i < order->value_count; i++)
        ARRAY_EACH (required, tecs_component_known(world, order->values[i].type)->required)
            if (required->component == column->component)
                return required->value;
    return NULL;
}

// New rows of a table, and the ids for them: the reused ones, and then fresh ones.
typedef struct new_rows {
    const tecs_world *world;
    const spawn_order *order;
    tecs_table *table;
    uint32_t first;
    const tecs_entity *reused;
    uint32_t reused_count, first_fresh;
} new_rows;

static void place_ids(const new_rows *rows, size_t i, size_t end)
{
    tecs_slot *slots = rows->world->slots.at;
    tecs_entity *ids = tecs_table_ids(rows->table) + rows->first;
    const tecs_entity *reused = rows->reused;
    uint32_t table = rows->table->id, row = rows->first, fresh = rows->first_fresh - rows->reused_count;
#pragma GCC unroll 4
    for (size_t stop = end < rows->reused_count ? end : rows->reused_count; i < stop; i++)
        tecs_slot_place(slots, ids[i] = reused[i], table, row + i);
    for (; i < end; i++)
        tecs_slot_place(slots, ids[i] = (uint32_t)(fresh + i), table, row + i);
}

static bool fill_rows(size_t first, size_t end, void *user)
{
    const new_rows *rows = user;
    const tecs_table *table = rows->table;
    place_ids(rows, first, end);
    for (const tecs_column *column = table->columns; column < table->columns + table->data_count; column++) {
        const tecs_value *source = given_value(rows->order, column);
        const void *value = source ? value_for(source, first) : required_value(rows->world, rows->order, column);
        if (source && source->each && value)
            memcpy(tecs_cell(column, rows->first + first), value, (end - first) * column->size);
        else
            tecs_column_fill(column, rows->first + first, end - first, value ? value : tecs_column_defaults(column));
    }
    return true;
}

static tecs_entity_list *pool_for(tecs_world *world, const spawn_order *order)
{
    return order->derived ? &world->derived_ids : &world->free_ids;
}

static void add_rows(tecs_world *world, const spawn_order *order, tecs_table *table)
{
    tecs_entity_list *pool = pool_for(world, order);
    uint32_t reused = order->count < pool->count ? order->count : pool->count;
    pool->count -= reused;
    new_rows rows = {
        world, order, table, table->count, reused ? pool->at + pool->count : NULL, reused, world->slots.count};
    world->slots.count += order->count - reused;
    tecs_table_extend(table, order->count);
    tecs_parallel(order->count, ROWS_FOR_A_THREAD, fill_rows, &rows);
    for (uint32_t row = rows.first; order->derived && row < table->count; row++)
        world->slots.at[tecs_slot_of(tecs_table_ids(table)[row])].stamp |= SLOT_DERIVED;
}

static bool add_sparse(tecs_world *world, tecs_entity entity, tecs_component *component, const void *value)
{
    return (!component->relationship || tecs_link_allowed(world, component, entity, value)) &&
           tecs_stage_set_alone(world, entity, component, value);
}

// Does for one entity what a copy of bytes does not: text, keys and sparse components.
static bool complete(tecs_world *world, const spawn_order *order, tecs_table *nursery, uint32_t row, size_t nth)
{
    tecs_entity entity = tecs_table_ids(nursery)[row];
    for (const tecs_column *column = nursery->columns; column < nursery->columns + nursery->data_count; column++) {
        void *cell = tecs_cell(column, row);
        if (column->component == world->key && !tecs_key_free_for(world, entity, ((const Key *)cell)->value))
            return false;
        if (!column->component->plain && !tecs_adopt_value(world, entity, column->component, cell))
            return false;
    }
    for (const tecs_value *value = order->values; value < order->values + order->value_count; value++) {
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

// Takes back the rows from `first` on, which needs no memory.
static void undo(tecs_world *world, tecs_table *nursery, uint32_t first)
{
    while (nursery->count > first)
        tecs_stage_abandon(world, tecs_table_ids(nursery)[--nursery->count]);
    if (!first)
        ARRAY_DROP(world->nurseries, nursery);
    tecs_ways_forget(world, nursery);
}

static bool spawn(tecs_world *world, spawn_order *order, tecs_entity *out)
{
    tecs_table *table = archetype_for(world, order);
    if (!table || !order->count)
        return table != NULL;
    if (tecs_replugging(world) && tecs_plug_claim_spawn(world, order->values, order->value_count, order->count, out))
        return true;
    if (!tecs_ids_reserve(world, pool_for(world, order), order->count))
        return false;
    bool observed = world->on_spawn->observers.first, simple = order->plain && !observed;
    if (!(simple && takes_spawns_now(world, table, order->count)) &&
        !(table = tecs_nursery_for(world, table, order->count)))
        return false;
    if (simple && !world->plugging && tecs_is_staging(world) == (table != table->archetype))
        tecs_recipe_learn(world, order->values, order->value_count, table);

    uint32_t first = table->count;
    add_rows(world, order, table);
    for (size_t i = 0; !order->plain && i < order->count; i++) {
        if (!complete(world, order, table, first + i, i)) {
            undo(world, table, first);
            return false;
        }
    }
    const tecs_entity *ids = tecs_table_ids(table) + first;
    if (tecs_in_plugin(world))
        tecs_plug_note_spawn(world, order->values, order->value_count, order->count, ids);
    if (out)
        memcpy(out, ids, order->count * sizeof *ids);

    uint32_t mark = world->calls.count;
    for (size_t i = 0; observed && i < order->count; i++)
        tecs_event_queue(world, 0, world->on_spawn, &(OnSpawn){ids[i]});
    if (observed)
        tecs_calls_drain(world, mark);
    return true;
}

bool tecs_spawn_batch_raw(tecs_world *world, size_t count, tecs_entity *ids, const tecs_value *values,
                          size_t value_count)
{
    bool ok = spawn(world, &(spawn_order){count, values, value_count, .plain = true}, ids);
    tecs_settle(world);
    return ok || tecs_blame(world, "tecs_spawn_batch");
}

tecs_entity tecs_spawn_slowly_(tecs_world *world, const tecs_value *values, size_t count)
{
    tecs_entity entity = 0;
    bool ok = spawn(world, &(spawn_order){1, values, count, .plain = true}, &entity);
    tecs_settle(world);
    return ok ? entity : tecs_blame(world, "tecs_spawn");
}
