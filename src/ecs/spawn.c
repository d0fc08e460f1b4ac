#include "ecs/archetype.h"
#include "ecs/calls.h"
#include "ecs/event.h"
#include "ecs/key.h"
#include "ecs/relation.h"
#include "ecs/reload/plug.h"
#include "ecs/slots.h"
#include "ecs/stage.h"

typedef struct spawn_order {
    size_t count; // of entities
    const tecs_value *values;
    size_t value_count;
    bool plain; // all the values are
} spawn_order;

static const void *value_for(const tecs_value *value, size_t entity)
{
    return value->each && value->data ? (const uint8_t *)value->data + entity * value->type->size : value->data;
}

static bool has_room(const tecs_table *table, size_t rows)
{
    return rows <= table->capacity - table->count;
}

static bool takes_spawns_now(const tecs_world *world, const tecs_table *archetype, size_t rows)
{
    return !tecs_is_staging(world) && has_room(archetype, rows) && !archetype->noticers.count;
}

static tecs_table *archetype_for(tecs_world *world, spawn_order *order)
{
    // What is derived from other entities goes with those, not with the state that happens to be on top.
    tecs_table *archetype = world->root;
    for (size_t i = 0; i < order->value_count; i++)
        if (order->values[i].type->flags & TECS_TYPE_DERIVED)
            archetype = world->empty_table;
    for (const tecs_value *value = order->values; value < order->values + order->value_count; value++) {
        tecs_component *component = tecs_component_of(world, value->type);
        if (!component || !(archetype = tecs_archetype_with(world, archetype, component)))
            return NULL;
        order->plain &= component->plain && !component->sparse;
    }
    return archetype;
}

// Gives ids to the new rows. The free ones are taken as a block, in a loop without dependent loads.
static void take_ids(tecs_world *world, tecs_table *table, uint32_t first, uint32_t count)
{
    tecs_entity *ids = tecs_table_ids(table) + first;
    uint32_t reused = count < world->free_ids.count ? count : world->free_ids.count, id = table->id;
    world->free_ids.count -= reused;
    if (reused)
        memcpy(ids, world->free_ids.at + world->free_ids.count, reused * sizeof *ids);
    for (uint32_t i = reused, fresh = world->slots.count; i < count; i++)
        ids[i] = fresh++;
    world->slots.count += count - reused;

    tecs_slot *slots = world->slots.at;
    for (uint32_t i = 0; i < count; i++)
        slots[tecs_slot_of(ids[i])] = (tecs_slot){tecs_stamp_of(ids[i]), id, first + i};
}

// The last of the values for that component, or else the first that one of them requires.
static tecs_value source_for(const tecs_world *world, const spawn_order *order, const tecs_component *component)
{
    for (size_t i = order->value_count; i--;)
        if (tecs_component_known(world, order->values[i].type) == component)
            return order->values[i];
    for (size_t i = 0; i < order->value_count; i++)
        ARRAY_EACH (required, tecs_component_known(world, order->values[i].type)->required)
            if (required->component == component)
                return (tecs_value){.data = required->value};
    return (tecs_value){0};
}

static void fill_columns(const tecs_world *world, const spawn_order *order, tecs_table *table, uint32_t first)
{
    for (tecs_column *column = table->columns; column < table->columns + table->data_count; column++) {
        tecs_value source = source_for(world, order, column->component);
        if (source.each && source.data)
            memcpy(tecs_cell(column, first), source.data, order->count * column->size);
        else
            tecs_column_fill(column, first, order->count, source.data ? source.data : tecs_column_defaults(column));
    }
}

// Does for one entity what a copy of bytes does not: text, keys and sparse components.
static bool complete(tecs_world *world, const spawn_order *order, tecs_table *nursery, uint32_t row, size_t nth)
{
    tecs_entity entity = tecs_table_ids(nursery)[row];
    for (const tecs_column *column = nursery->columns; column < nursery->columns + nursery->data_count; column++) {
        void *cell = tecs_cell(column, row);
        if (column->component == world->key && !tecs_key_free_for(world, entity, ((const Key *)cell)->value))
            return false;
        if (!tecs_adopt_value(world, entity, column->component, cell))
            return false;
    }
    for (const tecs_value *value = order->values; value < order->values + order->value_count; value++) {
        tecs_component *component = tecs_component_known(world, value->type);
        if (component->sparse && !tecs_stage_set(world, entity, component, value_for(value, nth)))
            return false;
        for (uint32_t i = 0; i < component->required.count; i++) {
            tecs_requirement required = component->required.at[i];
            if (required.component->sparse && !tecs_sparse_has(required.component, tecs_slot_of(entity)) &&
                !tecs_stage_set(world, entity, required.component, required.value))
                return false;
        }
    }
    return true;
}

static bool spawn(tecs_world *world, spawn_order order, tecs_entity *out)
{
    tecs_table *table = archetype_for(world, &order);
    if (!table || !order.count)
        return table != NULL;
    if (tecs_replugging(world) && tecs_plug_claim_spawn(world, order.values, order.value_count, order.count, out))
        return true;
    if (!tecs_ids_reserve(world, order.count))
        return false;
    bool observed = world->on_spawn->observers.first;
    if (!(order.plain && !observed && takes_spawns_now(world, table, order.count)) &&
        !(table = tecs_nursery_for(world, table, order.count)))
        return false;

    uint32_t first = table->count;
    tecs_table_extend(table, order.count);
    take_ids(world, table, first, order.count);
    fill_columns(world, &order, table, first);

    const tecs_entity *ids = tecs_table_ids(table) + first;
    for (size_t i = 0; !order.plain && i < order.count; i++) {
        if (!complete(world, &order, table, first + i, i)) {
            for (size_t undone = 0; undone < order.count; undone++)
                tecs_stage_discard(world, ids[undone]);
            return false;
        }
    }
    if (tecs_in_plugin(world))
        tecs_plug_note_spawn(world, order.values, order.value_count, order.count, ids);
    if (out)
        memcpy(out, ids, order.count * sizeof *ids);

    uint32_t mark = world->calls.count;
    for (size_t i = 0; observed && i < order.count; i++)
        tecs_event_queue(world, 0, world->on_spawn, &(OnSpawn){ids[i]});
    tecs_calls_drain(world, mark);
    return true;
}

bool tecs_spawn_batch_raw(tecs_world *world, size_t count, tecs_entity *ids, const tecs_value *values,
                          size_t value_count)
{
    bool ok = spawn(world, (spawn_order){count, values, value_count, true}, ids);
    tecs_settle(world);
    return ok || tecs_blame(world, "tecs_spawn_batch");
}

static tecs_recipe *recipe_for(tecs_world *world, const tecs_value *values, size_t count)
{
    return &world->recipes[(values[0].type->index + values[count - 1].type->index * 9 + count * 21) % RECIPES];
}

static void learn_recipe(tecs_world *world, const tecs_value *values, size_t count)
{
    spawn_order order = {1, values, count, true};
    tecs_table *archetype = count - 1 < RECIPE_VALUES ? archetype_for(world, &order) : NULL;
    if (!archetype || !order.plain || archetype->column_count >= 64)
        return;
    tecs_recipe *recipe = recipe_for(world, values, count);
    recipe->root = world->root;
    recipe->archetype = archetype;
    recipe->unwritten = ((uint64_t)1 << archetype->data_count) - 1;
    recipe->value_count = count;
    for (size_t i = 0; i < count; i++) {
        recipe->values[i].type = values[i].type->index;
        int column = tecs_table_entry(archetype, values[i].type->index)->column;
        recipe->values[i].column_offset = offsetof(tecs_table, columns) + column * sizeof(tecs_column);
        recipe->unwritten &= ~((uint64_t)1 << column);
    }
}

APART static tecs_entity spawn_slowly(tecs_world *world, const tecs_value *values, size_t count)
{
    tecs_entity entity = 0;
    learn_recipe(world, values, count);
    bool ok = spawn(world, (spawn_order){1, values, count, true}, &entity);
    tecs_settle(world);
    return ok ? entity : tecs_blame(world, "tecs_spawn");
}

// The table that has room for the row now, with no one to tell; or NULL.
QUICK tecs_table *ready_table(const tecs_world *world, tecs_table *archetype)
{
    if (!LIKELY(tecs_id_at_hand(world) && !world->on_spawn->observers.first))
        return NULL;
    if (!tecs_is_staging(world))
        return takes_spawns_now(world, archetype, 1) ? archetype : NULL;
    tecs_table *nursery = archetype->nursery;
    return nursery && nursery->count && has_room(nursery, 1) && !world->plugging ? nursery : NULL;
}

APART static void write_defaults(const tecs_table *table, uint32_t row, uint64_t columns)
{
    for (; columns; columns &= columns - 1) {
        const tecs_column *column = &table->columns[__builtin_ctzll(columns)];
        tecs_copy(tecs_cell(column, row), tecs_column_defaults(column), column->size);
    }
}

tecs_entity tecs_spawn_raw(tecs_world *world, const tecs_value *values, size_t value_count)
{
    const tecs_recipe *recipe = value_count ? recipe_for(world, values, value_count) : NULL;
    if (!LIKELY(recipe && recipe->root == world->root && recipe->value_count == value_count))
        return spawn_slowly(world, values, value_count);
    for (size_t i = 0; i < value_count; i++)
        if (!LIKELY(recipe->values[i].type == values[i].type->index && values[i].data))
            return spawn_slowly(world, values, value_count);
    tecs_table *table = ready_table(world, recipe->archetype);
    if (!LIKELY(table))
        return spawn_slowly(world, values, value_count);

    tecs_entity entity = tecs_id_take(world, table->id, table->count);
    uint32_t row = tecs_table_push(table, entity);
    for (size_t i = 0; i < value_count; i++) {
        const tecs_column *column = (const tecs_column *)((const char *)table + recipe->values[i].column_offset);
        tecs_copy(tecs_cell(column, row), values[i].data, column->size);
    }
    if (recipe->unwritten)
        write_defaults(table, row, recipe->unwritten);
    return entity;
}
