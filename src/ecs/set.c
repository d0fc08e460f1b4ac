// Setting and removing one entity's components. Each call has quick paths for the common cases, and leaves everything
// else to the stage.
#include "ecs/archetype.h"
#include "ecs/reload/plug.h"
#include "ecs/slots.h"
#include "ecs/sparse.h"
#include "ecs/stage.h"

#include <inttypes.h>

static inline tecs_shortcut *shortcut_for(tecs_world *world, const tecs_type *type, bool adding)
{
    return &world->shortcuts[adding][type->index % SHORTCUTS];
}

// Nothing is loaded by way of the slot, so the processor need not wait for one move to begin the next.
QUICK bool starts_at(const tecs_shortcut *way, const tecs_slot *slot, const tecs_type *type)
{
    return way->type == type->index && way->from && way->from->id == slot->table;
}

QUICK bool is_open(const tecs_world *world, const tecs_shortcut *way)
{
    return !tecs_is_staging(world) && way->to->count < way->to->capacity &&
           !(way->from->noticers.count | way->to->noticers.count);
}

// The other columns of both tables are in the same order, so one pass copies the row and fills its hole. A value that
// is added comes first, since it may be a field of the very row that is about to be overwritten.
QUICK void take(tecs_world *world, const tecs_shortcut *way, tecs_slot *slot, const void *added)
{
    tecs_table *from = way->from, *to = way->to;
    const tecs_column *source = from->columns, *target = to->columns, *odd = way->column;
    size_t row = slot->row, new_row = tecs_table_push(to, tecs_table_ids(from)[row]);
    size_t last = tecs_table_shorten(from, row);
    world->slots.at[tecs_slot_of(tecs_table_ids(from)[row])].row = row;
    slot->table = to->id;
    slot->row = new_row;

    tecs_copy(tecs_cell(odd, added ? new_row : row), added ? added : tecs_cell(odd, last), odd->size);
    for (uint32_t left = (added ? from : to)->data_count; left; left--, source++, target++) {
        if (added && target == odd)
            target++;
        if (!added && source == odd)
            source++;
        size_t size = source->size;
        tecs_shift(target->data + new_row * size, source->data + row * size, source->data + last * size, size);
    }
}

// Makes the shortcut lead from the entity's table, if that is known to differ from another by this type alone.
static bool find_shortcut(tecs_world *world, const tecs_slot *slot, const tecs_type *type, bool adding)
{
    tecs_table *from = world->tables.at[slot->table];
    const tecs_entry *entry = tecs_table_entry(from, type->index);
    tecs_table *to = entry->toggle;
    if (!to || to->column_count != from->column_count + (adding ? 1 : -1) || (adding && !entry->plain))
        return false;
    const tecs_table *wider = adding ? to : from;
    tecs_shortcut *way = shortcut_for(world, type, adding);
    *way = (tecs_shortcut){type->index, from, to, &wider->columns[tecs_table_entry(wider, type->index)->column]};
    return true;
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
    if (!data != !tecs_sparse_has(component, slot))
        tecs_sparse_flip(world, component, slot, data != NULL);
    if (data)
        tecs_copy(tecs_page_cell(page, slot, component->size), data, component->size);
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
    const tecs_component *component = way->column->component;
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

APART __attribute__((nonnull)) static bool add_now(tecs_world *world, const tecs_shortcut *way, tecs_slot *slot,
                                                   const void *data)
{
    take(world, way, slot, data);
    return true;
}

APART static bool set_otherwise(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data)
{
    tecs_slot *slot = &world->slots.at[tecs_slot_of(entity)];
    const tecs_table *table = world->tables.at[slot->table];
    const tecs_entry *entry = tecs_table_entry(table, type->index);
    if (!entry->plain || entry->column < 0 || world->plugging)
        return (find_shortcut(world, slot, type, true) ? tecs_set_raw : set_staged)(world, entity, type, data);
    const tecs_column *column = &table->columns[entry->column];
    tecs_view_add(table, column, TECS_WRITE_VIEW_);
    tecs_mark_(&column->watchers, slot->row);
    tecs_copy(tecs_cell(column, slot->row), data, column->size);
    return true;
}

bool tecs_set_living_(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data)
{
    tecs_slot *slot = &world->slots.at[tecs_slot_of(entity)];
    const tecs_shortcut *way = shortcut_for(world, type, true);
    if (!starts_at(way, slot, type))
        return set_otherwise(world, entity, type, data);
    return is_open(world, way) ? add_now(world, way, slot, data) : take_staged(world, way, entity, data);
}

bool tecs_set_raw(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data)
{
    return (LIKELY(tecs_slot_find(world, entity) && data) ? tecs_set_living_ : set_staged)(world, entity, type, data);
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

APART static void remove_now(tecs_world *world, const tecs_shortcut *way, tecs_slot *slot)
{
    take(world, way, slot, NULL);
}

APART static void remove_otherwise(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    const tecs_slot *slot = &world->slots.at[tecs_slot_of(entity)];
    (find_shortcut(world, slot, type, false) ? tecs_remove_raw : remove_staged)(world, entity, type);
}

void tecs_remove_raw(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    tecs_slot *slot = tecs_slot_find(world, entity);
    const tecs_shortcut *way = shortcut_for(world, type, false);
    if (!slot)
        return;
    if (!starts_at(way, slot, type))
        remove_otherwise(world, entity, type);
    else if (is_open(world, way))
        remove_now(world, way, slot);
    else
        take_staged(world, way, entity, NULL);
}
