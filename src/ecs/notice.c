#include "ecs/notice.h"

#include "ecs/calls.h"
#include "ecs/rows.h"
#include "ecs/sparse.h"

void tecs_make_loud(tecs_query *query)
{
    tecs_world *world = query->world;
    if (!query->loud)
        world->loud_queries.at[world->loud_queries.count++] = query;
    query->loud = world->unsettled = true;
}

void tecs_leavers_free(tecs_query *query)
{
    ARRAY_EACH (leavers, query->leavers)
        tecs_table_free(leavers->copy);
    query->leavers.count = 0;
}

// A few small copies are kept, since in most games something leaves in most frames.
static void empty_leavers(tecs_query *query)
{
    bool small = query->leavers.count <= 16;
    ARRAY_EACH (leavers, query->leavers) {
        leavers->copy->count = 0;
        small &= tecs_table_bytes(leavers->copy) <= 1 << 16;
    }
    if (!small)
        tecs_leavers_free(query);
}

// ---- Gathering ----

static bool listens(const tecs_query *query, tecs_notice notice)
{
    return tecs_notice_wanted(notice) && !query->fresh && !query->destroyed && !query->muted;
}

// Lists the sparse components that the query's callback may read of an entity, and returns a bit for each.
static uint64_t readable_sparse(const tecs_query *query, uint32_t slot, tecs_component **out, uint32_t *count)
{
    uint64_t set = 0;
    for (uint32_t i = 0; query->filtered && i < query->include.count + query->any.count; i++) {
        bool included = i < query->include.count;
        tecs_component *term = included ? query->include.at[i] : query->any.at[i - query->include.count];
        if (term->sparse && tecs_sparse_shows(term, slot) && (included || !tecs_terms_have(&query->include, term))) {
            set |= (uint64_t)1 << i;
            out[(*count)++] = term;
        }
    }
    return set;
}

static bool add_copy(tecs_query *query, tecs_table *archetype, uint64_t sparse_set, tecs_component *const *sparse,
                     uint32_t count)
{
    tecs_component **components = tecs_arena_alloc(
        &query->world->staged, (count + archetype->column_count) * sizeof(void *), _Alignof(tecs_component *));
    if (!components)
        return false;
    memcpy(components, sparse, count * sizeof(void *));
    for (uint32_t i = 0; i < archetype->column_count; i++)
        components[count++] = archetype->columns[i].component;
    tecs_table *copy = tecs_table_create(components, count);
    if (!copy || !ARRAY_PUSH(query->leavers, (tecs_leavers){copy, sparse_set})) {
        tecs_table_free(copy);
        return false;
    }
    copy->archetype = archetype;
    return true;
}

// The copies in use stand first, in the order in which this barrier came to need them, whichever were kept from others.
static tecs_table *copy_for(tecs_query *query, tecs_table *archetype, uint32_t slot)
{
    tecs_component *sparse[2 * TECS_MAX_TYPES];
    uint32_t sparse_count = 0, at = 0;
    uint64_t sparse_set = readable_sparse(query, slot, sparse, &sparse_count);
    while (at < query->leavers.count &&
           (query->leavers.at[at].copy->archetype != archetype || query->leavers.at[at].sparse_set != sparse_set))
        at++;
    if (at == query->leavers.count && !add_copy(query, archetype, sparse_set, sparse, sparse_count))
        return NULL;
    tecs_leavers *all = query->leavers.at, found = all[at];
    for (; at && !all[at - 1].copy->count; at--)
        all[at] = all[at - 1];
    all[at] = found;
    return found.copy;
}

static void add_leaver(tecs_query *query, tecs_table *archetype, uint32_t row)
{
    uint32_t slot = tecs_slot_of(tecs_table_ids(archetype)[row]);
    tecs_make_loud(query);
    tecs_table *copy = copy_for(query, archetype, slot);
    if (!copy || !tecs_table_reserve(copy, 1)) {
        tecs_blame(query->world, "a query's `left`");
        return;
    }
    uint32_t at = tecs_table_push_copy(copy, archetype, row);
    for (const tecs_column *column = copy->columns; column < copy->columns + copy->data_count; column++)
        if (column->component->sparse)
            memcpy(tecs_cell(column, at), tecs_sparse_shown_value(column->component, slot), column->size);
}

static void add_entrant(tecs_query *query, tecs_entity entity)
{
    tecs_make_loud(query);
    if (!ARRAY_PUSH(query->entrants, entity))
        tecs_blame(query->world, "a query's `entered`");
}

static bool matches(const tecs_query *query, const tecs_table *archetype, uint32_t slot, bool by_id)
{
    return archetype && tecs_query_admits(query, archetype) && tecs_query_passes(query, archetype, slot, by_id);
}

void tecs_notice_pending(const tecs_pending *pending, const tecs_table *to)
{
    uint32_t slot = tecs_slot_of(pending->entity);
    tecs_table *from = pending->from == pending->from->archetype ? pending->from : NULL;
    for (uint32_t i = 0; from && i < from->noticers.count; i++) {
        tecs_query *query = from->noticers.at[i];
        if (listens(query, query->left) && matches(query, from, slot, false) && !matches(query, to, slot, true))
            add_leaver(query, from, pending->row);
    }
    for (uint32_t i = 0; to && i < to->noticers.count; i++) {
        tecs_query *query = to->noticers.at[i];
        if (listens(query, query->entered) && matches(query, to, slot, true) && !matches(query, from, slot, false))
            add_entrant(query, pending->entity);
    }
}

void tecs_notice_spawns(const tecs_table *nursery, uint32_t row, uint32_t count)
{
    const tecs_entity *ids = tecs_table_ids(nursery);
    ARRAY_EACH (query, nursery->archetype->noticers)
        for (uint32_t i = row; listens(*query, (*query)->entered) && i < row + count; i++)
            if (tecs_query_passes(*query, nursery, tecs_slot_of(ids[i]), true))
                add_entrant(*query, ids[i]);
}

// Of the entities that have only just entered, the query is told nothing.
static void all_leave(tecs_query *query)
{
    tecs_slot *slots = query->world->slots.at;
    ARRAY_EACH (entrant, query->entrants)
        slots[tecs_slot_of(*entrant)].stamp |= SLOT_MARKED;
    for (tecs_rows rows = tecs_rows_of(query, 0); tecs_rows_step_all(&rows);)
        for (int i = 0; i < rows.count; i++)
            if (!(slots[tecs_slot_of(rows.entities[i])].stamp & SLOT_MARKED))
                add_leaver(query, rows.cursor.table, rows.cursor.row + i);
    ARRAY_EACH (entrant, query->entrants)
        slots[tecs_slot_of(*entrant)].stamp &= ~SLOT_MARKED;
}

void tecs_notice_all_replaced(tecs_world *world)
{
    ARRAY_EACH (each, world->queries) {
        tecs_query *query = *each;
        if (listens(query, query->left))
            all_leave(query);
        if (tecs_query_has_callbacks(query)) {
            query->entrants.count = 0;
            query->fresh = true;
            tecs_make_loud(query);
        }
    }
}

// ---- Calling ----

static void queue_rows(tecs_query *query, tecs_notice notice, tecs_table *table, uint32_t row, uint32_t count)
{
    tecs_call *call = tecs_call_queue(query->world, CALL_ROWS, notice.script);
    if (call)
        call->rows = (struct tecs_rows_call){notice.call, query, table, row, count};
}

static void queue_entered(tecs_query *query)
{
    tecs_world *world = query->world;
    tecs_rows rows = tecs_rows_of(query, 0);
    while (query->fresh && !query->muted && tecs_notice_wanted(query->entered) && tecs_rows_step_all(&rows))
        queue_rows(query, query->entered, rows.cursor.table, rows.cursor.row, rows.count);

    const tecs_entity *ids = query->entrants.at;
    for (uint32_t i = 0, count; i < query->entrants.count; i += count) {
        tecs_place place = tecs_place_of(world, tecs_slot_of(ids[i]));
        for (count = 1; i + count < query->entrants.count && place.row + count < place.table->count &&
                        tecs_table_ids(place.table)[place.row + count] == ids[i + count] &&
                        tecs_query_run_goes_on(query, ids[i + count - 1], ids[i + count]);)
            count++;
        if (place.table->count)
            queue_rows(query, query->entered, place.table, place.row, count);
    }
    query->entrants.count = 0;
    query->fresh = false;
}

// Queries are called in the order in which they were made, first for all that left.
void tecs_notices_queue(tecs_world *world)
{
    if (!world->loud_queries.count)
        return;
    ARRAY_EACH (query, world->queries)
        ARRAY_EACH (leavers, (*query)->leavers)
            if (leavers->copy->count)
                queue_rows(*query, (*query)->left, leavers->copy, 0, leavers->copy->count);
    ARRAY_EACH (query, world->queries)
        if ((*query)->loud)
            queue_entered(*query);
    world->unsettled = true;
}

void tecs_notices_forget(tecs_world *world)
{
    uint32_t kept = 0;
    ARRAY_EACH (each, world->loud_queries) {
        tecs_query *query = *each;
        empty_leavers(query);
        query->entrants.count = 0;
        query->loud = query->fresh;
        if (query->destroyed)
            tecs_query_free(query);
        else if (query->loud)
            world->loud_queries.at[kept++] = query;
    }
    world->loud_queries.count = kept;
}
