// Setting and removing one entity's components. The common cases are staged here, and the others by pending.c.
#include "ecs/commands/gate.h"
#include "ecs/commands/pending.h"
#include "ecs/storage/archetype.h"
#include "ecs/storage/slots.h"
#include "ecs/storage/sparse.h"

#include <inttypes.h>

// Whether a change to an entity of this table needs no more than the table's own entries.
ALWAYS_INLINE bool is_direct(const tecs_world *world, const tecs_table *table)
{
    return tecs_gate_is_open(world) && !table->retagged;
}

NOINLINE static bool set_any(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data)
{
    tecs_gate_result gate = tecs_gate_pass(world, COMMAND_SET, entity, type, data);
    if (gate != GATE_APPLY)
        return gate == GATE_HANDLED;
    tecs_component *component = tecs_component_of(world, type);
    bool ok = component &&
              (tecs_slot_find(world, entity) ? tecs_pending_set(world, entity, component, data)
                                             : tecs_fail("%s: entity %" PRIu64 " is not alive", type->name, entity));
    if (ok && component->sparse)
        tecs_page_cache_add(world, component, tecs_slot_of(entity));
    tecs_flush_if_needed(world);
    return ok || tecs_report_error(world, "tecs_set");
}

// For an entity without pending changes, whose archetype `to` has just this component more than its own.
NOINLINE static bool add_column(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data,
                                tecs_table *to)
{
    tecs_pending *pending = tecs_pending_of(world, tecs_slot_of(entity));
    if (!pending)
        return tecs_report_error(world, "tecs_set");
    void *cell = type->size ? tecs_staged_cell(world, pending, world->components.by_type.at[type->index]) : NULL;
    bool ok = cell || !type->size;
    if (cell)
        tecs_copy(cell, data, type->size);
    if (ok)
        pending->to = to;
    tecs_flush_if_needed(world);
    return ok || tecs_report_error(world, "tecs_set");
}

bool tecs_set_living_(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data)
{
    const tecs_slot *slot = &world->slots.at[tecs_slot_of(entity)];
    const tecs_table *table = world->storage.tables.at[slot->table];
    const tecs_table_type *entry = tecs_table_entry(table, type->index);
    if (!LIKELY(entry->plain && is_direct(world, table)))
        return set_any(world, entity, type, data);
    if (entry->column < 0)
        return entry->toggle->column_count == table->column_count + 1
                   ? add_column(world, entity, type, data, entry->toggle)
                   : set_any(world, entity, type, data);

    const tecs_column *column = &table->columns[entry->column];
    tecs_column_cache_add(table, column, TECS_WRITE_CACHE_);
    tecs_mark_changed_(&column->trackers, slot->row);
    tecs_copy(tecs_cell(column, slot->row), data, column->size);
    return true;
}

bool tecs_set_raw(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data)
{
    if (!LIKELY(tecs_slot_find(world, entity) && (data || !type->size)))
        return set_any(world, entity, type, data);
    if (type->flags & TECS_TYPE_SPARSE && tecs_sparse_put_(world, entity, type, data ? data : "", type->size))
        return true;
    return tecs_set_living_(world, entity, type, data);
}

NOINLINE static void remove_any(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    if (tecs_gate_pass(world, COMMAND_REMOVE, entity, type, NULL) != GATE_APPLY || !tecs_slot_find(world, entity))
        return;
    tecs_component *component = tecs_component_of(world, type);
    if (!component || !tecs_pending_remove(world, entity, component))
        tecs_report_error(world, "tecs_remove");
    else if (component->sparse)
        tecs_page_cache_add(world, component, tecs_slot_of(entity));
    tecs_flush_if_needed(world);
}

void tecs_remove_raw(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    const tecs_slot *slot = tecs_slot_find(world, entity);
    if (type->flags & TECS_TYPE_SPARSE && tecs_sparse_put_(world, entity, type, NULL, 0))
        return;
    const tecs_table *table = world->storage.tables.at[slot ? slot->table : TABLE_NONE];
    const tecs_table_type *entry = tecs_table_entry(table, type->index);
    tecs_table *to = entry->column >= 0 && is_direct(world, table) ? entry->toggle : NULL;
    tecs_pending *pending = to ? tecs_pending_of(world, tecs_slot_of(entity)) : NULL;
    if (!LIKELY(pending)) {
        remove_any(world, entity, type);
        return;
    }
    pending->to = to;
    tecs_flush_if_needed(world);
}
