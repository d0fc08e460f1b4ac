// A query's terms, and the archetypes that it matches.
#pragma once

#include "ecs/storage/sparse.h"
#include "ecs/storage/table.h"

typedef struct tecs_terms {
    uint32_t count;
    tecs_component *at[TECS_MAX_TYPES + 1]; // `exclude` may gain Disabled
} tecs_terms;

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define EACH_TERM(term, terms) for (tecs_component *const *term = (terms).at; term < (terms).at + (terms).count; term++)

typedef struct tecs_query_match {
    tecs_table *table;
    tecs_change_bits *changes; // if the query has `changed`
} tecs_query_match;

typedef struct tecs_query_callback {
    tecs_rows_fn *call;
    int host_callback;
} tecs_query_callback;

// Rows that have left a query, from one archetype and with one set of sparse components.
typedef struct tecs_leavers {
    const tecs_table *archetype; // NULL if only the ids are kept
    uint64_t sparse_set;
    tecs_table *copy;
} tecs_leavers;

struct tecs_query {
    tecs_world *world;
    ARRAY(tecs_query_match) matches; // by signature, once tecs_query_sort has been called
    uint32_t unsorted;               // so many matches at the end are not sorted yet; there is room for as many more
    void *user;
    bool filtered;                       // it has sparse terms, so not every row of a matching archetype matches
    const tecs_component *only_sparse;   // the query's only sparse term, if that is in `include`
    const tecs_component *only_excluded; // the query's only sparse term, if that is in `exclude`
    ARRAY(uint64_t) archetypes;          // if it is filtered: a bit for the `number` of each that matches
    bool destroyed;                      // the barrier will free it

    // How the rows of one run must relate, for the sparse components to be read as columns.
    enum {
        RUNS_FREE,
        RUNS_BY_SLOT, // neighbours on a page
        RUNS_SINGLE
    } runs;

    tecs_query_callback entered, left;
    bool has_events; // it is in the world's list `with_events`
    bool muted;      // the reloaded plugin no longer creates it, so its callbacks are not called
    uint32_t plugin_run;
    bool fresh; // at the barrier, all that match count as having entered
    tecs_entity_list entrants;
    ARRAY(tecs_leavers) leavers;
    uint32_t wasteful_barriers; // how many barriers in a row needed far less of the leavers' memory
    bool left_ids_only;

    uint64_t column_epoch; // one more than the world's epoch when a column of `changed` was last given out for writing
    tecs_terms changed, include, exclude, any;
};

static inline bool tecs_query_callback_is_set(tecs_query_callback callback)
{
    return callback.call || callback.host_callback;
}

static inline bool tecs_query_has_callbacks(const tecs_query *query)
{
    return tecs_query_callback_is_set(query->entered) || tecs_query_callback_is_set(query->left);
}

bool tecs_terms_have(const tecs_terms *terms, const tecs_component *component);
bool tecs_query_mentions(const tecs_query *query, const tecs_component *component);

// Whether some entities of the table can match, depending on their sparse components.
bool tecs_query_admits(const tecs_query *query, const tecs_table *table);

// As tecs_query_admits, but quick, for a filtered query and an archetype with rows.
static inline bool tecs_query_has_table(const tecs_query *query, const tecs_table *archetype)
{
    uint32_t number = archetype->number;
    return number / 64 < query->archetypes.count && query->archetypes.at[number / 64] >> number % 64 & 1;
}

bool tecs_query_passes_all(const tecs_query *query, const tecs_table *table, uint32_t slot, bool by_id);

// Whether an entity of an admitted table matches: with the sparse components that queries see, or those it has by id.
static inline bool tecs_query_passes(const tecs_query *query, const tecs_table *table, uint32_t slot, bool by_id)
{
    return !query->filtered || (query->only_sparse ? tecs_sparse_holds(query->only_sparse, slot, by_id)
                                                   : tecs_query_passes_all(query, table, slot, by_id));
}

// Whether `next`, which is in the row after `entity`, may be in the same run of rows.
static inline bool tecs_query_run_goes_on(const tecs_query *query, tecs_entity entity, tecs_entity next)
{
    return query->runs == RUNS_FREE || (query->runs == RUNS_BY_SLOT && tecs_slot_of(next) == tecs_slot_of(entity) + 1 &&
                                        tecs_slot_of(next) % PAGE_SLOTS);
}

void tecs_query_sort(tecs_query *query);

// These give false or NULL after tecs_fail.
tecs_query *tecs_query_make(tecs_world *world, const tecs_query_options *options);
bool tecs_queries_add_archetype(tecs_world *world, tecs_table *archetype);

void tecs_query_drop_matches(tecs_query *query, bool (*should_drop)(const tecs_table *archetype));
void tecs_query_free(tecs_query *query);
