// Setting and removing one entity's components. Each call has quick paths for the common cases, and leaves everything
// else to the stage.
#include "ecs/archetype.h"
#include "ecs/reload/plug.h"
#include "ecs/slots.h"
#include "ecs/sparse.h"
#include "ecs/stage.h"

#include <inttypes.h>

// Nothing is found by way of the slot, so the processor need not wait for one move to begin the next.
static inline tecs_shortcut *shortcut_for(tecs_world *world, const tecs_type *type, bool adding)
{
    return &world->shortcuts[adding][type->index % SHORTCUTS];
}

QUICK bool is_open(const tecs_world *world, const tecs_shortcut *way)
{
    return LIKELY(!tecs_is_staging(world) && way->to->count < way->capacity);
}

// Takes a row from one table to the other. Its own slot is written second, since it may be the last row itself.
QUICK bool shift_words(tecs_slot *slots, const tecs_shortcut *way, tecs_slot *slot)
{
    size_t row = slot->row, new_row = way->to->count++, last = --way->from->count;
    slots[tecs_slot_of(((const tecs_entity *)way->lanes->from)[last])].row = row;
    slot->table = way->to->id;
    slot->row = new_row;
    const tecs_lane *lane = way->lanes, *end = way->words_end;
    do {
        uint64_t *from = (uint64_t *)lane->from;
        memcpy((uint64_t *)lane->to + new_row, from + row, 8);
        memmove(from + row, from + last, 8);
    } while (++lane < end);
    return true;
}

// A value that is added comes first, since it may be a field of the very row that is about to be overwritten.
QUICK void put_odd(const tecs_shortcut *way, size_t row, const void *added, bool adding, size_t size)
{
    uint8_t *cells = way->odd->data;
    tecs_copy(cells + (adding ? way->to->count : row) * size, adding ? added : cells + (way->from->count - 1) * size,
              size);
}

APART static bool take_any(tecs_slot *slots, const tecs_shortcut *way, tecs_slot *slot, const void *added)
{
    size_t row = slot->row, new_row = way->to->count, last = way->from->count - 1;
    put_odd(way, row, added, added, way->odd->size);
    for (const tecs_lane *lane = way->words_end; lane < way->end; lane++) {
        tecs_copy(lane->to + new_row * lane->size, lane->from + row * lane->size, lane->size);
        tecs_copy(lane->from + row * lane->size, lane->from + last * lane->size, lane->size);
    }
    return shift_words(slots, way, slot);
}

// Rows of single words need no call, and so no stack frame.
QUICK bool take(tecs_slot *slots, const tecs_shortcut *way, tecs_slot *slot, const void *added, bool adding)
{
    if (way->small_size == 4)
        put_odd(way, slot->row, added, adding, 4);
    else if (way->small_size == 8)
        put_odd(way, slot->row, added, adding, 8);
    else if (way->small_size)
        return take_any(slots, way, slot, added);
    return shift_words(slots, way, slot);
}

APART static bool add_now(tecs_slot *slots, const tecs_shortcut *way, tecs_slot *slot, const void *data)
{
    return take(slots, way, slot, data, true);
}

APART static bool remove_now(tecs_slot *slots, const tecs_shortcut *way, tecs_slot *slot)
{
    return take(slots, way, slot, NULL, false);
}

static void lay_lanes(tecs_shortcut *way)
{
    const tecs_table *from = way->from, *to = way->to;
    if (from->noticers.count || to->noticers.count || from->watchers.count || to->watchers.count ||
        from->data_count >= SHORTCUT_LANES)
        return;
    tecs_lane *lane = way->lanes;
    *lane++ = (tecs_lane){from->ids.data, to->ids.data, sizeof(tecs_entity)};
    for (int words = 2; words--;) {
        way->words_end = lane;
        for (const tecs_column *column = from->columns; column < from->columns + from->data_count; column++)
            if (column != way->odd && (column->size == 8) == words)
                *lane++ = (tecs_lane){column->data, tecs_table_column(to, column->component)->data, column->size};
    }
    way->end = lane;
    way->small_size = way->end == way->words_end ? way->odd->size : UINT32_MAX;
    way->capacity = to->capacity;
}

// Makes a shortcut from the entity's table, if that is known to differ from another by this type alone.
static bool find_shortcut(tecs_world *world, const tecs_slot *slot, const tecs_type *type, bool adding)
{
    tecs_table *from = world->tables.at[slot->table];
    const tecs_entry *entry = tecs_table_entry(from, type->index);
    tecs_table *to = entry->toggle;
    if (!to || to->column_count != from->column_count + (adding ? 1 : -1) || (adding && !entry->plain))
        return false;
    const tecs_table *wider = adding ? to : from;
    tecs_shortcut *way = shortcut_for(world, type, adding);
    way->key = type->key_ + from->id;
    way->from = from;
    way->to = to;
    way->odd = &wider->columns[tecs_table_entry(wider, type->index)->column];
    way->capacity = 0;
    lay_lanes(way);
    return from->on_a_way = to->on_a_way = true;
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
    if (!LIKELY(way->key == type->key_ + slot->table))
        return set_otherwise(world, entity, type, data);
    return is_open(world, way) ? add_now(world->slots.at, way, slot, data) : take_staged(world, way, entity, data);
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

APART static void remove_otherwise(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    const tecs_slot *slot = &world->slots.at[tecs_slot_of(entity)];
    (find_shortcut(world, slot, type, false) ? tecs_remove_raw : remove_staged)(world, entity, type);
}

void tecs_remove_raw(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    tecs_slot *slot = tecs_slot_find(world, entity);
    if (!slot)
        return;
    const tecs_shortcut *way = shortcut_for(world, type, false);
    if (!LIKELY(way->key == type->key_ + slot->table))
        remove_otherwise(world, entity, type);
    else if (is_open(world, way))
        remove_now(world->slots.at, way, slot);
    else
        take_staged(world, way, entity, NULL);
}
