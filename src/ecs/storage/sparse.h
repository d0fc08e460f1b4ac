// Sparse components: values in pages that are indexed by slot and never move.
#pragma once

#include "ecs/world.h"

enum {
    PAGE_SLOTS = TECS_PAGE_SLOTS_
};

// A relationship's cell. Each pointer is to the oldest edge of a ring.
typedef struct tecs_link_ends {
    struct tecs_edge *outgoing, *incoming;
    const void *shown; // the value that queries see
} tecs_link_ends;

enum {
    SPARSE_HAS = TECS_SPARSE_HAS_,
    SPARSE_SHOWN = TECS_SPARSE_SHOWN_,
    SPARSE_FLIPPED = TECS_SPARSE_FLIPPED_,
};

typedef struct tecs_sparse_page {
    uint8_t presence[PAGE_SLOTS];
    uint64_t flipped;      // a bit for each group of eight slots in which one is SPARSE_FLIPPED
    uint32_t next_flipped; // the next page with flips: its number plus one, or 0
    _Alignas(64) uint8_t cells[];
} tecs_sparse_page;

_Static_assert(offsetof(tecs_sparse_page, flipped) == PAGE_SLOTS &&
                   offsetof(tecs_sparse_page, cells) == TECS_PAGE_CELLS_,
               "the inline functions see another layout");

static inline tecs_sparse_page *tecs_page_of(const tecs_component *component, uint32_t slot)
{
    return slot / PAGE_SLOTS < component->pages.count ? component->pages.at[slot / PAGE_SLOTS] : NULL;
}

static inline void *tecs_page_cell(tecs_sparse_page *page, uint32_t slot, uint32_t size)
{
    return page->cells + (size_t)(slot % PAGE_SLOTS) * size;
}

static inline bool tecs_sparse_holds(const tecs_component *component, uint32_t slot, bool by_id)
{
    tecs_sparse_page *page = tecs_page_of(component, slot);
    return page && (page->presence[slot % PAGE_SLOTS] & (by_id ? SPARSE_HAS : SPARSE_SHOWN));
}

static inline bool tecs_sparse_has(const tecs_component *component, uint32_t slot)
{
    return tecs_sparse_holds(component, slot, true);
}

static inline bool tecs_sparse_shows(const tecs_component *component, uint32_t slot)
{
    return tecs_sparse_holds(component, slot, false);
}

// Enters the slot's page in the cache of the inline functions, if it exists and the component is `unobserved`.
void tecs_page_cache_add(tecs_world *world, const tecs_component *component, uint32_t slot);

// Both give NULL if the entity lacks the component.
void *tecs_sparse_value(const tecs_component *component, uint32_t slot);       // by id
void *tecs_sparse_shown_value(const tecs_component *component, uint32_t slot); // as queries see it

// The first slot from `slot` on that has the component, by id or as queries see it; 0 at the end.
uint32_t tecs_sparse_next(const tecs_component *component, uint32_t slot, bool by_id);

// Finds the next 64 slots, from `*first` on, of which queries see some with the component. Returns a bit for each of
// those, or 0 at the end, and sets `*first` to the slot after them. It must be a multiple of 64.
uint64_t tecs_sparse_next_shown(const tecs_component *component, uint32_t *first);

// Stages whether the entity has the component. Its page must exist.
void tecs_sparse_flip(tecs_world *world, tecs_component *component, uint32_t slot, bool has);
void tecs_sparse_show(tecs_world *world, tecs_component *component); // applies its flips
void tecs_sparse_touch(tecs_world *world, const tecs_component *component, uint32_t slot, const tecs_query *except);

// Makes the pages that a value needs. False after tecs_fail.
bool tecs_sparse_reserve(tecs_component *component, tecs_entity entity, const void *value);

// These two stage a change, and cannot fail. Adding needs the pages, and for a link a free edge; it returns the cell.
void *tecs_sparse_add(tecs_world *world, tecs_component *component, tecs_entity entity, const void *value);
void tecs_sparse_remove(tecs_world *world, tecs_component *component, uint32_t slot, bool incoming_links_too);

void tecs_sparse_clear(tecs_component *component); // keeps the pages
void tecs_sparse_free(tecs_component *component);
