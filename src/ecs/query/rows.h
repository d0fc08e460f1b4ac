// Stepping through a query's rows.
#pragma once

#include "ecs/query/query.h"

// Returns a cursor that stands before the query's first row.
static inline tecs_rows tecs_rows_of(tecs_query *query, float dt)
{
    if (query->unsorted)
        tecs_query_sort(query);
    return (tecs_rows){.world = query->world, .dt = dt, .user = query->user, .cursor.query = query};
}

bool tecs_rows_step_filtered(tecs_rows *rows);

// A small table ends before the CPU's prefetcher gets going. So this prefetches the next table's columns, and the
// column pointers of the table after it. GCC drops a call that only prefetches, unless it is inlined first.
ALWAYS_INLINE void tecs_prefetch_matches(const tecs_query *query, uint32_t next)
{
    if (next + 1 >= query->matches.count)
        return;
    const tecs_table *following = query->matches.at[next].table, *later = query->matches.at[next + 1].table;
    __builtin_prefetch(later);
    __builtin_prefetch(&later->ids);
    __builtin_prefetch((const char *)later->columns);
    __builtin_prefetch((const char *)later->columns + sizeof(tecs_column));
    if (following->data_count >= 2) {
        __builtin_prefetch(following->columns[0].data);
        __builtin_prefetch(following->columns[1].data);
    }
}

// As tecs_rows_next, for a caller that holds a scope open itself.
static inline bool tecs_rows_step(tecs_rows *rows)
{
    const tecs_query *query = rows->cursor.query;
    if (query->filtered || query->changed.count)
        return tecs_rows_step_filtered(rows);
    while (rows->cursor.match < query->matches.count) {
        tecs_table *table = query->matches.at[rows->cursor.match++].table;
        if (table->count) {
            rows->cursor.table = table;
            rows->cursor.table_id = table->id;
            rows->entities = tecs_table_ids(table);
            rows->count = (int)table->count;
            tecs_prefetch_matches(query, rows->cursor.match);
            return true;
        }
    }
    return false;
}

// As tecs_rows_step, over all that match, changed or not.
bool tecs_rows_step_all(tecs_rows *rows);
