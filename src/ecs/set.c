// Setting and removing one entity's components. Each call has quick paths for the common cases, and leaves everything
// else to the stage.
#include "ecs/archetype.h"
#include "ecs/reload/plug.h"
#include "ecs/slots.h"
#include "ecs/sparse.h"
#include "ecs/stage.h"

#include <inttypes.h>

QUICK bool is_open(const tecs_world *world, const tecs_shortcut *way)
{
    return LIKELY(tecs_is_settled(world) && way->to->count < way->capacity);
}

// As tecs_sparse_put_, for a quiet component of a living entity, but also while changes are staged.
static bool put_sparse(tecs_world *world, tecs_entity entity, tecs_component *component, const void *data)
{
    uint32_t slot = tecs_slot_of(entity);
    tecs_page *page = tecs_page_of(component, slot);
    if (!page || world->plugging)
        return false;
    const tecs_type *type = &component->schema->type;
    if (!tecs_is_staging(world)) {
        uint64_t key = type->key_ + slot / PAGE_SLOTS;
        tecs_view_put(world, TECS_PAGE_VIEW_, key, page->presence);
        return tecs_sparse_put_(world, entity, type, data, component->size);
    }
    if (data)
        tecs_copy(tecs_sparse_add(world, component, entity, data), data, component->size);
    else
        tecs_sparse_remove(world, component, slot, false);
    return true;
}

APART static bool set_staged(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data)
{
    if (tecs_plug_drops(world, entity))
        return true;
    tecs_component *component = tecs_component_of(world, type);
    bool alive = tecs_slot_find(world, entity);
    if (alive && component && component->quiet && data && put_sparse(world, entity, component, data))
        return true;
    bool ok = component && (alive ? tecs_stage_set(world, entity, component, data)
                                  : tecs_fail("%s: entity %" PRIu64 " is not alive", type->name, entity));
    tecs_settle(world);
    return ok || tecs_blame(world, "tecs_set");
}

// For a shortcut that is not open.
APART static bool take_staged(tecs_world *world, const tecs_shortcut *way, tecs_entity entity, const void *added)
{
    if (tecs_plug_drops(world, entity))
        return true;
    const tecs_component *component = way->odd->component;
    tecs_pending *pending = tecs_pending_of(world, tecs_slot_of(entity));
    void *cell = pending && added ? tecs_staged_cell(world, pending, component) : NULL;
    bool ok = pending && (cell || !added);
    if (ok)
        pending->to = way->to;
    if (cell)
        tecs_copy(cell, added, component->size);
    tecs_settle(world);
    return ok || tecs_blame(world, added ? "tecs_set" : "tecs_remove");
}

APART static bool set_otherwise(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data)
{
    tecs_slot *slot = &world->slots.at[tecs_slot_of(entity)];
    const tecs_table *table = world->tables.at[slot->table];
    const tecs_entry *entry = tecs_table_entry(table, type->index);
    if (!entry->plain || entry->column < 0 || world->plugging)
        return tecs_shortcut_find(world, slot, type, true) ? tecs_set_raw(world, entity, type, data)
                                                           : set_staged(world, entity, type, data);
    const tecs_column *column = &table->columns[entry->column];
    tecs_view_add(table, column, TECS_WRITE_VIEW_);
    tecs_mark_(&column->watchers, slot->row);
    tecs_copy(tecs_cell(column, slot->row), data, column->size);
    return true;
}

bool tecs_set_living_(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data)
{
    tecs_slot *slot = &world->slots.at[tecs_slot_of(entity)];
    const tecs_shortcut *way = tecs_shortcut_for(world->shortcuts, type, true);
    if (!LIKELY(way->key == type->key_ + slot->table))
        return set_otherwise(world, entity, type, data);
    return is_open(world, way) ? tecs_shortcut_add(world->slots.at, way, slot, data)
                               : take_staged(world, way, entity, data);
}

bool tecs_set_raw(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data)
{
    return LIKELY(tecs_slot_find(world, entity) && data) ? tecs_set_living_(world, entity, type, data)
                                                         : set_staged(world, entity, type, data);
}

APART static void remove_staged(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    if (tecs_plug_drops(world, entity))
        return;
    tecs_component *component = tecs_component_of(world, type);
    if (component && component->quiet && put_sparse(world, entity, component, NULL))
        return;
    if (!component || !tecs_stage_remove(world, entity, component))
        tecs_blame(world, "tecs_remove");
    tecs_settle(world);
}

APART static void remove_otherwise(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    const tecs_slot *slot = &world->slots.at[tecs_slot_of(entity)];
    if (tecs_shortcut_find(world, slot, type, false))
        tecs_remove_raw(world, entity, type);
    else
        remove_staged(world, entity, type);
}

void tecs_remove_raw(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    tecs_slot *slot = tecs_slot_find(world, entity);
    if (!slot)
        return;
    const tecs_shortcut *way = tecs_shortcut_for(world->shortcuts, type, false);
    if (!LIKELY(way->key == type->key_ + slot->table))
        remove_otherwise(world, entity, type);
    else if (is_open(world, way))
        tecs_shortcut_remove(world->slots.at, way, slot);
    else
        take_staged(world, way, entity, NULL);
}
