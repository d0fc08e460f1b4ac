#include "ecs/rows.h"

#include "ecs/job.h"
#include "ecs/sparse.h"
#include "ecs/stage.h"
#include "ecs/system.h"

// Describes the longest run of matching rows that starts at `row`, which matches, and stops before `end`.
QUICK uint32_t take_run(tecs_rows *rows, tecs_table *table, uint32_t row, uint32_t end, bool by_slot)
{
    const tecs_query *query = rows->cursor.query;
    const tecs_entity *ids = tecs_table_ids(table);
    uint32_t next = query->filtered ? row + 1 : end;
    while (next < end && tecs_query_run_goes_on(query, ids[next - 1], ids[next]) &&
           (!by_slot || tecs_slot_of(ids[next]) == tecs_slot_of(ids[next - 1]) + 1) &&
           tecs_query_passes(query, table, tecs_slot_of(ids[next]), false))
        next++;
    rows->cursor.table = table;
    rows->cursor.table_id = table->id;
    rows->cursor.row = row;
    rows->entities = ids + row;
    rows->count = (int)(next - row);
    return next;
}

// `cursor.next` is the row to go on from, in the archetype of `cursor.match`.
QUICK bool next_in_tables(tecs_rows *rows, bool changed_only)
{
    struct tecs_cursor *cursor = &rows->cursor;
    const tecs_query *query = cursor->query;
    for (; cursor->match < query->matches.count; cursor->match++, cursor->next = 0) {
        tecs_table *table = query->matches.at[cursor->match].table;
        tecs_changes *changes = changed_only ? query->matches.at[cursor->match].changes : NULL;
        while (!changes || changes->any) {
            uint32_t row = changes ? tecs_changes_find(changes, cursor->next, table->count, true) : cursor->next;
            if (changes && !cursor->next)
                changes->any = row < table->count;
            if (row >= table->count)
                break;
            bool passes = !query->filtered || // reading the id would miss the cache for each scattered change
                          tecs_query_passes(query, table, tecs_slot_of(tecs_table_ids(table)[row]), false);
            uint32_t end = query->filtered && table->count - row > PAGE_SLOTS ? row + PAGE_SLOTS : table->count;
            if (passes && changes)
                end = tecs_changes_find(changes, row, end, false);
            cursor->next = passes ? take_run(rows, table, row, end, false) : row + 1;
            if (changes)
                tecs_changes_fill(changes, row, cursor->next - row, false);
            if (passes)
                return true;
        }
    }
    return false;
}

// Going by the rarest sparse component costs nothing for the entities that lack it. `cursor.next` is a slot.
static bool next_in_sparse(tecs_rows *rows, const tecs_component *rarest)
{
    struct tecs_cursor *cursor = &rows->cursor;
    for (uint32_t slot = cursor->next;
         tecs_sparse_shows(rarest, slot) || (slot = tecs_sparse_next(rarest, slot, false)); slot++) {
        tecs_place place = tecs_place_of(rows->world, slot);
        if ((place.table == cursor->table || tecs_query_admits(cursor->query, place.table)) &&
            (cursor->query->only_sparse || tecs_query_passes(cursor->query, place.table, slot, false))) {
            take_run(rows, place.table, place.row, place.table->count, true);
            cursor->next = slot + rows->count;
            return true;
        }
    }
    return false;
}

bool tecs_rows_step_all(tecs_rows *rows)
{
    if (rows->cursor.query->only_sparse)
        return next_in_sparse(rows, rows->cursor.query->only_sparse);
    const tecs_component *rarest = NULL;
    EACH_TERM (term, rows->cursor.query->include)
        if ((*term)->sparse && (!rarest || (*term)->page_count < rarest->page_count))
            rarest = *term;
    return rarest ? next_in_sparse(rows, rarest) : next_in_tables(rows, false);
}

bool tecs_rows_next_picked(tecs_rows *rows)
{
    return rows->cursor.query->changed.count ? next_in_tables(rows, true) : tecs_rows_step_all(rows);
}

size_t tecs_query_count(tecs_query *query)
{
    size_t count = 0;
    for (tecs_rows rows = tecs_rows_of(query, 0); tecs_rows_step_all(&rows);)
        count += rows.count;
    return count;
}

tecs_rows tecs_rows_begin(tecs_query *query)
{
    if (!query)
        return (tecs_rows){0};
    tecs_world *world = query->world;
    if (query->changed.count && tecs_refuse_in_parallel(world, "tecs_each over a query with `changed`"))
        return (tecs_rows){0};
    tecs_rows rows = tecs_rows_of(query, world->running ? world->running->dt : 0);
    rows.cursor.scope = world->in_parallel ? world->scopes : ++world->scopes; // jobs share their system's scope
    return rows;
}

bool tecs_rows_next(tecs_rows *rows)
{
    return rows->cursor.scope && rows->cursor.scope <= rows->world->scopes && tecs_rows_step(rows);
}

void tecs_rows_end(tecs_rows *rows)
{
    int scope = rows->cursor.scope;
    rows->cursor.scope = 0;
    if (scope && !rows->world->in_parallel)
        tecs_scope_close(rows->world, scope);
}

// ---- Columns ----

APART static void *sparse_column(const tecs_rows *rows, const tecs_type *type, bool writing)
{
    const tecs_query *query = rows->cursor.query;
    const tecs_component *component = tecs_component_to_read(rows->world, type, "tecs_column");
    if (!component || !component->sparse)
        return NULL;
    if (component != query->only_sparse && !tecs_terms_have(&query->include, component) &&
        !tecs_terms_have(&query->any, component)) {
        tecs_report(rows->world, "tecs_column: %s is sparse, so the query must have it in `include` or `any`",
                    type->name);
        return NULL;
    }
    if (rows->cursor.table->id == TABLE_NONE)
        return NULL; // a copy has columns for the sparse components that its entities had
    for (int i = 0; writing && component->watched && i < rows->count; i++)
        tecs_sparse_touch(rows->world, component, tecs_slot_of(rows->entities[i]), query);
    return tecs_sparse_shown_value(component, tecs_slot_of(rows->entities[0]));
}

const void *tecs_column_raw(const tecs_rows *rows, const tecs_type *type)
{
    const tecs_table *table = rows->cursor.table;
    int at = tecs_table_entry(table, type->index)->column;
    if (at < 0)
        return sparse_column(rows, type, false);
    tecs_view_add(table, &table->columns[at], TECS_READ_VIEW_);
    return tecs_cell(&table->columns[at], rows->cursor.row);
}

APART static void *watched_column(const tecs_rows *rows, const tecs_column *column)
{
    if (column->component == rows->world->key) {
        tecs_report(rows->world, "tecs_column_mut: a Key is changed by tecs_set alone");
        return NULL;
    }
    tecs_touch_rows(column, rows->cursor.row, rows->count, rows->cursor.query);
    return tecs_cell(column, rows->cursor.row);
}

void *tecs_column_mut_raw(const tecs_rows *rows, const tecs_type *type)
{
    if (rows->world->in_parallel)
        return tecs_job_column_mut(rows, type);
    const tecs_table *table = rows->cursor.table;
    const tecs_entry *entry = tecs_table_entry(table, type->index);
    if (entry->column < 0)
        return sparse_column(rows, type, true);
    const tecs_column *column = &table->columns[entry->column];
    if (!entry->plain || column->watchers.count)
        return watched_column(rows, column);
    tecs_view_add(table, column, TECS_WRITE_VIEW_);
    return tecs_cell(column, rows->cursor.row);
}
