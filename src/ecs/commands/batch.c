// Changing every entity that matches a query.
//
// Adding or removing a tag is staged once for each table, which is then `retagged`, and moves whole at the barrier. As
// soon as any single entity is changed too, that is expanded into a pending change for each row.
#include "ecs/commands/pending.h"
#include "ecs/query/rows.h"
#include "ecs/storage/archetype.h"
#include "ecs/storage/slots.h"

void tecs_retagged_expand(tecs_world *world)
{
    ARRAY_EACH (each, world->commands.retagged) {
        tecs_table *table = *each;
        ASSERT(table->count <= world->commands.pending.capacity - world->commands.pending.count);
        for (uint32_t row = 0; row < table->count; row++) {
            tecs_entity entity = tecs_table_ids(table)[row];
            tecs_slot *slot = &world->slots.at[tecs_slot_of(entity)];
            *slot = (tecs_slot){slot->stamp, TABLE_PENDING, world->commands.pending.count};
            world->commands.pending.at[world->commands.pending.count++] =
                (tecs_pending){entity, table, table->retagged, row, 0, NULL};
        }
        table->retagged = NULL;
    }
    world->commands.retagged.count = 0;
}

static bool would_change(const tecs_table *table, const tecs_component *tag, bool adding)
{
    return table->count && !tecs_table_column(table, tag) == adding;
}

// Gives false, having staged nothing, where the entities have to be changed one by one.
static bool retag_tables(tecs_query *query, tecs_component *tag, bool adding)
{
    tecs_world *world = query->world;
    if (tag->size || tag->sparse || tag->required.count || query->filtered || !tecs_gate_is_open(world) ||
        world->commands.pending.count || world->commands.despawned.count || world->commands.retagged.count)
        return false;
    size_t rows = 0;
    tecs_query_sort(query);
    ARRAY_EACH (match, query->matches) {
        if (would_change(match->table, tag, adding) && !tecs_archetype_toggle(world, match->table, tag))
            return false;
        rows += match->table->count;
    }
    if (!ARRAY_RESERVE(world->commands.pending, rows) || !ARRAY_RESERVE(world->commands.retagged, query->matches.count))
        return false;

    ARRAY_EACH (match, query->matches) {
        if (would_change(match->table, tag, adding)) {
            tecs_column_cache_evict(match->table);
            match->table->retagged = tecs_archetype_toggle(world, match->table, tag);
            world->commands.retagged.at[world->commands.retagged.count++] = match->table;
            world->commands.needs_barrier = true;
        }
    }
    return true;
}

// A NULL `value` removes the component.
static bool change_all(tecs_query *query, const tecs_type *type, tecs_component *component, const void *value)
{
    tecs_world *world = query->world;
    int scope = tecs_scope_open(world);
    bool ok = true, done = retag_tables(query, component, value);
    for (tecs_rows rows = tecs_rows_of(query, 0); ok && !done && tecs_rows_step_all(&rows);)
        for (const tecs_entity *entity = rows.entities; ok && entity < rows.entities + rows.count; entity++)
            if (!value)
                tecs_remove_raw(world, *entity, type);
            else if (tecs_slot_find(world, *entity))
                ok = tecs_set_raw(world, *entity, type, value);
    tecs_scope_close(world, scope);
    return ok;
}

bool tecs_set_batch(tecs_query *query, tecs_value value)
{
    if (tecs_refuse_in_parallel(query->world, "tecs_set_batch"))
        return false;
    tecs_world *world = query->world;
    tecs_component *component = tecs_component_of(world, value.type);
    if (!component)
        return tecs_report_error(world, "tecs_set_batch");
    if (value.each)
        return tecs_report(world, "tecs_set_batch: %s must be one value, not TECS_EACH", value.type->name);
    return change_all(query, value.type, component, value.data ? value.data : component->schema->type.defaults);
}

void tecs_remove_batch_raw(tecs_query *query, const tecs_type *type)
{
    if (tecs_refuse_in_parallel(query->world, "tecs_remove_batch"))
        return;
    tecs_component *component = tecs_component_of(query->world, type);
    if (component)
        change_all(query, type, component, NULL);
    else
        tecs_report_error(query->world, "tecs_remove_batch");
}

void tecs_despawn_batch(tecs_query *query)
{
    if (tecs_refuse_in_parallel(query->world, "tecs_despawn_batch"))
        return;
    tecs_world *world = query->world;
    int scope = tecs_scope_open(world);
    for (tecs_rows rows = tecs_rows_of(query, 0); tecs_rows_step_all(&rows);)
        for (int i = 0; i < rows.count; i++)
            tecs_despawn(world, rows.entities[i]);
    tecs_scope_close(world, scope);
}
