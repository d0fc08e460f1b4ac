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
    tecs_view_add(table, &table->columns[at], TECS_READ_VIEW_);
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
        tecs_view_add(table, column, TECS_WRITE_VIEW_);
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

static inline bool can_move_now(const tecs_world *world, const tecs_table *from, const tecs_table *to)
{
    return to && !tecs_is_staging(world) && to->count < to->capacity && !from->noticers.count && !to->noticers.count;
}

// Moves an entity to an archetype that differs by the type `odd` alone, whose column is the caller's business. The
// other columns of both are in the same order, so one pass copies the row and fills its hole.
QUICK void move(tecs_world *world, tecs_slot *slot, tecs_table *from, tecs_table *to, uint32_t odd, bool adding)
{
    size_t row = slot->row, new_row = tecs_table_push(to, tecs_table_ids(from)[row]),
           last = tecs_table_shorten(from, row);
    world->slots.at[tecs_slot_of(tecs_table_ids(from)[row])].row = row;
    slot->table = to->id;
    slot->row = new_row;

    const tecs_column *source = from->columns, *target = to->columns;
    for (uint32_t left = (adding ? from : to)->data_count; left; left--, source++, target++) {
        if (adding && target->type == odd)
            target++;
        if (!adding && source->type == odd)
            source++;
        size_t size = source->size;
        tecs_shift(target->data + new_row * size, source->data + row * size, source->data + last * size, size);
    }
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
    if (!data != !tecs_sparse_has(component, slot) && !tecs_sparse_flip(world, component, slot, data != NULL))
        return false;
    if (data)
        tecs_copy(tecs_page_cell(page, slot, component->size), data, component->size);
    return true;
}

RARE static bool set_staged(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data)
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

bool tecs_set_raw(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data)
{
    tecs_slot *slot = tecs_slot_find(world, entity);
    if (!LIKELY(slot && data))
        return set_staged(world, entity, type, data);
    tecs_table *from = world->tables.at[slot->table];
    const tecs_entry *entry = tecs_table_entry(from, type->index);
    if (entry->plain && entry->column >= 0 && !world->plugging) {
        const tecs_column *column = &from->columns[entry->column];
        tecs_touch(column, slot->row);
        tecs_copy(tecs_cell(column, slot->row), data, column->size);
        return true;
    }
    tecs_table *to = entry->toggle;
    if (!entry->plain || !can_move_now(world, from, to) || to->column_count != from->column_count + 1)
        return set_staged(world, entity, type, data);

    // The value comes first, since it may be a field of the very row that is about to be overwritten.
    const tecs_column *column = &to->columns[tecs_table_entry(to, entry->type)->column];
    tecs_copy(tecs_cell(column, to->count), data, column->size);
    move(world, slot, from, to, entry->type, true);
    return true;
}

RARE static void remove_staged(tecs_world *world, tecs_entity entity, const tecs_type *type)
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

void tecs_remove_raw(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    tecs_slot *slot = tecs_slot_find(world, entity);
    if (!slot)
        return;
    tecs_table *from = world->tables.at[slot->table];
    const tecs_entry *entry = tecs_table_entry(from, type->index);
    if (entry->column < 0 || !can_move_now(world, from, entry->toggle)) {
        remove_staged(world, entity, type);
        return;
    }
    const tecs_column *column = &from->columns[entry->column];
    tecs_copy(tecs_cell(column, slot->row), tecs_cell(column, from->count - 1), column->size);
    move(world, slot, from, entry->toggle, entry->type, false);
}
