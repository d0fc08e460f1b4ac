// Creating and destroying queries, and keeping their lists of matching archetypes up to date.
#include "ecs/query/query.h"

#include "base/memory.h"
#include "ecs/query/callbacks.h"
#include "ecs/reload/hooks.h"
#include "ecs/storage/sparse.h"

// ---- Matching ----

bool tecs_terms_have(const tecs_terms *terms, const tecs_component *component)
{
    EACH_TERM (term, *terms)
        if (*term == component)
            return true;
    return false;
}

bool tecs_query_mentions(const tecs_query *query, const tecs_component *component)
{
    return tecs_terms_have(&query->changed, component) || tecs_terms_have(&query->include, component) ||
           tecs_terms_have(&query->exclude, component) || tecs_terms_have(&query->any, component);
}

bool tecs_query_admits(const tecs_query *query, const tecs_table *table)
{
    EACH_TERM (term, query->include)
        if (!(*term)->sparse && !tecs_table_column(table, *term))
            return false;
    EACH_TERM (term, query->exclude)
        if (!(*term)->sparse && tecs_table_column(table, *term))
            return false;
    EACH_TERM (term, query->any)
        if ((*term)->sparse || tecs_table_column(table, *term))
            return true;
    return !query->any.count;
}

bool tecs_query_passes_all(const tecs_query *query, const tecs_table *table, uint32_t slot, bool by_id)
{
    EACH_TERM (term, query->include)
        if ((*term)->sparse && !tecs_sparse_holds(*term, slot, by_id))
            return false;
    EACH_TERM (term, query->exclude)
        if ((*term)->sparse && tecs_sparse_holds(*term, slot, by_id))
            return false;
    EACH_TERM (term, query->any)
        if ((*term)->sparse ? tecs_sparse_holds(*term, slot, by_id) : tecs_table_column(table, *term) != NULL)
            return true;
    return !query->any.count;
}

// ---- Archetypes ----

static void unlink_match(tecs_query *query, tecs_query_match match)
{
    if (match.changes || tecs_query_has_callbacks(query))
        tecs_column_cache_evict(match.table);
    ARRAY_DROP(match.table->callback_queries, query);
    if (tecs_query_has_table(query, match.table))
        query->archetypes.at[match.table->number / 64] &= ~((uint64_t)1 << match.table->number % 64);
    if (!match.changes)
        return;
    ARRAY_DROP(match.table->trackers, match.changes);
    for (uint32_t column = 0; column < match.table->column_count; column++)
        ARRAY_DROP(match.table->columns[column].trackers, match.changes);
    tecs_free(match.changes->words);
    tecs_free(match.changes);
}

static bool track_changes(tecs_query *query, tecs_query_match *match)
{
    tecs_table *table = match->table;
    if (!(match->changes = tecs_calloc(1, sizeof *match->changes)))
        return tecs_out_of_memory(NULL);
    match->changes->query = query;
    if (!tecs_changes_reserve(match->changes, table->capacity) || !ARRAY_PUSH(table->trackers, match->changes))
        return false;
    tecs_changes_fill(match->changes, 0, table->count, true);
    EACH_TERM (term, query->changed) {
        tecs_column *column = tecs_table_column(table, *term);
        if (column && !ARRAY_PUSH(column->trackers, match->changes))
            return false;
    }
    return true;
}

static bool match_archetype(tecs_query *query, tecs_table *table)
{
    if (!tecs_query_admits(query, table))
        return true;
    if (query->changed.count || tecs_query_has_callbacks(query))
        tecs_column_cache_evict(table);
    tecs_query_match match = {table, NULL};
    if (!ARRAY_RESERVE(query->matches, (size_t)query->matches.count + query->unsorted + 2) ||
        (query->filtered && !ARRAY_COVER(query->archetypes, table->number / 64)) ||
        (query->changed.count && !track_changes(query, &match)) ||
        (tecs_query_has_callbacks(query) && !ARRAY_PUSH(table->callback_queries, query))) {
        unlink_match(query, match);
        return false;
    }
    if (query->filtered)
        query->archetypes.at[table->number / 64] |= (uint64_t)1 << table->number % 64;
    query->matches.at[query->matches.count++] = match;
    query->unsorted++;
    return true;
}

bool tecs_queries_add_archetype(tecs_world *world, tecs_table *archetype)
{
    uint32_t offered = 0;
    while (offered < world->queries.all.count && match_archetype(world->queries.all.at[offered], archetype))
        offered++;
    if (offered == world->queries.all.count)
        return true;
    while (offered--) {
        tecs_query *query = world->queries.all.at[offered];
        if (tecs_query_admits(query, archetype)) {
            unlink_match(query, query->matches.at[--query->matches.count]);
            query->unsorted--;
        }
    }
    return false;
}

static int compare_matches(const void *a, const void *b)
{
    uint64_t x = ((const tecs_query_match *)a)->table->signature, y = ((const tecs_query_match *)b)->table->signature;
    return (x > y) - (x < y);
}

// Sorts the new matches in the spare room, and merges them in from the back.
void tecs_query_sort(tecs_query *query)
{
    if (!query->unsorted)
        return;
    ASSERT(!query->world->in_parallel && query->unsorted <= query->matches.capacity - query->matches.count);
    tecs_query_match *all = query->matches.at, *spare = all + query->matches.count;
    uint32_t fresh = query->unsorted, old = query->matches.count - fresh;
    memcpy(spare, all + old, fresh * sizeof *all);
    qsort(spare, fresh, sizeof *all, compare_matches);
    while (fresh) {
        tecs_query_match *last = &all[old + fresh - 1];
        *last = old && compare_matches(&all[old - 1], &spare[fresh - 1]) > 0 ? all[--old] : spare[--fresh];
    }
    query->unsorted = 0;
}

void tecs_query_drop_matches(tecs_query *query, bool (*should_drop)(const tecs_table *archetype))
{
    uint32_t kept = 0;
    tecs_query_sort(query);
    ARRAY_EACH (match, query->matches) {
        if (should_drop(match->table))
            unlink_match(query, *match);
        else
            query->matches.at[kept++] = *match;
    }
    query->matches.count = kept;

    // A copy whose callback is still due stays, but is not used again.
    ARRAY_EACH (leavers, query->leavers)
        if (leavers->archetype && should_drop(leavers->archetype))
            *leavers = (tecs_leavers){NULL, UINT64_MAX, leavers->copy};
}

// ---- Creating and destroying ----

static bool read_terms(tecs_world *world, tecs_terms *terms, const tecs_types *types)
{
    for (int i = 0; i < TECS_MAX_TYPES && types->at[i]; i++) {
        tecs_component *component = tecs_component_of(world, types->at[i]);
        if (!component)
            return false;
        if (!tecs_terms_have(terms, component))
            terms->at[terms->count++] = component;
    }
    return true;
}

static void classify_sparse_terms(tecs_query *query)
{
    uint32_t sparse_terms = 0;
    EACH_TERM (term, query->include) {
        if (!(*term)->sparse)
            continue;
        sparse_terms++;
        query->only_sparse = *term;
        if ((*term)->size && query->runs != RUNS_SINGLE)
            query->runs = (*term)->relationship ? RUNS_SINGLE : RUNS_BY_SLOT;
    }
    EACH_TERM (term, query->exclude) {
        sparse_terms += (*term)->sparse;
        if ((*term)->sparse)
            query->only_excluded = *term;
    }
    EACH_TERM (term, query->any) {
        sparse_terms += (*term)->sparse;
        if ((*term)->sparse)
            query->runs = RUNS_SINGLE;
    }
    query->filtered = sparse_terms > 0;
    if (sparse_terms > 1)
        query->only_sparse = query->only_excluded = NULL;
}

// A sparse component has no column to list its queries in, so the component counts them.
static void count_sparse_interest(const tecs_query *query, int step)
{
    const tecs_terms *lists[] = {&query->changed, &query->include, &query->exclude, &query->any};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        EACH_TERM (term, *lists[list]) {
            (*term)->tracking_queries += query->changed.count ? step : 0;
            (*term)->callback_queries += tecs_query_has_callbacks(query) ? step : 0;
            tecs_component_update_unobserved(*term);
            if ((*term)->sparse)
                memset(query->world->header.cache_keys[TECS_PAGE_CACHE_], 0, sizeof(uint64_t[TECS_CACHE_ENTRIES_]));
        }
    }
}

tecs_query *tecs_query_make(tecs_world *world, const tecs_query_options *options)
{
    tecs_query *query = tecs_malloc(sizeof *query);
    if (!query) {
        tecs_out_of_memory(NULL);
        return NULL;
    }
    *query = (tecs_query){.world = world,
                          .user = options->user,
                          .entered = {options->entered, options->host_entered},
                          .left = {options->left, options->host_left},
                          .left_ids_only = options->left_ids_only};
    tecs_component *disabled = tecs_component_of(world, TECS_TYPE(Disabled));
    bool ok = disabled && read_terms(world, &query->include, &options->include) &&
              read_terms(world, &query->exclude, &options->exclude) && read_terms(world, &query->any, &options->any) &&
              read_terms(world, &query->changed, &options->changed);
    if (ok && !tecs_query_mentions(query, disabled))
        query->exclude.at[query->exclude.count++] = disabled;
    classify_sparse_terms(query);
    count_sparse_interest(query, 1);

    ARRAY_EACH (archetype, world->storage.archetypes)
        ok = ok && (!(*archetype)->published || match_archetype(query, *archetype));

    // With room for every query in `with_events`, tecs_query_mark_events cannot fail.
    if (!ok || !ARRAY_RESERVE(world->queries.with_events, (size_t)world->queries.all.count + 1) ||
        !ARRAY_PUSH(world->queries.all, query)) {
        tecs_query_free(query);
        return NULL;
    }
    if (tecs_query_has_callbacks(query)) {
        query->fresh = true;
        tecs_query_mark_events(query);
    }
    return query;
}

tecs_query *tecs_query_create_raw(tecs_world *world, const tecs_query_options *options)
{
    if (tecs_refuse_in_parallel(world, "tecs_query_create"))
        return NULL;
    tecs_query *query = tecs_query_make(world, options);
    if (!query)
        tecs_report_error(world, "tecs_query_create");
    else
        query = tecs_reload_merge_query(world, query);
    tecs_flush_if_needed(world);
    return query;
}

void tecs_query_free(tecs_query *query)
{
    ARRAY_DROP(query->world->queries.all, query);
    count_sparse_interest(query, -1);
    ARRAY_EACH (match, query->matches)
        unlink_match(query, *match);
    tecs_leavers_free(query);
    tecs_free(query->leavers.at);
    tecs_free(query->entrants.at);
    tecs_free(query->archetypes.at);
    tecs_free(query->matches.at);
    tecs_free(query);
}

void tecs_query_destroy(tecs_query *query)
{
    if (!query || tecs_refuse_in_parallel(query->world, "tecs_query_destroy"))
        return;
    query->destroyed = true;
    tecs_query_mark_events(query);
    tecs_flush_if_needed(query->world);
}

void tecs_query_forget_changes(tecs_query *query)
{
    if (tecs_refuse_in_parallel(query->world, "tecs_query_forget_changes"))
        return;
    ARRAY_EACH (match, query->matches) {
        if (match->changes && match->changes->any) {
            tecs_changes_fill(match->changes, 0, match->table->count, false);
            match->changes->any = false;
        }
    }
}
