// Stepping through a query's rows.
#pragma once

#include "ecs/query.h"

bool tecs_rows_next_picked(tecs_rows *rows);

// As tecs_rows_next, for a caller that holds a scope open itself.
static inline bool tecs_rows_step(tecs_rows *rows)
{
    const tecs_query *query = rows->cursor.query;
    if (query->filtered || query->changed.count)
        return tecs_rows_next_picked(rows);
    while (rows->cursor.match < query->matches.count) {
        tecs_table *table = query->matches.at[rows->cursor.match++].table;
        if (table->count) {
            rows->cursor.table = table;
            rows->cursor.table_id = table->id;
            rows->entities = tecs_table_ids(table);
            rows->count = (int)table->count;
            return true;
        }
    }
    return false;
}

// As tecs_rows_step, over all that match, changed or not. Start from {.world, .cursor.query}.
bool tecs_rows_step_all(tecs_rows *rows);
