// Predicting the order of rows after the barrier, by doing to lists of ids what barrier.c does to the tables.
#include "ecs/snapshot/forecast.h"

#include "base/memory.h"
#include "ecs/commands/pending.h"

// NULL after tecs_fail.
static tecs_entity_list *rows_of(tecs_forecast *forecast, const tecs_table *archetype)
{
    tecs_row_order *order = &forecast->orders[archetype->id];
    if (!order->disturbed && archetype->count) {
        if (!ARRAY_RESERVE(order->entities, archetype->count))
            return NULL;
        memcpy(order->entities.at, tecs_table_ids(archetype), archetype->count * sizeof(tecs_entity));
        order->entities.count = archetype->count;
    }
    order->disturbed = true;
    return &order->entities;
}

// `moved_to` has, by slot, one more than the row of each entity that has filled another's.
static bool apply_change(tecs_forecast *forecast, const tecs_pending *pending, uint32_t *moved_to)
{
    tecs_entity_list *from = rows_of(forecast, pending->from->archetype);
    if (!from || pending->to == pending->from->archetype)
        return from;
    if (!tecs_row_is_staged(pending->from, pending->row)) {
        uint32_t moved = moved_to[tecs_slot_of(pending->entity)], row = moved ? moved - 1 : pending->row;
        from->at[row] = from->at[--from->count];
        moved_to[tecs_slot_of(from->at[row])] = row + 1;
    }
    if (!pending->to)
        return true;
    tecs_entity_list *to = rows_of(forecast, pending->to);
    return to && ARRAY_PUSH(*to, pending->entity);
}

static bool add_spawns(const tecs_world *world, const tecs_table *archetype, tecs_entity_list *rows)
{
    for (const tecs_table *table = archetype; table; table = table->next_buffer) {
        for (uint32_t row = table->staged_first; row < table->staged_end; row++) {
            tecs_entity entity = tecs_table_ids(table)[row];
            const tecs_slot *slot = tecs_slot_find(world, entity);
            if (slot && tecs_archetype_by_id(world, slot) == archetype && !ARRAY_PUSH(*rows, entity))
                return false;
        }
    }
    return true;
}

bool tecs_forecast_make(tecs_forecast *forecast, const tecs_world *world)
{
    *forecast = (tecs_forecast){0};
    if (!world->commands.pending.count && !world->commands.despawned.count)
        return true;
    uint32_t *moved_to = tecs_calloc(world->slots.count, sizeof *moved_to);
    forecast->orders = tecs_calloc(world->storage.tables.count, sizeof *forecast->orders);
    forecast->count = forecast->orders ? world->storage.tables.count : 0;
    bool ok = (moved_to && forecast->orders) || tecs_out_of_memory(NULL);
    for (tecs_change_iterator iterator = {0}; ok && tecs_next_change(world, &iterator);)
        ok = apply_change(forecast, &iterator.change, moved_to);
    for (uint32_t i = 0; ok && i < world->commands.spawning.count; i++) {
        const tecs_table *archetype = world->commands.spawning.at[i];
        tecs_row_order *order = &forecast->orders[archetype->id];
        ok = !order->disturbed || add_spawns(world, archetype, &order->entities);
    }
    tecs_free(moved_to);
    return ok;
}

void tecs_forecast_free(tecs_forecast *forecast)
{
    for (uint32_t i = 0; i < forecast->count; i++)
        tecs_free(forecast->orders[i].entities.at);
    tecs_free(forecast->orders);
}
