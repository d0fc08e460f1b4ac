// A query's loop: finding the next run of matching rows, and the columns of that run.
#include "ecs/query/rows.h"

#include "ecs/commands/job.h"
#include "ecs/commands/pending.h"
#include "ecs/schedule/system.h"
#include "ecs/storage/sparse.h"

ALWAYS_INLINE bool set_run(tecs_rows *rows, tecs_table *table, uint32_t row, uint32_t count)
{
    rows->cursor.table = table;
    rows->cursor.table_id = table->id;
    rows->cursor.row = row;
    rows->entities = tecs_table_ids(table) + row;
    rows->count = (int)count;
    return true;
}

// Describes the longest run of matching rows that starts at `row`, which matches, and stops before `end`.
ALWAYS_INLINE uint32_t take_run(tecs_rows *rows, tecs_table *table, uint32_t row, uint32_t end)
{
    const tecs_query *query = rows->cursor.query;
    const tecs_entity *ids = tecs_table_ids(table);
    uint32_t next = query->filtered ? row + 1 : end;
    if (query->only_excluded)
        while (next < end && !tecs_sparse_shows(query->only_excluded, tecs_slot_of(ids[next])))
            next++;
    else
        while (next < end && tecs_query_run_goes_on(query, ids[next - 1], ids[next]) &&
               tecs_query_passes(query, table, tecs_slot_of(ids[next]), false))
            next++;
    set_run(rows, table, row, next - row);
    return next;
}

// `cursor.next` is the row to go on from, in the archetype of `cursor.match`.
ALWAYS_INLINE bool next_in_tables(tecs_rows *rows, bool changed_only)
{
    struct tecs_cursor *cursor = &rows->cursor;
    const tecs_query *query = cursor->query;
    for (; cursor->match < query->matches.count; cursor->match++, cursor->next = 0) {
        tecs_table *table = query->matches.at[cursor->match].table;
        tecs_change_bits *changes = changed_only ? query->matches.at[cursor->match].changes : NULL;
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
            cursor->next = passes ? take_run(rows, table, row, end) : row + 1;
            if (changes)
                tecs_changes_fill(changes, row, cursor->next - row, false);
            if (passes)
                return true;
        }
    }
    return false;
}

// Iterates over the rarest sparse component, so that entities which lack it cost nothing.
static bool next_in_sparse(tecs_rows *rows, const tecs_component *rarest)
{
    struct tecs_cursor *cursor = &rows->cursor;
    const tecs_query *query = cursor->query;
    while (cursor->slots || (cursor->slots = tecs_sparse_next_shown(rarest, &cursor->next))) {
        uint32_t bit = __builtin_ctzll(cursor->slots), slot = cursor->next - 64 + bit;
        cursor->slots &= cursor->slots - 1;
        tecs_location location = tecs_location_of(rows->world, slot);
        if (!tecs_query_has_table(query, location.table) ||
            !(query->only_sparse || tecs_query_passes_all(query, location.table, slot, false)))
            continue;

        // A run goes on while both the rows and the slots are neighbours.
        const tecs_entity *ids = tecs_table_ids(location.table) + location.row;
        uint32_t count = 1, most = query->runs == RUNS_SINGLE ? 1 : location.table->count - location.row;
        while (count < most && tecs_slot_of(ids[count]) == slot + count && bit + count < 64 &&
               cursor->slots >> (bit + count) & 1 &&
               (query->only_sparse || tecs_query_passes_all(query, location.table, slot + count, false))) {
            cursor->slots &= cursor->slots - 1;
            count++;
        }
        return set_run(rows, location.table, location.row, count);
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

NOINLINE static bool next_changed(tecs_rows *rows)
{
    return next_in_tables(rows, true);
}

// Scattered changes make short runs. The next run is mostly a few bits further in the same table, so that comes first.
bool tecs_rows_step_filtered(tecs_rows *rows)
{
    struct tecs_cursor *cursor = &rows->cursor;
    const tecs_query *query = cursor->query;
    if (!query->changed.count)
        return tecs_rows_step_all(rows);
    if (query->filtered || !cursor->next || cursor->next >= cursor->table->count)
        return next_changed(rows);

    uint64_t *words = query->matches.at[cursor->match].changes->words;
    uint32_t at = cursor->next / 64, last = (cursor->table->count - 1) / 64;
    uint64_t ahead = words[at] >> cursor->next % 64 << cursor->next % 64;
    while (!ahead && at < last)
        ahead = words[++at];
    uint64_t carry = ahead + (ahead & -ahead); // clears the lowest run of ones, and sets the bit above it
    uint32_t end = at * 64 + (carry ? __builtin_ctzll(carry) : 64);
    if (!carry || end > cursor->table->count) {
        cursor->next = at * 64 > cursor->next ? at * 64 : cursor->next;
        return next_changed(rows);
    }
    uint32_t row = at * 64 + __builtin_ctzll(ahead);
    words[at] &= ~(ahead & ~carry);
    cursor->row = row;
    cursor->next = end;
    rows->entities = tecs_table_ids(cursor->table) + row;
    rows->count = (int)(end - row);
    return true;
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
    tecs_rows rows = tecs_rows_of(query, world->schedule.running ? world->schedule.running->dt : 0);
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

NOINLINE static void *sparse_column(const tecs_rows *rows, const tecs_type *type, bool writing)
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
    for (int i = 0; writing && component->tracking_queries && i < rows->count; i++)
        tecs_sparse_touch(rows->world, component, tecs_slot_of(rows->entities[i]), query);
    return tecs_sparse_shown_value(component, tecs_slot_of(rows->entities[0]));
}

// NULL unless the type is the query's one sparse component, and no query has to be told about it.
ALWAYS_INLINE void *unobserved_sparse_column(const tecs_rows *rows, const tecs_type *type)
{
    const tecs_component *only = rows->cursor.query->only_sparse;
    if (!only || only->index != type->index || !only->unobserved || rows->cursor.table_id == TABLE_NONE)
        return NULL;
    uint32_t slot = tecs_slot_of(rows->entities[0]);
    return tecs_page_cell(only->pages.at[slot / PAGE_SLOTS], slot, only->size);
}

const void *tecs_column_raw(const tecs_rows *rows, const tecs_type *type)
{
    const tecs_table *table = rows->cursor.table;
    int at = tecs_table_entry(table, type->index)->column;
    if (at < 0) {
        const tecs_component *known = tecs_component_known(rows->world, type);
        void *cells = unobserved_sparse_column(rows, type);
        return cells || (known && !known->sparse) ? cells : sparse_column(rows, type, false);
    }
    tecs_column_cache_add(table, &table->columns[at], TECS_READ_CACHE_);
    return tecs_cell(&table->columns[at], rows->cursor.row);
}

NOINLINE static void *refuse_key(const tecs_rows *rows)
{
    tecs_report(rows->world, "tecs_column_mut: a Key is changed by tecs_set alone");
    return NULL;
}

void tecs_mark_rows_(const tecs_rows *rows, const tecs_change_trackers_ *trackers)
{
    tecs_column *column = (tecs_column *)((char *)trackers - offsetof(tecs_column, trackers));
    column->given_epoch = (uint32_t)(rows->world->schedule.epoch + 1);
    for (uint32_t i = trackers->count; i--;) {
        tecs_change_bits *changes = trackers->at[i];
        if (changes->query == rows->cursor.query)
            continue;
        ((tecs_query *)changes->query)->column_epoch = rows->world->schedule.epoch + 1;
        if (rows->count == 1)
            tecs_changes_mark(changes, rows->cursor.row);
        else
            tecs_changes_fill(changes, rows->cursor.row, rows->count, true);
    }
}

NOINLINE static void *any_column_mut(const tecs_rows *rows, const tecs_type *type)
{
    const tecs_table *table = rows->cursor.table;
    const tecs_table_type *entry = tecs_table_entry(table, type->index);
    if (entry->column < 0)
        return sparse_column(rows, type, true);
    const tecs_column *column = &table->columns[entry->column];
    if (column->component == rows->world->components.key)
        return refuse_key(rows);
    if (entry->plain)
        tecs_column_cache_add(table, column, TECS_WRITE_CACHE_);
    tecs_mark_rows_(rows, &column->trackers);
    return tecs_cell(column, rows->cursor.row);
}

void *tecs_column_mut_raw(const tecs_rows *rows, const tecs_type *type)
{
    if (rows->world->in_parallel)
        return tecs_job_column_mut(rows, type);
    void *cells = unobserved_sparse_column(rows, type);
    return cells ? cells : any_column_mut(rows, type);
}
