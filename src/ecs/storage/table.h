// Tables: the rows of all entities that have one set of components, a plain array for each component.
//
// An archetype is the table that queries see for its set. Staged spawns wait in its spare rows. When those run out it
// cannot grow, since pointers must stay good until the barrier, so further spawns go to a spawn buffer, which has the
// same columns. A copy belongs to no world's entities, and holds rows for a callback or a snapshot.
#pragma once

#include "base/hash.h"
#include "ecs/storage/change_bits.h"
#include "ecs/world.h"

enum {
    MOST_LISTED_ROWS = 128 // the longest list of rows that is copied in one call
};

typedef struct tecs_column {
    uint8_t *data;
    uint32_t size;        // of one row; 0 for a tag
    uint32_t type;        // the index of its component's type
    uint32_t capacity;    // in rows
    uint32_t given_epoch; // as a query's `column_epoch`, cut to 32 bits; only sure while it has trackers
    tecs_component *component;
    tecs_change_trackers_ trackers;
} tecs_column;

// What a table knows about one type. These are kept in a small hash table, where an unused entry means "no column".
typedef struct tecs_table_type {
    uint32_t type;
    int16_t column;     // -1 if the table lacks the type
    bool plain;         // a plain table component
    tecs_table *toggle; // the archetype with the type added, or removed if this has it; NULL until needed
} tecs_table_type;

struct tecs_table {
    tecs_table_type *entries;
    uint32_t entry_mask, entry_count;
    uint32_t count, capacity;
    uint32_t staged_first, staged_end; // the rows of staged spawns; both are 0 if there are none
    uint32_t id;                       // what the slots of its entities hold
    uint32_t data_count, column_count; // the columns with data come first, then the tags, each by name
    tecs_column ids;
    tecs_change_trackers_ trackers;       // the change bits of each matching query with `changed`
    ARRAY(tecs_query *) callback_queries; // the queries with callbacks that match

    struct tecs_move_batch *batch; // at the barrier: the open batch that takes rows from it or to it

    uint64_t signature; // from the components' names alone, so it orders archetypes whatever the world's history
    tecs_world *world;  // NULL for a copy
    tecs_table *archetype;

    // Of an archetype.
    tecs_table *spawn_target; // where its next spawn goes: itself, or its last spawn buffer
    tecs_table *next_buffer;  // its first spawn buffer; of a buffer, the next
    tecs_table *retagged;     // the archetype that all its rows go to at the barrier, or NULL
    uint32_t number;          // small and unique; unlike `id`, it is never swapped with another table's
    uint32_t layout;          // changes whenever a spawn cache has to look its columns up again
    uint32_t arrivals;        // at the barrier: how many rows are about to move in
    bool spawning;            // it is among the world's `spawning`
    bool published;           // the queries know it, which they do from when it first gets a row
    bool idle;                // it has been empty since the last sweep

    tecs_column columns[];
};

static inline tecs_table_type *tecs_table_entry(const tecs_table *table, uint32_t type)
{
    tecs_table_type *entry = &table->entries[type & table->entry_mask];
    for (uint32_t at = type; !LIKELY(entry->type == type) && entry->type;)
        entry = &table->entries[++at & table->entry_mask];
    return entry;
}

static inline tecs_column *tecs_table_column(const tecs_table *table, const tecs_component *component)
{
    int column = tecs_table_entry(table, component->index)->column;
    return column < 0 ? NULL : (tecs_column *)&table->columns[column];
}

// An entry is plain only while it has a column or a toggle.
static inline void tecs_table_forget_toggle(tecs_table_type *entry)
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

static inline void tecs_column_cache_add(const tecs_table *table, const tecs_column *column, tecs_cache_kind_ kind)
{
    uint64_t key = column->component->schema->type.key_ + table->id;
    if (!table->world || table->retagged)
        return;
    if (kind == TECS_WRITE_CACHE_ && !tecs_gate_is_open(table->world))
        return;
    ASSERT(table->world->storage.tables.at[table->id] == table);
    tecs_column_cache_put(table->world, kind, key, column->data);
    if (kind == TECS_WRITE_CACHE_)
        table->world->header.trackers[key % TECS_CACHE_ENTRIES_] = column->trackers.count ? &column->trackers : NULL;
}

// Removes the table from the column caches, and outdates its spawn caches. Call it before the table's columns, its id
// or its queries change.
void tecs_column_cache_evict(tecs_table *table);

void tecs_touch_column(const tecs_table *table, const tecs_column *column); // records a change of every row

// Copies each listed row but its id, in order, to the one that the other list names.
void tecs_table_copy_rows(tecs_table *table, const uint32_t *to, const uint32_t *from, uint32_t count);

// Adds rows with the values of the listed ones in `from`. Columns that `from` lacks stay unwritten. There must be room.
void tecs_table_gather(tecs_table *table, const tecs_table *from, const tecs_entity *entities, const uint32_t *rows,
                       uint32_t count);

// Each of these gives false or NULL after tecs_fail.

tecs_table *tecs_table_create(tecs_component *const *components, uint32_t count); // a copy until it is registered
tecs_table *tecs_table_create_like(const tecs_table *model);
bool tecs_table_index(tecs_table *table); // sorts the columns and makes the entries anew
bool tecs_table_cache_toggle(tecs_table *table, const tecs_component *component, tecs_table *toggle);
bool tecs_table_reserve(tecs_table *table, size_t more_rows);
size_t tecs_table_bytes(const tecs_table *table);
void tecs_table_shrink(tecs_table *table);
void tecs_table_free(tecs_table *table);

void tecs_table_extend(tecs_table *table, uint32_t count); // adds unwritten rows; there must be room
void tecs_table_drop(tecs_table *table, uint32_t row);     // by moving the last one into it
void tecs_table_clear(tecs_table *table);
void tecs_cells_fill(uint8_t *cells, size_t size, size_t count, const void *value);
void tecs_column_fill(const tecs_column *column, uint32_t row, uint32_t count, const void *value);

// Adds the rows of a run in `from`, which may be staged rows of the table itself, with defaults for what that lacks.
// There must be room.
void tecs_table_append(tecs_table *table, const tecs_table *from, uint32_t from_row, uint32_t count);

// Hands all rows to an empty table without copying them. Columns that `from` lacks get their defaults.
bool tecs_table_hand_over(tecs_table *from, tecs_table *to);
