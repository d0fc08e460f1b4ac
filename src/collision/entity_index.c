// Keeping a spatial index in step with the entities.
#include "collision/entity_index.h"

#include "base/memory.h"
#include "ecs/query/rows.h"

enum {
    FEW = 32 // so many slots are quicker to sort by insertion
};

static void forget(entity_index *index, uint32_t slot)
{
    index_entry *entry = &index->entries.at[slot];
    if (entry->entity && index->kind->forget)
        index->kind->forget(index, entry->entity, index_item(index, slot));
    memset(index_item(index, slot), 0, index->kind->item_size);
    tecs_bvh_remove(&index->tree, slot);
    entry->entity = 0;
}

static void *measure(entity_index *index, tecs_entity entity)
{
    uint32_t slot = tecs_slot_of(entity);
    if (!ARRAY_COVER(index->items, ((size_t)slot + 1) * index->kind->item_size) || !ARRAY_COVER(index->entries, slot)) {
        index->incomplete = true;
        return NULL;
    }
    if (index->entries.at[slot].entity != entity) {
        forget(index, slot);
        index->entries.at[slot].entity = entity;
    }
    tecs_extent bounds = NO_EXTENT;
    void *item = index_item(index, slot);
    if (!index->kind->measure(index, entity, item, &bounds)) {
        forget(index, slot);
        return NULL;
    }
    if (bounds.left <= bounds.right && bounds.top <= bounds.bottom)
        index->incomplete |= !tecs_bvh_set(&index->tree, slot, bounds);
    else
        tecs_bvh_remove(&index->tree, slot);
    return item;
}

void *tecs_entity_index_refresh(entity_index *index, uint32_t slot)
{
    tecs_entity entity = index_entity(index, slot);
    return entity ? measure(index, entity) : NULL;
}

// An entity that has left may be back already, as after a restore.
static void drop_leavers(tecs_rows *rows)
{
    entity_index *index = rows->user;
    for (int i = 0; i < rows->count; i++) {
        tecs_entity entity = rows->entities[i];
        if (index_entity(index, tecs_slot_of(entity)) != entity)
            continue;
        if (tecs_has(rows->world, entity, Disabled))
            forget(index, tecs_slot_of(entity));
        else
            measure(index, entity);
    }
}

// ---- Syncing ----

static void measure_all(entity_index *index)
{
    index->incomplete = false;
    for (uint32_t slot = 0; slot < index->entries.count; slot++) {
        tecs_entity entity = index->entries.at[slot].entity;
        if (entity && (!tecs_alive(index->world, entity) || tecs_has(index->world, entity, Disabled) ||
                       !index->changed)) // without that query, nothing has told of those that left
            forget(index, slot);
    }
    for (tecs_rows rows = tecs_rows_of(index->all, 0); tecs_rows_step(&rows);)
        for (int i = 0; i < rows.count; i++)
            measure(index, rows.entities[i]);
}

// Returns how many had changed.
static uint32_t measure_changed(entity_index *index)
{
    uint32_t count = 0;
    for (tecs_rows rows = tecs_rows_of(index->changed, 0); tecs_rows_step(&rows); count += (uint32_t)rows.count) {
        for (int i = 0; i < rows.count; i++) {
            uint32_t slot = tecs_slot_of(rows.entities[i]);
            if (!measure(index, rows.entities[i]) || index->entries.at[slot].unsettled)
                continue;
            index->entries.at[slot].unsettled = ARRAY_PUSH(index->unsettled, slot);
            index->incomplete |= !index->entries.at[slot].unsettled;
        }
    }
    return count;
}

// The pointers of the last epoch are no longer in use. Most of its entities have changed again, and are measured once.
static void begin_epoch(entity_index *index)
{
    uint32_t old = index->unsettled.count;
    ARRAY_EACH (slot, index->unsettled)
        index->entries.at[*slot].unsettled = false;
    uint32_t changed = measure_changed(index);
    for (uint32_t i = 0; i < old; i++)
        if (!index->entries.at[index->unsettled.at[i]].unsettled)
            tecs_entity_index_refresh(index, index->unsettled.at[i]);
    index->unsettled.count -= old;
    if (old)
        memmove(index->unsettled.at, index->unsettled.at + old, index->unsettled.count * sizeof(uint32_t));
    index->watched_count = changed <= INDEX_WATCHED ? index->unsettled.count : 0;
    index->epoch = index->world->schedule.epoch;
}

static void continue_epoch(entity_index *index)
{
    uint32_t before = index->unsettled.count;
    for (uint32_t i = before - index->watched_count; i < before; i++)
        tecs_entity_index_refresh(index, index->unsettled.at[i]);
    measure_changed(index);
    uint32_t added = index->unsettled.count - before;
    uint32_t watched = added > INDEX_WATCHED ? 0 : index->watched_count + added;
    index->watched_count = watched < INDEX_WATCHED ? watched : INDEX_WATCHED;
}

static void measure_written(tecs_entity entity, void *index)
{
    measure(index, entity);
}

// The jobs only read the world, which stands still for them. The first to ask measures everything, and the rest wait.
static bool sync_in_parallel(entity_index *index)
{
    uint64_t epoch = index->world->schedule.epoch;
    if (atomic_load(&index->shared_epoch) == epoch)
        return true;
    while (atomic_flag_test_and_set(&index->lock))
        continue;
    if (atomic_load(&index->shared_epoch) != epoch) {
        measure_all(index);
        index->tree.visits += 8 * (uint64_t)index->tree.used; // the jobs cannot count theirs
        tecs_bvh_tighten(&index->tree);
        if (!index->incomplete)
            atomic_store(&index->shared_epoch, epoch);
    }
    bool complete = !index->incomplete;
    atomic_flag_clear(&index->lock);
    return complete;
}

bool tecs_entity_index_sync(entity_index *index)
{
    tecs_world *world = index->world;
    if (world->in_parallel)
        return sync_in_parallel(index);
    if (!index->changed) {
        const index_kind *kind = index->kind;
        for (uint32_t slot = 0; slot < index->entries.count; slot++)
            forget(index, slot);
        index->changed = tecs_query_make(world, &(tecs_query_options){.include = kind->include,
                                                                      .any = kind->any,
                                                                      .changed = kind->changed,
                                                                      .left = drop_leavers,
                                                                      .left_ids_only = true,
                                                                      .user = index});
        if (!index->changed)
            return false;
        if (tecs_staging(world))
            tecs_column_watch_assume_given(index->changed);
    }
    if (index->epoch != world->schedule.epoch)
        begin_epoch(index);
    else
        continue_epoch(index);
    index->incomplete |= !tecs_column_watch_look(&index->columns, index->changed, measure_written, index);
    if (index->incomplete)
        measure_all(index);
    tecs_bvh_tighten(&index->tree);
    return !index->incomplete || tecs_out_of_memory(NULL);
}

// The queries are made by tecs_query_make, so that a reload does not take them for the game's.
bool tecs_entity_index_open(entity_index *index, tecs_world *world, const index_kind *kind, void *user)
{
    if (index->all)
        return true;
    index->world = world;
    index->kind = kind;
    index->user = user;
    index->all = tecs_query_make(world, &(tecs_query_options){.include = kind->include, .any = kind->any});
    return index->all;
}

void tecs_entity_index_close(entity_index *index)
{
    for (uint32_t slot = 0; slot < index->entries.count; slot++)
        forget(index, slot);
    tecs_bvh_free(&index->tree);
    tecs_free(index->entries.at);
    tecs_free(index->items.at);
    tecs_free(index->unsettled.at);
    tecs_column_watch_free(&index->columns);
}

// ---- Searching ----

void tecs_entity_index_count_visits(entity_index *index, uint32_t visits)
{
    if (!index->world->in_parallel)
        index->tree.visits += visits;
}

void tecs_entity_index_probe(entity_index *index, bvh_probe *probe)
{
    tecs_entity_index_count_visits(index, tecs_bvh_probe(&index->tree, probe));
}

static int compare_slots(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

void tecs_sort_slots(slot_list *slots)
{
    if (slots->count > FEW) {
        qsort(slots->at, slots->count, sizeof *slots->at, compare_slots);
        return;
    }
    for (uint32_t i = 1; i < slots->count; i++) {
        uint32_t slot = slots->at[i], at = i;
        for (; at && slots->at[at - 1] > slot; at--)
            slots->at[at] = slots->at[at - 1];
        slots->at[at] = slot;
    }
}

static void list_slot(uint32_t slot, void *context)
{
    slot_list *slots = context;
    slots->at[slots->count++] = slot;
}

bool tecs_entity_index_list(entity_index *index, tecs_extent area, slot_list *slots)
{
    slots->count = 0;
    if (!ARRAY_RESERVE(*slots, index->tree.used))
        return false;
    index_search(index, area, list_slot, slots);
    tecs_sort_slots(slots);
    return true;
}
