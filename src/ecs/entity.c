// Reading, setting and removing one entity's components. Each call has a quick path for the common case, and leaves
// everything else to the stage.
#include "ecs/archetype.h"
#include "ecs/reload/plug.h"
#include "ecs/slots.h"
#include "ecs/sparse.h"
#include "ecs/stage.h"

#include <inttypes.h>

bool tecs_fail_dead(tecs_entity entity)
{
    return tecs_fail("entity %" PRIu64 " is not alive", entity);
}

bool tecs_alive(const tecs_world *world, tecs_entity entity)
{
    return tecs_slot_find(world, entity) != NULL;
}

// ---- Reading ----

RARE static void *get_elsewhere(tecs_world *world, const tecs_slot *slot, const tecs_type *type)
{
    const tecs_component *component = tecs_component_of(world, type);
    if (!component)
        tecs_blame(world, "tecs_get");
    return component ? tecs_value_of(world, slot, component) : NULL;
}

const void *tecs_get_raw(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    const tecs_slot *slot = tecs_slot_find(world, entity);
    if (!slot)
        return NULL;
    const tecs_table *table = world->tables.at[slot->table];
    int at = tecs_table_entry(table, type->index)->column;
    if (at < 0)
        return get_elsewhere(world, slot, type);
    tecs_view_add(table, &table->columns[at], false);
    return tecs_cell(&table->columns[at], slot->row);
}

RARE static void *get_mut_elsewhere(tecs_world *world, const tecs_slot *slot, const tecs_type *type)
{
    void *value = get_elsewhere(world, slot, type);
    const tecs_component *component = tecs_component_known(world, type);
    if (value && component == world->key) {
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
    const tecs_table *table = world->tables.at[slot->table];
    const tecs_entry *entry = tecs_table_entry(table, type->index);
    if (!LIKELY(entry->column >= 0 && entry->plain))
        return get_mut_elsewhere(world, slot, type);
    const tecs_column *column = &table->columns[entry->column];
    if (!column->watchers.count)
        tecs_view_add(table, column, true);
    tecs_touch(column, slot->row);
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
    ARRAY_EACH (sparse, world->sparse)
        if (tecs_sparse_has(*sparse, tecs_slot_of(entity)) && count++ < capacity)
            types[count - 1] = &(*sparse)->schema->type;
    return count;
}

// ---- Changing ----

enum { SMALL_VALUE = 256 };

static inline bool can_move_now(const tecs_world *world, const tecs_table *from, const tecs_table *to)
{
    return to && !tecs_is_staging(world) && to->count < to->capacity && !from->noticers.count && !to->noticers.count;
}

// Moves an entity to a neighbouring archetype, whose columns include its own, or the other way round. The columns of
// both are in the same order, so one pass copies the row and fills its hole. `value` is that of an `added` type.
QUICK void move(tecs_world *world, tecs_slot *slot, tecs_table *from, tecs_table *to, uint32_t added, const void *value)
{
    uint32_t row = slot->row, new_row = tecs_table_push(to, tecs_table_ids(from)[row]), last = tecs_table_shorten(from, row);
    const tecs_column *source = from->columns, *source_end = source + from->data_count;
    const tecs_column *target = to->columns, *target_end = target + to->data_count;
    while (added ? target < target_end : source < source_end) {
        if (source < source_end && target < target_end && source->type == target->type) {
            tecs_shift(tecs_cell(target++, new_row), tecs_cell(source, row), tecs_cell(source, last), source->size);
            source++;
        } else if (added) {
            tecs_copy(tecs_cell(target, new_row), target->type == added ? value : tecs_column_defaults(target), target->size);
            target++;
        } else {
            tecs_copy(tecs_cell(source, row), tecs_cell(source, last), source->size);
            source++;
        }
    }
    world->slots.at[tecs_slot_of(tecs_table_ids(from)[row])].row = row;
    slot->table = to->id;
    slot->row = new_row;
}

// The page on which a quiet component can be added or removed at once, or NULL.
static inline tecs_page *ready_page(const tecs_world *world, const tecs_component *component, tecs_entity entity)
{
    return tecs_is_staging(world) ? NULL : tecs_page_of(component, tecs_slot_of(entity));
}

RARE static bool set_staged(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data)
{
    if (tecs_plug_drops(world, entity))
        return true;
    tecs_component *component = tecs_component_of(world, type);
    bool ok = component &&
              (tecs_slot_find(world, entity) ? tecs_stage_set(world, entity, component, data)
                                             : tecs_fail("%s: entity %" PRIu64 " is not alive", type->name, entity));
    tecs_settle(world);
    return ok || tecs_blame(world, "tecs_set");
}

RARE static bool set_in_table(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data)
{
    tecs_slot *slot = &world->slots.at[tecs_slot_of(entity)];
    tecs_table *from = world->tables.at[slot->table];
    const tecs_entry *entry = tecs_table_entry(from, type->index);
    if (entry->plain && entry->column >= 0 && !world->plugging) {
        const tecs_column *column = &from->columns[entry->column];
        tecs_touch(column, slot->row);
        tecs_copy(tecs_cell(column, slot->row), data ? data : tecs_column_defaults(column), column->size);
        return true;
    }
    tecs_table *to = entry->toggle;
    if (!entry->plain || !can_move_now(world, from, to) || !data || type->size > SMALL_VALUE)
        return set_staged(world, entity, type, data);

    // The value may be a field of the very row that is overwritten.
    uint8_t value[SMALL_VALUE];
    tecs_copy(value, data, type->size);
    move(world, slot, from, to, type->index, value);
    return true;
}

bool tecs_set_raw(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data)
{
    tecs_slot *slot = tecs_slot_find(world, entity);
    tecs_component *component = tecs_component_known(world, type);
    if (!LIKELY(slot && component))
        return set_staged(world, entity, type, data);
    if (!component->quiet)
        return set_in_table(world, entity, type, data);
    tecs_page *page = ready_page(world, component, entity);
    if (!LIKELY(page && data))
        return set_staged(world, entity, type, data);

    page->presence[tecs_slot_of(entity) % PAGE_SLOTS] = SPARSE_HAS | SPARSE_SHOWN;
    slot->stamp |= SLOT_SPARSE;
    tecs_copy(tecs_page_cell(page, tecs_slot_of(entity), component->size), data, component->size);
    return true;
}

RARE static void remove_staged(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    if (tecs_plug_drops(world, entity))
        return;
    tecs_component *component = tecs_component_of(world, type);
    if (!component || !tecs_stage_remove(world, entity, component))
        tecs_blame(world, "tecs_remove");
    tecs_settle(world);
}

RARE static void remove_from_table(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    tecs_slot *slot = &world->slots.at[tecs_slot_of(entity)];
    tecs_table *from = world->tables.at[slot->table];
    const tecs_entry *entry = tecs_table_entry(from, type->index);
    if (entry->column < 0 || !can_move_now(world, from, entry->toggle)) {
        remove_staged(world, entity, type);
        return;
    }
    move(world, slot, from, entry->toggle, 0, NULL);
}

void tecs_remove_raw(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    if (!tecs_slot_find(world, entity))
        return;
    tecs_component *component = tecs_component_known(world, type);
    if (!component || !component->quiet) {
        remove_from_table(world, entity, type);
        return;
    }
    tecs_page *page = ready_page(world, component, entity);
    if (!LIKELY(page)) {
        remove_staged(world, entity, type);
        return;
    }
    page->presence[tecs_slot_of(entity) % PAGE_SLOTS] = 0;
}
