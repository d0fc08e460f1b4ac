// Queries: cached lists of the archetypes that match, read as plain columns.
//
//     tecs_query *moving = tecs_query_create(world, .include = TECS_TYPES(Transform2D, Velocity));
//     tecs_each (rows, moving) {
//         Transform2D *at = tecs_column_mut(rows, Transform2D);
//         for (int i = 0; i < rows->count; i++) ...
//     }
#pragma once

#include <tecs/ecs/lookup.h>

TECS_BEGIN_C

typedef struct tecs_query tecs_query;

// A run of matching entities that have the same table components.
typedef struct tecs_rows {
    tecs_world *world;
    const tecs_entity *entities;
    int count;
    float dt;   // of the running system, or 0
    void *user; // of the query or system

    struct tecs_cursor { // private
        tecs_query *query;
        struct tecs_table *table;
        uint32_t table_id, row, match, next;
        int scope;
        uint64_t slots; // a bit for each of the 64 slots before `next` that is still to be visited
    } cursor;
} tecs_rows;

typedef void tecs_rows_fn(tecs_rows *rows);

typedef struct tecs_query_options {
    tecs_types include; // all of these
    tecs_types exclude; // none of these, nor Disabled unless another list names it
    tecs_types any;     // at least one of these

    // If given, a loop visits only the entities for which, since it last visited them, one of these was written (by
    // set, get_mut or another query's column_mut), or which are new or have gained or lost a table component.
    tecs_types changed;

    // Called at the barrier. `entered` also gets the entities that match when the query is made. `left` gets copies of
    // the rows as they were; by id, those entities are already changed or gone.
    tecs_rows_fn *entered, *left;
    bool left_ids_only; // `left` reads no column, so nothing but the ids is copied
    void *user;
    int host_entered, host_left; // see embed.h
} tecs_query_options;

// The world owns its queries, and destroys those that are left.
#define tecs_query_create(world, ...) tecs_query_create_raw(world, TECS_OPTIONS_(tecs_query_options, __VA_ARGS__))
tecs_query *tecs_query_create_raw(tecs_world *world, const tecs_query_options *options);
void tecs_query_destroy(tecs_query *query);

size_t tecs_query_count(tecs_query *query);        // of all that match, changed or not
void tecs_query_forget_changes(tecs_query *query); // as if a loop had just visited them all

// Loops may nest, also over one query, and may be left by break, return or goto.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define tecs_each(rows, query)                                                                                       \
    for (tecs_rows rows##_ __attribute__((cleanup(tecs_rows_end))) = tecs_rows_begin(query), *const rows = &rows##_; \
         tecs_rows_next(rows);)
// NOLINTEND(bugprone-macro-parentheses)
tecs_rows tecs_rows_begin(tecs_query *query);
bool tecs_rows_next(tecs_rows *rows);
void tecs_rows_end(tecs_rows *rows);

// Any table component may be asked for, and is NULL where these rows lack it: that is an optional column. A sparse
// component must be in the query's `include` or `any`. tecs_column_mut records a change of all the rows.
#define tecs_column(rows, T) ((const T *)tecs_column_(rows, TECS_TYPE(T), TECS_SIZE_(T)))
#define tecs_column_mut(rows, T) ((T *)tecs_column_mut_(rows, TECS_TYPE(T), TECS_SIZE_(T)))
const void *tecs_column_raw(const tecs_rows *rows, const tecs_type *type);
void *tecs_column_mut_raw(const tecs_rows *rows, const tecs_type *type);

// ---- Changing every entity that matches ----

bool tecs_set_batch(tecs_query *query, tecs_value value);
#define tecs_remove_batch(query, T) tecs_remove_batch_raw(query, TECS_TYPE(T))
void tecs_remove_batch_raw(tecs_query *query, const tecs_type *type);
void tecs_despawn_batch(tecs_query *query);

// ---- Behind the macros ----

static inline const void *tecs_column_(const tecs_rows *rows, const tecs_type *type, size_t size)
{
    const void *cell =
        tecs_cached_cell_(rows->world, type, rows->cursor.table_id, rows->cursor.row, size, TECS_READ_CACHE_);
    return cell ? cell : tecs_column_raw(rows, type);
}

void tecs_mark_rows_(const tecs_rows *rows, const tecs_change_trackers_ *trackers); // for all but the rows' own query

static inline void *tecs_column_mut_(const tecs_rows *rows, const tecs_type *type, size_t size)
{
    void *cell = tecs_cached_cell_(rows->world, type, rows->cursor.table_id, rows->cursor.row, size, TECS_WRITE_CACHE_);
    if (!cell)
        return tecs_column_mut_raw(rows, type);
    const tecs_change_trackers_ *trackers = tecs_cached_trackers_(rows->world, type, rows->cursor.table_id);
    if (trackers)
        tecs_mark_rows_(rows, trackers);
    return cell;
}

TECS_END_C
