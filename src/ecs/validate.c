// Checks each redundant structure of a world against the one that it is derived from.
#include "ecs/validate.h"

#include "base/memory.h"
#include "ecs/query/query.h"
#include "ecs/storage/relation.h"
#include "ecs/storage/slots.h"

#define CHECK(condition)                                               \
    do {                                                               \
        if (!(condition))                                              \
            return tecs_fail("%s: %s is false", __func__, #condition); \
    } while (0)

static bool is_registered(const tecs_world *world, const tecs_table *table)
{
    return table->id < world->storage.tables.count && world->storage.tables.at[table->id] == table;
}

static bool check_nothing_staged(const tecs_world *world)
{
    const tecs_world_commands *commands = &world->commands;
    CHECK(!world->in_parallel && !world->calls.count && !world->scratch.count);
    CHECK(!commands->pending.count && !commands->despawned.count);
    CHECK(!commands->spawning.count && !commands->retagged.count);
    return true;
}

// ---- Tables and ids ----

static bool check_columns(const tecs_table *table)
{
    uint64_t signature = 0;
    CHECK(table->count <= table->capacity && table->capacity <= table->ids.capacity);
    for (uint32_t i = 0; i < table->column_count; i++) {
        const tecs_column *column = &table->columns[i];
        CHECK(column->type == column->component->index && column->size == column->component->size);
        CHECK(tecs_table_column(table, column->component) == column && !column->component->sparse);
        CHECK((i < table->data_count) == (column->size > 0));
        CHECK(!column->size || column->capacity >= table->capacity);
        signature += tecs_signature_part(column->component);
    }
    CHECK(table->signature == signature);
    return true;
}

static bool check_toggles(const tecs_world *world, const tecs_table *table)
{
    for (const tecs_table_type *entry = table->entries; entry <= table->entries + table->entry_mask; entry++) {
        CHECK(!entry->plain || entry->column >= 0 || entry->toggle);
        if (!entry->toggle)
            continue;
        const tecs_component *component = world->components.by_type.at[entry->type];
        CHECK(component && is_registered(world, entry->toggle));
        CHECK(component->sparse || !tecs_table_column(entry->toggle, component) == (entry->column >= 0));
    }
    return true;
}

static bool check_archetype(const tecs_world *world, const tecs_table *table)
{
    CHECK(is_registered(world, table) && table->world == world && table->archetype == table);
    CHECK(table->spawn_target == table && !table->next_buffer && !table->staged_end && !table->spawning);
    CHECK(!table->batch && !table->retagged && !table->arrivals);
    CHECK(table->published || !table->count);
    if (!check_columns(table) || !check_toggles(world, table))
        return false;
    for (uint32_t row = 0; row < table->count; row++) {
        const tecs_slot *slot = tecs_slot_find(world, tecs_table_ids(table)[row]);
        CHECK(slot && slot->table == table->id && slot->row == row);
    }
    return true;
}

// Each row has a slot that points to it, so equal counts mean that each living slot has a row.
static bool check_tables(const tecs_world *world)
{
    size_t rows = 0, living = 0, registered = 0;
    ARRAY_EACH (archetype, world->storage.archetypes) {
        if (!check_archetype(world, *archetype))
            return false;
        rows += (*archetype)->count;
    }
    ARRAY_EACH (table, world->storage.tables)
        registered += *table != NULL;
    ARRAY_EACH (slot, world->slots) {
        CHECK(!(slot->stamp & (SLOT_DYING | SLOT_MARKED | SLOT_CLEARED)));
        living += !(slot->stamp & SLOT_DEAD);
    }
    CHECK(living == rows && world->slots.at[0].stamp & SLOT_DEAD);
    CHECK(registered == world->storage.archetypes.count + TABLE_FIRST);
    CHECK(world->storage.spawn_numbers.count >= world->slots.capacity);
    return true;
}

static bool check_id_pool(const tecs_world *world, const tecs_entity_list *pool, bool *is_listed)
{
    ARRAY_EACH (entity, *pool) {
        uint32_t slot = tecs_slot_of(*entity);
        CHECK(slot && slot < world->slots.count && *entity >> 32 <= MAX_GENERATION);
        CHECK(world->slots.at[slot].stamp & SLOT_DEAD && !is_listed[slot]);
        is_listed[slot] = true;
    }
    return true;
}

static bool check_free_ids(const tecs_world *world)
{
    bool *is_listed = tecs_calloc(world->slots.count, sizeof *is_listed);
    if (!is_listed)
        return tecs_out_of_memory(NULL);
    bool ok = check_id_pool(world, &world->storage.free_ids, is_listed) &&
              check_id_pool(world, &world->storage.derived_ids, is_listed);
    tecs_free(is_listed);
    return ok;
}

// ---- Caches ----

static bool check_cached_column(const tecs_world *world, tecs_cache_kind_ kind, uint32_t at)
{
    const tecs_world_header_ *header = &world->header;
    uint64_t key = header->cache_keys[kind][at];
    const tecs_component *component =
        key >> 32 < world->components.by_type.count ? world->components.by_type.at[key >> 32] : NULL;
    CHECK(component && key % TECS_CACHE_ENTRIES_ == at);
    CHECK(kind == TECS_READ_CACHE_ || tecs_gate_is_open(world));
    uint64_t number = key - component->schema->type.key_; // of a table or a page
    if (kind == TECS_PAGE_CACHE_) {
        CHECK(component->unobserved && number < component->pages.count);
        CHECK(header->cached[kind][at] == (uint8_t *)component->pages.at[number]);
        return true;
    }
    const tecs_table *table = number < world->storage.tables.count ? world->storage.tables.at[number] : NULL;
    const tecs_column *column = table ? tecs_table_column(table, component) : NULL;
    CHECK(column && header->cached[kind][at] == column->data);
    if (kind == TECS_WRITE_CACHE_)
        CHECK(component->plain && header->trackers[at] == (column->trackers.count ? &column->trackers : NULL));
    return true;
}

static bool check_column_caches(const tecs_world *world)
{
    for (tecs_cache_kind_ kind = TECS_READ_CACHE_; kind <= TECS_PAGE_CACHE_; kind++)
        for (uint32_t at = 0; at < TECS_CACHE_ENTRIES_; at++)
            if (world->header.cache_keys[kind][at] && !check_cached_column(world, kind, at))
                return false;
    return true;
}

static bool check_spawn_cache(const tecs_world *world, const tecs_spawn_cache_ *cache)
{
    CHECK(is_registered(world, cache->root) && is_registered(world, cache->archetype));
    for (const tecs_spawn_column_ *cached = cache->columns; cached < cache->columns + cache->column_count; cached++) {
        const tecs_component *component = world->components.by_type.at[cached->type];
        CHECK(component && cached->size == component->size);
        const tecs_column *column = tecs_table_column(cache->archetype, component);
        CHECK(!column == component->sparse);
        CHECK(cache->layout != cache->archetype->layout || cached->cells == (column ? column->data : NULL));
    }
    return true;
}

static bool check_spawn_caches(const tecs_world *world)
{
    ARRAY_EACH (cache, world->commands.spawn_caches)
        if (!check_spawn_cache(world, *cache))
            return false;
    for (uint32_t at = 0; at < TECS_SPAWN_CACHES_; at++) {
        const tecs_spawn_cache_ *cache = world->header.spawn_caches[at];
        if (!cache)
            continue;
        bool is_listed = false;
        ARRAY_EACH (listed, world->commands.spawn_caches)
            is_listed |= *listed == cache;
        CHECK(is_listed && cache->plain && cache->root == world->storage.root && tecs_gate_is_open(world));
    }
    return true;
}

// ---- Queries ----

static uint32_t times_listed(const tecs_change_trackers_ *trackers, const tecs_change_bits *changes)
{
    uint32_t count = 0;
    ARRAY_EACH (each, *trackers)
        count += *each == changes;
    return count;
}

static bool check_change_bits(const tecs_query *query, const tecs_table *table, const tecs_change_bits *changes)
{
    CHECK(changes->query == query && changes->capacity >= table->capacity);
    CHECK(changes->any || tecs_changes_find(changes, 0, table->count, true) == table->count);
    CHECK(times_listed(&table->trackers, changes) == 1);
    for (const tecs_column *column = table->columns; column < table->columns + table->column_count; column++)
        CHECK(times_listed(&column->trackers, changes) == tecs_terms_have(&query->changed, column->component));
    return true;
}

static bool check_match(const tecs_query *query, const tecs_query_match *match)
{
    const tecs_table *table = match->table;
    CHECK(is_registered(query->world, table) && table->published && tecs_query_admits(query, table));
    CHECK(!match->changes == !query->changed.count);
    uint32_t listed = 0;
    ARRAY_EACH (each, table->callback_queries)
        listed += *each == query;
    CHECK(listed == tecs_query_has_callbacks(query));
    return !match->changes || check_change_bits(query, table, match->changes);
}

static bool check_query(const tecs_world *world, const tecs_query *query)
{
    uint32_t admitted = 0;
    ARRAY_EACH (archetype, world->storage.archetypes) {
        bool matches = (*archetype)->published && tecs_query_admits(query, *archetype);
        CHECK(!query->filtered || tecs_query_has_table(query, *archetype) == matches);
        admitted += matches;
    }
    CHECK(query->matches.count == admitted && query->unsorted <= admitted);
    for (uint32_t i = 0; i < admitted; i++) {
        const tecs_query_match *match = &query->matches.at[i];
        if (!check_match(query, match))
            return false;
        if (i && i < admitted - query->unsorted)
            CHECK(match[-1].table != match->table && match[-1].table->signature <= match->table->signature);
    }
    return true;
}

// The totals show that no table points back to a query that does not match it.
static bool check_queries(const tecs_world *world)
{
    int64_t trackers = 0, callbacks = 0;
    ARRAY_EACH (each, world->queries.all) {
        const tecs_query *query = *each;
        if (!check_query(world, query))
            return false;
        trackers += query->changed.count ? query->matches.count : 0;
        callbacks += tecs_query_has_callbacks(query) ? query->matches.count : 0;
    }
    ARRAY_EACH (archetype, world->storage.archetypes) {
        trackers -= (*archetype)->trackers.count;
        callbacks -= (*archetype)->callback_queries.count;
    }
    CHECK(!trackers && !callbacks);
    return true;
}

// ---- Sparse components and links ----

static bool check_page(const tecs_world *world, const tecs_sparse_page *page, uint32_t first_slot)
{
    CHECK(!page->flipped);
    for (uint32_t at = 0, slot = first_slot; at < PAGE_SLOTS; at++, slot++) {
        if (!page->presence[at])
            continue;
        CHECK(page->presence[at] == (SPARSE_HAS | SPARSE_SHOWN) && slot < world->slots.count);
        CHECK((world->slots.at[slot].stamp & (SLOT_DEAD | SLOT_SPARSE)) == SLOT_SPARSE);
    }
    return true;
}

// Adds the ring's length to `count`. The edges of RING_ALL belong to no one slot.
static bool check_ring(tecs_edge *first, tecs_ring ring, uint32_t slot, size_t *count)
{
    EACH_EDGE (edge, first, ring) {
        CHECK(edge->next[ring]->previous[ring] == edge);
        CHECK(ring == RING_ALL || tecs_slot_of(ring == RING_OUTGOING ? edge->source : edge->target) == slot);
        ++*count;
    }
    return true;
}

static bool check_links(const tecs_world *world, const tecs_component *relationship)
{
    size_t counts[RING_COUNT] = {0};
    if (!check_ring(relationship->edges, RING_ALL, 0, &counts[RING_ALL]))
        return false;
    EACH_EDGE (edge, relationship->edges, RING_ALL) {
        const tecs_slot *target = tecs_slot_find(world, edge->target);
        CHECK(tecs_slot_find(world, edge->source) && target && target->stamp & SLOT_TARGET);
        CHECK(!tecs_component_is(relationship, TECS_TYPE_EXCLUSIVE) || edge->next[RING_OUTGOING] == edge);
    }
    for (uint32_t slot = 0; slot < world->slots.count; slot++) {
        const tecs_link_ends *ends = tecs_ends_of(relationship, slot);
        if (!ends)
            continue;
        CHECK(tecs_sparse_has(relationship, slot) == (ends->outgoing != NULL));
        CHECK(!ends->outgoing || ends->shown == ends->outgoing->value);
        if (!check_ring(ends->outgoing, RING_OUTGOING, slot, &counts[RING_OUTGOING]) ||
            !check_ring(ends->incoming, RING_INCOMING, slot, &counts[RING_INCOMING]))
            return false;
    }
    CHECK(counts[RING_OUTGOING] == counts[RING_ALL] && counts[RING_INCOMING] == counts[RING_ALL]);
    return true;
}

static bool check_sparse(const tecs_world *world, const tecs_component *component)
{
    bool is_tracked = false, has_callbacks = false;
    ARRAY_EACH (query, world->queries.all) {
        is_tracked |= (*query)->changed.count && tecs_query_mentions(*query, component);
        has_callbacks |= tecs_query_has_callbacks(*query) && tecs_query_mentions(*query, component);
    }
    CHECK(is_tracked == (component->tracking_queries > 0) && has_callbacks == (component->callback_queries > 0));
    CHECK(component->unobserved == (component->plain && !is_tracked && !has_callbacks));
    CHECK(!component->first_flipped && !component->cut_edges);

    uint32_t pages = 0;
    for (uint32_t number = 0; number < component->pages.count; number++) {
        const tecs_sparse_page *page = component->pages.at[number];
        if (page && !check_page(world, page, number * PAGE_SLOTS))
            return false;
        pages += page != NULL;
    }
    CHECK(component->page_count == pages);
    return !component->relationship || check_links(world, component);
}

bool tecs_world_validate(const tecs_world *world)
{
    if (!check_nothing_staged(world) || !check_tables(world) || !check_free_ids(world) || !check_column_caches(world) ||
        !check_spawn_caches(world) || !check_queries(world))
        return false;
    ARRAY_EACH (component, world->components.sparse)
        if (!check_sparse(world, *component))
            return tecs_wrap_error("%s", tecs_component_name(*component));
    return true;
}
