// A spatial index of the entities that match a query, which follows their changes when it is asked to.
//
// The ECS marks a value as changed when it hands out a pointer to it, and the write may come any time until that system
// ends. So the index measures each changed entity again after the system, and meanwhile watches the latest few. While a
// whole column is out, it compares that with a copy before each search.
#pragma once

#include "collision/bvh.h"
#include "collision/column_watch.h"

#include <stdatomic.h>
#include <tecs/ecs.h>

enum {
    INDEX_WATCHED = 4
};

typedef struct entity_index entity_index;

typedef struct index_kind {
    tecs_types include, any, changed; // as for a query
    size_t item_size;                 // of what the index keeps for each entity; it starts as zeros, and may move

    // Brings the item up to date, by id. Returns false if the entity lacks the components. One whose `bounds` are left
    // empty keeps its item, but is never found.
    bool (*measure)(entity_index *index, tecs_entity entity, void *item, tecs_extent *bounds);
    void (*forget)(entity_index *index, tecs_entity entity, void *item); // optional
} index_kind;

typedef struct index_entry {
    tecs_entity entity; // 0 for none
    bool unsettled;     // its slot is in that list
} index_entry;

struct entity_index {
    tecs_world *world;
    const index_kind *kind;
    void *user;
    tecs_query *all;
    tecs_query *changed; // made at the first sync, so that an index costs nothing until it is used

    bvh tree;                   // by slot
    ARRAY(index_entry) entries; // by slot
    ARRAY(uint8_t) items;       // by slot
    bool incomplete;            // the next sync measures every entity; `measure` sets it when memory runs out

    uint64_t epoch;            // of the world, at the latest sync
    ARRAY(uint32_t) unsettled; // the slots that changed in that epoch
    uint32_t watched_count;    // of the last of those
    column_watch columns;

    atomic_uint_fast64_t shared_epoch; // in which a parallel system's jobs have synced it
    atomic_flag lock;
};

// These give false after tecs_fail. An index starts as {0}.
bool tecs_entity_index_open(entity_index *index, tecs_world *world, const index_kind *kind, void *user);
bool tecs_entity_index_sync(entity_index *index); // call it before searching; the jobs of a parallel system may, too
void tecs_entity_index_close(entity_index *index);

// Measures the entity in that slot again. Returns its item, or NULL if there is none any more.
void *tecs_entity_index_refresh(entity_index *index, uint32_t slot);

static inline void *index_item(const entity_index *index, uint32_t slot)
{
    return index->items.at + slot * index->kind->item_size;
}

static inline tecs_entity index_entity(const entity_index *index, uint32_t slot)
{
    return slot < index->entries.count ? index->entries.at[slot].entity : 0;
}

// The item of a slot that a search has found; NULL if its entity has been despawned.
static inline void *index_found(entity_index *index, uint32_t slot)
{
    return tecs_living_slot_(index->world, index->entries.at[slot].entity) ? index_item(index, slot) : NULL;
}

void tecs_entity_index_count_visits(entity_index *index, uint32_t visits);

// As bvh_search and tecs_bvh_probe. The ids are slots.
static inline __attribute__((always_inline)) void
index_search(entity_index *index, tecs_extent area, void (*visit)(uint32_t slot, void *context), void *context)
{
    tecs_entity_index_count_visits(index, bvh_search(&index->tree, area, visit, context));
}

void tecs_entity_index_probe(entity_index *index, bvh_probe *probe);

typedef ARRAY(uint32_t) slot_list;

// Replaces the list by the slots that index_search finds, in rising order.
bool tecs_entity_index_list(entity_index *index, tecs_extent area, slot_list *slots);
void tecs_sort_slots(slot_list *slots);
