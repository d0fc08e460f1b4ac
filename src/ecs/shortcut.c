#include "ecs/shortcut.h"

#include "ecs/table.h"

// The entity's own slot is written second, since it may be the last row itself.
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

bool tecs_shortcut_add(tecs_slot *slots, const tecs_shortcut *way, tecs_slot *slot, const void *data)
{
    return take(slots, way, slot, data, true);
}

bool tecs_shortcut_remove(tecs_slot *slots, const tecs_shortcut *way, tecs_slot *slot)
{
    return take(slots, way, slot, NULL, false);
}

// For the columns of 8 bytes, or for the others. Returns the lane after them.
static tecs_lane *add_lanes(const tecs_shortcut *way, tecs_lane *lane, bool words)
{
    const tecs_table *from = way->from;
    for (const tecs_column *column = from->columns; column < from->columns + from->data_count; column++)
        if (column != way->odd && (column->size == 8) == words)
            *lane++ = (tecs_lane){column->data, tecs_table_column(way->to, column->component)->data, column->size};
    return lane;
}

static void lay_lanes(tecs_shortcut *way)
{
    const tecs_table *from = way->from, *to = way->to;
    if (from->noticers.count || to->noticers.count || from->watchers.count || to->watchers.count ||
        from->data_count >= SHORTCUT_LANES)
        return;
    way->lanes[0] = (tecs_lane){from->ids.data, to->ids.data, sizeof(tecs_entity)};
    tecs_lane *words_end = add_lanes(way, way->lanes + 1, true);
    way->words_end = words_end;
    way->end = add_lanes(way, words_end, false);
    way->small_size = way->end == way->words_end ? way->odd->size : UINT32_MAX;
    way->capacity = to->capacity;
}

bool tecs_shortcut_find(tecs_world *world, const tecs_slot *slot, const tecs_type *type, bool adding)
{
    tecs_table *from = world->tables.at[slot->table];
    const tecs_entry *entry = tecs_table_entry(from, type->index);
    tecs_table *to = entry->toggle;
    if (!to || to->column_count != from->column_count + (adding ? 1 : -1) || (adding && !entry->plain))
        return false;
    const tecs_table *wider = adding ? to : from;
    tecs_shortcut *way = tecs_shortcut_for(world->shortcuts, type, adding);
    way->key = type->key_ + from->id;
    way->from = from;
    way->to = to;
    way->odd = &wider->columns[tecs_table_entry(wider, type->index)->column];
    way->capacity = 0;
    lay_lanes(way);
    from->on_a_way = to->on_a_way = true;
    return true;
}
