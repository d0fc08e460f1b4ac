// Finding one entity's components, where the inline lookup could not.
#include "ecs/commands/job.h"
#include "ecs/commands/pending.h"
#include "ecs/storage/slots.h"
#include "ecs/storage/sparse.h"

NOINLINE static void *get_elsewhere(tecs_world *world, const tecs_slot *slot, const tecs_type *type)
{
    const tecs_component *component = tecs_component_to_read(world, type, "tecs_get");
    if (component && component->sparse)
        tecs_page_cache_add(world, component, slot - world->slots.at);
    return component ? tecs_value_of(world, slot, component) : NULL;
}

const void *tecs_get_raw(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    const tecs_slot *slot = tecs_slot_find(world, entity);
    if (!slot)
        return NULL;
    const tecs_table *table = world->storage.tables.at[slot->table];
    int at = tecs_table_entry(table, type->index)->column;
    if (table->retagged || slot->table == TABLE_PENDING)
        return get_elsewhere(world, slot, type);
    if (at < 0) {
        const tecs_component *known = tecs_component_known(world, type);
        return known && !known->sparse ? NULL : get_elsewhere(world, slot, type);
    }
    tecs_column_cache_add(table, &table->columns[at], TECS_READ_CACHE_);
    return tecs_cell(&table->columns[at], slot->row);
}

NOINLINE static void *get_mut_elsewhere(tecs_world *world, const tecs_slot *slot, const tecs_type *type)
{
    void *value = get_elsewhere(world, slot, type);
    const tecs_component *component = tecs_component_known(world, type);
    if (value && component == world->components.key) {
        tecs_report(world, "tecs_get_mut: a Key is changed by tecs_set alone");
        return NULL;
    }
    if (value)
        tecs_record_write(world, slot - world->slots.at, component);
    return value;
}

void *tecs_get_mut_raw(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    const tecs_slot *slot = tecs_slot_find(world, entity);
    if (!slot)
        return NULL;
    if (world->in_parallel)
        return tecs_job_get_mut(entity, type);
    const tecs_table *table = world->storage.tables.at[slot->table];
    const tecs_table_type *entry = tecs_table_entry(table, type->index);
    if (!LIKELY(entry->column >= 0 && entry->plain && !table->retagged))
        return get_mut_elsewhere(world, slot, type);
    const tecs_column *column = &table->columns[entry->column];
    tecs_column_cache_add(table, column, TECS_WRITE_CACHE_);
    tecs_mark_changed_(&column->trackers, slot->row);
    return tecs_cell(column, slot->row);
}

size_t tecs_types_of(tecs_world *world, tecs_entity entity, const tecs_type **types, size_t capacity)
{
    const tecs_slot *slot = tecs_slot_find(world, entity);
    if (!slot)
        return 0;
    size_t count = 0;
    const tecs_table *archetype = tecs_archetype_by_id(world, slot);
    for (; count < archetype->column_count; count++)
        if (count < capacity)
            types[count] = &archetype->columns[count].component->schema->type;
    ARRAY_EACH (sparse, world->components.sparse)
        if (tecs_sparse_has(*sparse, tecs_slot_of(entity)) && count++ < capacity)
            types[count - 1] = &(*sparse)->schema->type;
    return count;
}
