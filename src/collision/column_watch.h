// Finds the rows that a system has written through whole columns, by comparing those with copies.
#pragma once

#include "base/array.h"

#include <tecs/ecs.h>

typedef struct column_copy {
    const struct tecs_column *of; // only compared, since its table may be gone
    ARRAY(uint8_t) bytes;
} column_copy;

// Starts as {0}.
typedef struct column_watch {
    ARRAY(column_copy) copies;
    uint32_t used;  // of those; the rest keep their memory
    uint64_t epoch; // of the world, when they were made
} column_watch;

typedef void column_watch_fn(tecs_entity written, void *user);

// Looks at the columns of the query's `changed` that were given out for writing in this epoch, and calls `visit` for
// each row that differs from the last look. A column's first look only copies it. Returns false if memory ran out.
bool tecs_column_watch_look(column_watch *watch, const tecs_query *query, column_watch_fn *visit, void *user);

// For a query made within a system, which may have taken any of its columns before.
void tecs_column_watch_assume_given(tecs_query *query);

void tecs_column_watch_free(column_watch *watch);
