// Comparing columns with their copies.
#include "collision/column_watch.h"

#include "base/memory.h"
#include "ecs/query/query.h"

enum {
    BLOCK = 64 // rows that are compared at once
};

// `*next` is where the search starts, since the columns come in the same order at each look.
static column_copy *copy_of(column_watch *watch, const tecs_column *column, uint32_t *next)
{
    for (uint32_t tried = 0; tried < watch->used; tried++) {
        column_copy *copy = &watch->copies.at[(*next)++ % watch->used];
        if (copy->of == column)
            return copy;
    }
    if (!ARRAY_COVER(watch->copies, watch->used))
        return NULL;
    column_copy *copy = &watch->copies.at[watch->used++];
    copy->of = column;
    copy->bytes.count = 0;
    return copy;
}

static bool compare(column_copy *copy, const tecs_table *table, column_watch_fn *visit, void *user)
{
    const uint8_t *cells = copy->of->data;
    size_t size = copy->of->size, all = table->count * size, known = copy->bytes.count < all ? copy->bytes.count : all;
    if (!ARRAY_RESERVE(copy->bytes, all))
        return false;
    uint8_t *kept = copy->bytes.at;
    for (size_t start = 0; start < known; start += BLOCK * size) {
        size_t end = start + BLOCK * size < known ? start + BLOCK * size : known;
        if (memcmp(cells + start, kept + start, end - start) == 0)
            continue;
        for (size_t at = start; at < end; at += size)
            if (memcmp(cells + at, kept + at, size) != 0)
                visit(tecs_table_ids(table)[at / size], user);
        memcpy(kept + start, cells + start, end - start);
    }
    memcpy(kept + known, cells + known, all - known);
    copy->bytes.count = (uint32_t)all;
    return true;
}

bool tecs_column_watch_look(column_watch *watch, const tecs_query *query, column_watch_fn *visit, void *user)
{
    uint64_t epoch = query->world->schedule.epoch;
    if (query->column_epoch != epoch + 1)
        return true;
    watch->used = watch->epoch == epoch ? watch->used : 0;
    watch->epoch = epoch;
    uint32_t next = 0;
    ARRAY_EACH (match, query->matches) {
        EACH_TERM (term, query->changed) {
            const tecs_column *column = match->table->count ? tecs_table_column(match->table, *term) : NULL;
            if (!column || column->given_epoch != (uint32_t)(epoch + 1))
                continue;
            column_copy *copy = copy_of(watch, column, &next);
            if (!copy || !compare(copy, match->table, visit, user))
                return false;
        }
    }
    return true;
}

void tecs_column_watch_assume_given(tecs_query *query)
{
    query->column_epoch = query->world->schedule.epoch + 1;
    ARRAY_EACH (match, query->matches) {
        EACH_TERM (term, query->changed) {
            tecs_column *column = tecs_table_column(match->table, *term);
            if (column)
                column->given_epoch = (uint32_t)query->column_epoch;
        }
    }
}

void tecs_column_watch_free(column_watch *watch)
{
    ARRAY_EACH (copy, watch->copies)
        tecs_free(copy->bytes.at);
    tecs_free(watch->copies.at);
}
