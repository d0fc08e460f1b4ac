// Tables: the rows of all entities that have one set of components, a plain array for each component.
//
// An archetype is the table that queries see for its set. Staged spawns wait in its spare rows. When those run out it
// cannot grow, since pointers must stay good until the barrier, so further spawns go to a spawn buffer, which has the
// same columns. A copy belongs to no world's entities, and holds rows for a callback or a snapshot.
#pragma once

#include "base/hash.h"
#include "ecs/changes.h"
#include "ecs/world.h"

typedef struct tecs_column {
    uint8_t *data;
    uint32_t size;     // of one row; 0 for a tag
    uint32_t type;     // the index of its component's
    uint32_t capacity; // in rows
    tecs_component *component;
    tecs_watchers_ watchers;
} tecs_column;

// What a table knows about one type. These are kept in a small hash table, where an unused entry says "nothing".
typedef struct tecs_entry {
    uint32_t type;
    int16_t column;     // -1 if the table lacks the type
    bool plain;         // a plain table component
    tecs_table *toggle; // the archetype with it added, or else removed; NULL until it is first needed
} tecs_entry;

struct tecs_table {
    tecs_entry *entries;
    uint32_t entry_mask, entry_count;
    uint32_t count, capacity;
    uint32_t staged_first, staged_end; // the rows of staged spawns; both are 0 if there are none
    uint32_t id;                       // what the slots of its entities hold
    uint32_t data_count, column_count; // the columns with data come first, then the tags, each by name
    tecs_column ids;
    tecs_watchers_ watchers;      // of all the queries with `changed` that match
    ARRAY(tecs_query *) noticers; // the queries with callbacks that match

    uint64_t signature; // from the components' names alone, so it orders archetypes whatever the world's history
    tecs_world *world;  // NULL for a copy
    tecs_table *archetype;

    // Of an archetype.
    tecs_table *spawn_target; // where its next spawn goes: itself, or its last spawn buffer
    tecs_table *next_buffer;  // its first spawn buffer; of a buffer, the next
    tecs_table *retagged;     // the archetype that all its rows go to at the barrier, or NULL
    uint32_t layout;          // changes whenever a spawn cache has to look its columns up again
    uint32_t arrivals;        // scratch, for the barrier
    bool spawning;            // it is among the world's `spawning`
    bool published;           // to the queries, which first hear of an archetype when it gets a row
    bool idle;                // it has been empty since the last sweep

    tecs_column columns[];
};

static inline tecs_entry *tecs_table_entry(const tecs_table *table, uint32_t type)
{
    tecs_entry *entry = &table->entries[type & table->entry_mask];
    for (uint32_t at = type; !LIKELY(entry->type == type) && entry->type;)
        entry = &table->entries[++at & table->entry_mask];
    return entry;
}

// The column like `other`, which is of another table. Their columns are in the same order, so `*guess` is mostly right.
static inline const tecs_column *tecs_table_counterpart(const tecs_table *table, const tecs_column *other,
                                                        uint32_t *guess)
{
    if (!LIKELY(*guess < table->data_count && table->columns[*guess].type == other->type)) {
        int found = tecs_table_entry(table, other->type)->column;
        if (found < 0)
            return NULL;
        *guess = found;
    }
    return &table->columns[(*guess)++];
}

static inline tecs_column *tecs_table_column(const tecs_table *table, const tecs_component *component)
{
    int column = tecs_table_entry(table, component->index)->column;
    return column < 0 ? NULL : (tecs_column *)&table->columns[column];
}

// An entry is plain only while it has a column or a toggle.
static inline void tecs_table_forget_toggle(tecs_entry *entry)
{
    entry->toggle = NULL;
    entry->plain &= entry->column >= 0;
}

static inline void *tecs_cell(const tecs_column *column, size_t row)
{
    return column->data + row * column->size;
}

static inline tecs_entity *tecs_table_ids(const tecs_table *table)
{
    return (tecs_entity *)table->ids.data;
}

// The rows that hold values, those of staged spawns included.
static inline uint32_t tecs_table_used(const tecs_table *table)
{
    return table->staged_end > table->count ? table->staged_end : table->count;
}

static inline bool tecs_row_is_staged(const tecs_table *table, uint32_t row)
{
    return table->staged_end && row >= table->staged_first;
}

// A table's signature is the sum of these.
static inline uint64_t tecs_signature_part(const tecs_component *component)
{
    return tecs_hash_word(component->schema->name_hash);
}

static inline const void *tecs_column_defaults(const tecs_column *column)
{
    return column->component->schema->type.defaults;
}

static inline void tecs_view_add(const tecs_table *table, const tecs_column *column, tecs_view_kind_ kind)
{
    uint64_t key = column->component->schema->type.key_ + table->id;
    if (!table->world || table->retagged || table->world->in_parallel)
        return;
    if (kind == TECS_WRITE_VIEW_ && table->world->plugging) // a replug drops some writes
        return;
    tecs_view_put(table->world, kind, key, column->data);
    if (kind == TECS_WRITE_VIEW_)
        table->world->directory.watchers[key % TECS_VIEWS_] = column->watchers.count ? &column->watchers : NULL;
}

// Must come before the table's columns, its id or its queries change.
void tecs_views_forget(tecs_table *table);

void tecs_touch_rows(const tecs_column *column, uint32_t row, uint32_t count, const tecs_query *except);

// Adds a row with the values of one in `from`, and defaults for what that lacks. There must be room.
QUICK uint32_t tecs_table_push_copy(tecs_table *table, const tecs_table *from, uint32_t from_row)
{
    uint32_t row = table->count++, guess = 0;
    tecs_table_ids(table)[row] = tecs_table_ids(from)[from_row];
    tecs_mark_(&table->watchers, row);
    table->idle = false;
    for (const tecs_column *column = table->columns, *end = column + table->data_count; column < end; column++) {
        const tecs_column *source = tecs_table_counterpart(from, column, &guess);
        tecs_copy(tecs_cell(column, row), source ? tecs_cell(source, from_row) : tecs_column_defaults(column),
                  column->size);
    }
    return row;
}

// Drops a row of an archetype by moving the last one into it. Returns the entity that moved, or 0.
QUICK tecs_entity tecs_table_drop(tecs_table *table, size_t row)
{
    size_t last = --table->count;
    if (row == last)
        return 0;
    ARRAY_EACH (changes, table->watchers)
        if ((*changes)->any)
            tecs_changes_copy(*changes, row, last);
    for (const tecs_column *column = table->columns, *end = column + table->data_count; column < end; column++)
        tecs_copy(tecs_cell(column, row), tecs_cell(column, last), column->size);
    return tecs_table_ids(table)[row] = tecs_table_ids(table)[last];
}

// Each of these gives false or NULL after tecs_fail.

tecs_table *tecs_table_create(tecs_component *const *components, uint32_t count); // a copy, so far
tecs_table *tecs_table_create_like(const tecs_table *model);
bool tecs_table_index(tecs_table *table); // sorts the columns and makes the entries anew
bool tecs_table_remember(tecs_table *table, const tecs_component *component, tecs_table *toggle);
bool tecs_table_reserve(tecs_table *table, size_t more_rows);
size_t tecs_table_bytes(const tecs_table *table);
void tecs_table_shrink(tecs_table *table);
void tecs_table_free(tecs_table *table);

void tecs_table_extend(tecs_table *table, uint32_t count); // adds unwritten rows; there must be room
void tecs_table_clear(tecs_table *table);
void tecs_cells_fill(uint8_t *cells, size_t size, size_t count, const void *value);
void tecs_column_fill(const tecs_column *column, uint32_t row, uint32_t count, const void *value);

// As tecs_table_push_copy, for a run of rows, which may also be staged rows of the table itself.
void tecs_table_append(tecs_table *table, const tecs_table *from, uint32_t from_row, uint32_t count);

// Hands all rows to an empty table without copying them. Columns that `from` lacks get their defaults.
bool tecs_table_hand_over(tecs_table *from, tecs_table *to);
