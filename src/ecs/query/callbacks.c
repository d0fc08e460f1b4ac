// Recording which entities enter and leave each query, and queueing its callbacks.
#include "ecs/query/callbacks.h"

#include "ecs/commands/callback_queue.h"
#include "ecs/query/rows.h"
#include "ecs/storage/sparse.h"

void tecs_query_mark_events(tecs_query *query)
{
    tecs_world *world = query->world;
    ASSERT(world->queries.with_events.capacity >= world->queries.all.count);
    if (!query->has_events)
        world->queries.with_events.at[world->queries.with_events.count++] = query;
    query->has_events = world->commands.needs_barrier = true;
}

void tecs_leavers_free(tecs_query *query)
{
    ARRAY_EACH (leavers, query->leavers)
        tecs_table_free(leavers->copy);
    query->leavers.count = 0;
}

// The copies are kept for the next barrier, unless they are many, or have long been far larger than needed.
static void empty_leavers(tecs_query *query)
{
    const uint32_t most_copies = 64, few_rows = 1024, patience = 64;
    size_t rows = 0, capacity = 0;
    ARRAY_EACH (leavers, query->leavers) {
        rows += leavers->copy->count;
        capacity += leavers->copy->capacity;
        leavers->copy->count = 0;
    }
    query->wasteful_barriers = capacity > few_rows + 8 * rows ? query->wasteful_barriers + 1 : 0;
    if (query->leavers.count > most_copies || query->wasteful_barriers > patience ||
        query->world->commands.compact_wanted)
        tecs_leavers_free(query);
}

// ---- Gathering ----

static bool wants_callback(const tecs_query *query, tecs_query_callback callback)
{
    return tecs_query_callback_is_set(callback) && !query->fresh && !query->destroyed && !query->muted;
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

static bool add_copy(tecs_query *query, tecs_leavers leavers, tecs_component *const *sparse, uint32_t count)
{
    uint32_t column_count = leavers.archetype ? leavers.archetype->column_count : 0;
    tecs_component **components = tecs_arena_alloc(&query->world->commands.arena,
                                                   (count + column_count) * sizeof(void *), _Alignof(tecs_component *));
    if (!components)
        return false;
    memcpy(components, sparse, count * sizeof(void *));
    for (uint32_t i = 0; i < column_count; i++)
        components[count++] = leavers.archetype->columns[i].component;
    if (!(leavers.copy = tecs_table_create(components, count)) || !ARRAY_PUSH(query->leavers, leavers)) {
        tecs_table_free(leavers.copy);
        return false;
    }
    return true;
}

// Moves the copy up behind those already in use. Callbacks are then called in the order of this barrier's changes,
// whichever copies were kept from earlier ones.
NOINLINE static tecs_table *find_copy(tecs_query *query, const tecs_table *archetype, uint32_t slot)
{
    tecs_component *sparse[2 * TECS_MAX_TYPES];
    uint32_t sparse_count = 0, at = 0;
    tecs_leavers wanted = {archetype, archetype ? readable_sparse(query, slot, sparse, &sparse_count) : 0, NULL};
    while (at < query->leavers.count &&
           (query->leavers.at[at].archetype != archetype || query->leavers.at[at].sparse_set != wanted.sparse_set))
        at++;
    tecs_query_mark_events(query);
    if (at == query->leavers.count && !add_copy(query, wanted, sparse, sparse_count))
        return NULL;
    tecs_leavers *all = query->leavers.at, found = all[at];
    for (; at && !all[at - 1].copy->count; at--)
        all[at] = all[at - 1];
    all[at] = found;
    return found.copy;
}

// The table that takes leavers of this archetype, with room for so many. NULL if there is no memory.
ALWAYS_INLINE tecs_table *copy_for(tecs_query *query, const tecs_table *archetype, uint32_t slot, uint32_t rows)
{
    archetype = query->left_ids_only ? NULL : archetype;
    tecs_table *copy = NULL;
    for (uint32_t i = 0; !copy && !query->filtered && i < query->leavers.count; i++)
        if (query->leavers.at[i].archetype == archetype && query->leavers.at[i].copy->count)
            copy = query->leavers.at[i].copy;
    copy = copy ? copy : find_copy(query, archetype, slot);
    if (LIKELY(copy && (rows <= copy->capacity - copy->count || tecs_table_reserve(copy, rows))))
        return copy;
    query->world->commands.lost = "a query's `left`";
    return NULL;
}

static void add_leaver(tecs_query *query, const tecs_table *archetype, uint32_t row)
{
    uint32_t slot = tecs_slot_of(tecs_table_ids(archetype)[row]);
    tecs_table *copy = copy_for(query, archetype, slot, 1);
    if (!copy)
        return;
    uint32_t at = copy->count;
    tecs_table_gather(copy, archetype, tecs_table_ids(archetype) + row, &row, 1);
    for (uint32_t i = 0; query->filtered && i < copy->data_count; i++) {
        const tecs_column *column = &copy->columns[i];
        if (column->component->sparse)
            memcpy(tecs_cell(column, at), tecs_sparse_shown_value(column->component, slot), column->size);
    }
}

static void add_entrants(tecs_query *query, const tecs_entity *entities, uint32_t count)
{
    tecs_query_mark_events(query);
    if (!ARRAY_RESERVE(query->entrants, (size_t)query->entrants.count + count)) {
        query->world->commands.lost = "a query's `entered`";
        return;
    }
    memcpy(query->entrants.at + query->entrants.count, entities, count * sizeof *entities);
    query->entrants.count += count;
}

// Whether a query with callbacks matches the archetype, which may be NULL.
static bool has_table(const tecs_query *query, const tecs_table *archetype)
{
    for (uint32_t i = 0; archetype && i < archetype->callback_queries.count; i++)
        if (archetype->callback_queries.at[i] == query)
            return true;
    return false;
}

static bool matches(const tecs_query *query, const tecs_table *archetype, uint32_t slot, bool by_id)
{
    return has_table(query, archetype) && tecs_query_passes(query, archetype, slot, by_id);
}

bool tecs_events_need_each_entity(const tecs_table *from, const tecs_table *to)
{
    for (uint32_t i = 0; from && i < from->callback_queries.count; i++)
        if (from->callback_queries.at[i]->filtered)
            return true;
    for (uint32_t i = 0; to && i < to->callback_queries.count; i++)
        if (to->callback_queries.at[i]->filtered || !has_table(to->callback_queries.at[i], from))
            return true;
    return false;
}

bool tecs_move_has_no_events(const tecs_table *from, const tecs_table *to)
{
    return from->callback_queries.count == to->callback_queries.count && !tecs_events_need_each_entity(from, to);
}

void tecs_events_record_move(tecs_entity entity, const tecs_table *from, uint32_t row, const tecs_table *to)
{
    uint32_t slot = tecs_slot_of(entity);
    for (uint32_t i = 0; from && i < from->callback_queries.count; i++) {
        tecs_query *query = from->callback_queries.at[i];
        if (query->filtered && wants_callback(query, query->left) && tecs_query_passes(query, from, slot, false) &&
            !matches(query, to, slot, true))
            add_leaver(query, from, row);
    }
    for (uint32_t i = 0; to && i < to->callback_queries.count; i++) {
        tecs_query *query = to->callback_queries.at[i];
        if (wants_callback(query, query->entered) && tecs_query_passes(query, to, slot, true) &&
            !matches(query, from, slot, false))
            add_entrants(query, &entity, 1);
    }
}

void tecs_events_record_left(const tecs_table *from, const tecs_table *to, const tecs_entity *entities,
                             const uint32_t *rows, uint32_t count)
{
    ARRAY_EACH (each, from->callback_queries) {
        tecs_query *query = *each;
        bool leaves = !query->filtered && wants_callback(query, query->left) && !has_table(query, to);
        tecs_table *copy = leaves ? copy_for(query, from, 0, count) : NULL;
        if (copy)
            tecs_table_gather(copy, from, entities, rows, count);
    }
}

void tecs_events_record_spawns(const tecs_table *table, uint32_t row, uint32_t count)
{
    const tecs_entity *ids = tecs_table_ids(table);
    ARRAY_EACH (each, table->archetype->callback_queries) {
        tecs_query *query = *each;
        if (!wants_callback(query, query->entered))
            continue;
        if (!query->filtered)
            add_entrants(query, ids + row, count);
        for (uint32_t i = row; query->filtered && i < row + count; i++)
            if (tecs_query_passes(query, table, tecs_slot_of(ids[i]), true))
                add_entrants(query, &ids[i], 1);
    }
}

static void all_tables_leave(tecs_query *query)
{
    for (tecs_rows rows = tecs_rows_of(query, 0); tecs_rows_step_all(&rows);) {
        tecs_table *copy = copy_for(query, rows.cursor.table, 0, rows.count);
        if (copy)
            tecs_table_append(copy, rows.cursor.table, rows.cursor.row, rows.count);
    }
}

// An entity that entered at this same barrier gets neither `entered` nor `left`.
static void all_leave(tecs_query *query)
{
    if (!query->filtered && !query->entrants.count) {
        all_tables_leave(query);
        return;
    }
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

void tecs_events_record_reset(tecs_world *world)
{
    ARRAY_EACH (each, world->queries.all) {
        tecs_query *query = *each;
        if (wants_callback(query, query->left))
            all_leave(query);
        if (tecs_query_has_callbacks(query)) {
            query->entrants.count = 0;
            query->fresh = true;
            tecs_query_mark_events(query);
        }
    }
}

// ---- Calling ----

static void queue_rows(tecs_query *query, tecs_query_callback callback, tecs_table *table, uint32_t row, uint32_t count)
{
    tecs_call *call = tecs_call_queue(query->world, CALL_ROWS, callback.host_callback);
    if (call)
        call->rows = (struct tecs_rows_call){callback.call, query, table, row, count};
}

static void queue_entered(tecs_query *query)
{
    tecs_world *world = query->world;
    tecs_rows rows = tecs_rows_of(query, 0);
    while (query->fresh && !query->muted && tecs_query_callback_is_set(query->entered) && tecs_rows_step_all(&rows))
        queue_rows(query, query->entered, rows.cursor.table, rows.cursor.row, rows.count);

    const tecs_entity *ids = query->entrants.at;
    for (uint32_t i = 0, count; i < query->entrants.count; i += count) {
        tecs_location place = tecs_location_of(world, tecs_slot_of(ids[i]));
        for (count = 1; i + count < query->entrants.count && place.row + count < place.table->count &&
                        tecs_table_ids(place.table)[place.row + count] == ids[i + count] &&
                        tecs_query_run_goes_on(query, ids[i + count - 1], ids[i + count]);)
            count++;
        if (place.row < place.table->count)
            queue_rows(query, query->entered, place.table, place.row, count);
    }
    query->entrants.count = 0;
    query->fresh = false;
}

// All `left` callbacks come before all `entered` ones, each kind in the order in which the queries were created.
void tecs_query_callbacks_queue(tecs_world *world)
{
    if (!world->queries.with_events.count)
        return;
    ARRAY_EACH (query, world->queries.all)
        ARRAY_EACH (leavers, (*query)->leavers)
            if (leavers->copy->count)
                queue_rows(*query, (*query)->left, leavers->copy, 0, leavers->copy->count);
    ARRAY_EACH (query, world->queries.all)
        if ((*query)->has_events)
            queue_entered(*query);
    world->commands.needs_barrier = true;
}

void tecs_query_events_clear(tecs_world *world)
{
    uint32_t kept = 0;
    ARRAY_EACH (each, world->queries.with_events) {
        tecs_query *query = *each;
        empty_leavers(query);
        query->entrants.count = 0;
        query->has_events = query->fresh;
        if (query->destroyed)
            tecs_query_free(query);
        else if (query->has_events)
            world->queries.with_events.at[kept++] = query;
    }
    world->queries.with_events.count = kept;
}
