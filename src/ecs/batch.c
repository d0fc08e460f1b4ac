// Changing every entity that matches a query: whole archetypes at a time where no one has to be told of each entity.
#include "ecs/archetype.h"
#include "ecs/rows.h"
#include "ecs/slots.h"

// Whether the component can be set or removed for whole archetypes. Looks up their neighbours as it goes.
static bool goes_by_archetype(tecs_query *query, tecs_component *component, bool removing)
{
    tecs_world *world = query->world;
    if (!tecs_is_settled(world) || query->filtered || !component->plain || component->sparse)
        return false;
    for (uint32_t i = 0; i < query->matches.count; i++) {
        tecs_table *from = query->matches.at[i].table;
        if (!from->count || !tecs_table_column(from, component) == removing)
            continue;
        tecs_table *to = tecs_archetype_toggle(world, from, component);
        if (!to || !tecs_archetype_reserve(world, to, 0) || from->noticers.count || to->noticers.count)
            return false;
    }
    tecs_query_sort(query);
    return true;
}

static void write_rows(tecs_table *table, const tecs_component *component, uint32_t row, const void *value)
{
    tecs_column *column = tecs_table_column(table, component);
    tecs_column_fill(column, row, table->count - row, value);
    tecs_touch_rows(column, row, table->count - row, NULL);
}

// Every neighbour is published by now, so the matches stay as they are.
static bool set_archetypes(tecs_query *query, tecs_component *component, const void *value)
{
    tecs_world *world = query->world;
    ARRAY_EACH (match, query->matches)
        if (match->table->count && tecs_table_column(match->table, component))
            write_rows(match->table, component, 0, value);
    ARRAY_EACH (match, query->matches) {
        if (!match->table->count || tecs_table_column(match->table, component))
            continue;
        tecs_table *to = tecs_archetype_toggle(world, match->table, component);
        uint32_t first = to->count;
        if (!tecs_archetype_take_all(world, to, match->table))
            return false;
        write_rows(to, component, first, value);
    }
    return true;
}

// Without a value, it removes.
static bool stage_each(tecs_query *query, const tecs_type *type, const void *value)
{
    tecs_world *world = query->world;
    bool ok = true;
    int scope = tecs_scope_open(world);
    for (tecs_rows rows = tecs_rows_of(query, 0); ok && tecs_rows_step_all(&rows);)
        for (const tecs_entity *entity = rows.entities; ok && entity < rows.entities + rows.count; entity++)
            if (!value)
                tecs_remove_raw(world, *entity, type);
            else if (tecs_slot_find(world, *entity))
                ok = tecs_set_living_(world, *entity, type, value);
    tecs_scope_close(world, scope);
    return ok;
}

bool tecs_set_batch(tecs_query *query, tecs_value value)
{
    tecs_world *world = query->world;
    tecs_component *component = tecs_component_of(world, value.type);
    if (!component)
        return tecs_blame(world, "tecs_set_batch");
    if (value.each)
        return tecs_report(world, "tecs_set_batch: %s must be one value, not TECS_EACH", value.type->name);

    // The value may lie in a row that is about to move.
    void *copy = tecs_arena_alloc(&world->staged, component->size, component->schema->type.alignment);
    if (!copy)
        return tecs_blame(world, "tecs_set_batch");
    memcpy(copy, value.data ? value.data : component->schema->type.defaults, component->size);
    bool by_archetype = goes_by_archetype(query, component, false);
    world->unsettled = true; // the barrier takes the copy back
    if (!by_archetype)
        return stage_each(query, value.type, copy);
    bool ok = set_archetypes(query, component, copy);
    tecs_settle(world);
    return ok || tecs_blame(world, "tecs_set_batch");
}

static bool remove_from_archetypes(tecs_query *query, tecs_component *component)
{
    ARRAY_EACH (match, query->matches)
        if (match->table->count && tecs_table_column(match->table, component) &&
            !tecs_archetype_take_all(query->world, tecs_archetype_toggle(query->world, match->table, component),
                                     match->table))
            return false;
    return true;
}

void tecs_remove_batch_raw(tecs_query *query, const tecs_type *type)
{
    tecs_world *world = query->world;
    tecs_component *component = tecs_component_of(world, type);
    if (component && !goes_by_archetype(query, component, true))
        stage_each(query, type, NULL);
    else if (!component || !remove_from_archetypes(query, component))
        tecs_blame(world, "tecs_remove_batch");
    tecs_settle(world);
}

// It is all tables or none: a flag may outlast its cause, and must not decide in what order ids are freed.
static bool goes_unnoticed(const tecs_query *query)
{
    const tecs_world *world = query->world;
    if (!tecs_is_settled(world) || query->filtered || world->on_despawn->observers.first)
        return false;
    ARRAY_EACH (match, query->matches) {
        const tecs_table *table = match->table;
        int32_t flags = 0;
        for (uint32_t row = 0; row < table->count; row++)
            flags |= world->slots.at[tecs_slot_of(tecs_table_ids(table)[row])].stamp;
        if ((flags & SLOT_FLAGS) || (table->count && table->noticers.count))
            return false;
    }
    return true;
}

void tecs_despawn_batch(tecs_query *query)
{
    tecs_world *world = query->world;
    if (goes_unnoticed(query)) {
        tecs_query_sort(query);
        ARRAY_EACH (match, query->matches) {
            for (uint32_t row = 0; row < match->table->count; row++)
                tecs_id_release(world, tecs_table_ids(match->table)[row]);
            tecs_table_clear(match->table);
        }
        return;
    }
    int scope = tecs_scope_open(world);
    for (tecs_rows rows = tecs_rows_of(query, 0); tecs_rows_step_all(&rows);)
        for (int i = 0; i < rows.count; i++)
            tecs_despawn(world, rows.entities[i]);
    tecs_scope_close(world, scope);
}
