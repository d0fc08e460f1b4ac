// The pages of sparse components, and staging and applying the changes to them.
#include "ecs/storage/sparse.h"

#include "base/memory.h"
#include "ecs/commands/pending.h"
#include "ecs/query/query.h"
#include "ecs/storage/relation.h"

#define EIGHT(byte) ((byte) * (UINT64_MAX / 0xff))

static void clear_page(const tecs_component *component, tecs_sparse_page *page)
{
    memset(page, 0, sizeof *page + (component->relationship ? PAGE_SLOTS * sizeof(tecs_link_ends) : 0));
}

static bool make_page(tecs_component *component, uint32_t slot)
{
    if (!ARRAY_COVER(component->pages, slot / PAGE_SLOTS))
        return false;
    tecs_sparse_page **page = &component->pages.at[slot / PAGE_SLOTS];
    size_t cell_size = component->relationship ? sizeof(tecs_link_ends) : component->size;
    if (!*page && (*page = tecs_alloc_aligned(sizeof(tecs_sparse_page) + PAGE_SLOTS * cell_size))) {
        clear_page(component, *page);
        component->page_count++;
    }
    component->stored = true;
    return *page != NULL;
}

bool tecs_sparse_reserve(tecs_component *component, tecs_entity entity, const void *value)
{
    return make_page(component, tecs_slot_of(entity)) &&
           (!component->relationship || make_page(component, tecs_slot_of(tecs_target_in(value))));
}

void tecs_page_cache_add(tecs_world *world, const tecs_component *component, uint32_t slot)
{
    tecs_sparse_page *page = tecs_page_of(component, slot);
    if (page && component->unobserved && tecs_gate_is_open(world))
        tecs_column_cache_put(world, TECS_PAGE_CACHE_, component->schema->type.key_ + slot / PAGE_SLOTS,
                              page->presence);
}

void *tecs_sparse_value(const tecs_component *component, uint32_t slot)
{
    if (!tecs_sparse_has(component, slot))
        return NULL;
    if (component->relationship)
        return tecs_ends_of(component, slot)->outgoing->value;
    return tecs_page_cell(tecs_page_of(component, slot), slot, component->size);
}

void *tecs_sparse_shown_value(const tecs_component *component, uint32_t slot)
{
    if (!tecs_sparse_shows(component, slot))
        return NULL;
    if (component->relationship)
        return (void *)tecs_ends_of(component, slot)->shown;
    return tecs_page_cell(tecs_page_of(component, slot), slot, component->size);
}

uint32_t tecs_sparse_next(const tecs_component *component, uint32_t slot, bool by_id)
{
    const uint64_t wanted = EIGHT(by_id ? SPARSE_HAS : SPARSE_SHOWN);
    while (slot / PAGE_SLOTS < component->pages.count) {
        const tecs_sparse_page *page = tecs_page_of(component, slot);
        uint64_t eight = 0;
        if (page)
            memcpy(&eight, &page->presence[slot % PAGE_SLOTS & ~7U], sizeof eight);
        uint64_t later = (eight & wanted) >> slot % 8 * 8;
        if (later)
            return slot + __builtin_ctzll(later) / 8;
        slot = (slot | (page ? 7 : PAGE_SLOTS - 1)) + 1;
    }
    return 0;
}

uint64_t tecs_sparse_next_shown(const tecs_component *component, uint32_t *first)
{
    uint64_t bits = 0;
    uint32_t slot = *first;
    while (!bits && slot / PAGE_SLOTS < component->pages.count) {
        const tecs_sparse_page *page = component->pages.at[slot / PAGE_SLOTS];
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            uint64_t eight = 0;
            if (page)
                memcpy(&eight, &page->presence[slot % PAGE_SLOTS + 8 * i], sizeof eight);
            // The product gathers the lowest bit of each byte in its top byte.
            bits |= (eight / SPARSE_SHOWN & EIGHT(1)) * 0x0102040810204080U >> 56 << 8 * i;
        }
        slot += page ? 64 : PAGE_SLOTS;
    }
    *first = slot;
    return bits;
}

// The barrier looks for entities that enter or leave queries only among pending changes, despawns and spawns. So any
// other entity gets an empty pending change.
NOINLINE static void ensure_pending(tecs_world *world, uint32_t slot)
{
    tecs_location location = tecs_location_of(world, slot);
    bool is_known = tecs_row_is_staged(location.table, location.row) || world->slots.at[slot].stamp & SLOT_DEAD;
    if (!is_known && !tecs_pending_of(world, slot))
        tecs_report_error(world, "a query's callback was lost");
}

void tecs_sparse_flip(tecs_world *world, tecs_component *component, uint32_t slot, bool has)
{
    tecs_sparse_page *page = component->pages.at[slot / PAGE_SLOTS];
    ASSERT(page && !world->in_parallel);
    if (!page->flipped) {
        page->next_flipped = component->first_flipped;
        component->first_flipped = slot / PAGE_SLOTS + 1;
    }
    page->flipped |= (uint64_t)1 << slot % PAGE_SLOTS / 8;
    uint8_t *presence = &page->presence[slot % PAGE_SLOTS];
    *presence = (*presence & SPARSE_SHOWN) | SPARSE_FLIPPED | (has ? SPARSE_HAS : 0);
    world->slots.at[slot].stamp |= SLOT_SPARSE;
    world->commands.needs_barrier = true;
    if (component->callback_queries && !world->snapshot.refilling)
        ensure_pending(world, slot);
}

static void show(tecs_world *world, tecs_component *component, uint32_t slot)
{
    if (component->relationship)
        tecs_ends_of(component, slot)->shown = tecs_sparse_value(component, slot);
    if (!component->tracking_queries)
        return;
    tecs_location location = tecs_location_of(world, slot); // it may be new to any query that mentions the component
    ARRAY_EACH (changes, location.table->trackers)
        if (tecs_query_mentions((*changes)->query, component))
            tecs_changes_mark(*changes, location.row);
}

void tecs_sparse_show(tecs_world *world, tecs_component *component)
{
    while (component->first_flipped) {
        uint32_t first_slot = (component->first_flipped - 1) * PAGE_SLOTS;
        tecs_sparse_page *page = tecs_page_of(component, first_slot);
        for (; page->flipped; page->flipped &= page->flipped - 1) {
            uint32_t at = __builtin_ctzll(page->flipped) * 8;
            uint64_t eight, flipped;
            memcpy(&eight, &page->presence[at], sizeof eight);
            flipped = component->unobserved ? 0 : eight & EIGHT(SPARSE_FLIPPED);
            eight = (eight & EIGHT(SPARSE_HAS)) * (SPARSE_HAS | SPARSE_SHOWN);
            memcpy(&page->presence[at], &eight, sizeof eight);
            for (; flipped; flipped &= flipped - 1)
                show(world, component, first_slot + at + __builtin_ctzll(flipped) / 8);
        }
        component->first_flipped = page->next_flipped;
    }
}

void tecs_sparse_touch(tecs_world *world, const tecs_component *component, uint32_t slot, const tecs_query *except)
{
    tecs_location location = tecs_location_of(world, slot);
    ARRAY_EACH (changes, location.table->trackers)
        if ((*changes)->query != except && tecs_terms_have(&(*changes)->query->changed, component))
            tecs_changes_mark(*changes, location.row);
}

void *tecs_sparse_add(tecs_world *world, tecs_component *component, tecs_entity entity, const void *value)
{
    uint32_t slot = tecs_slot_of(entity);
    if (component->relationship)
        return tecs_link_put(world, component, entity, tecs_target_in(value));
    if (!tecs_sparse_has(component, slot))
        tecs_sparse_flip(world, component, slot, true);
    return tecs_page_cell(component->pages.at[slot / PAGE_SLOTS], slot, component->size);
}

void tecs_sparse_remove(tecs_world *world, tecs_component *component, uint32_t slot, bool incoming_links_too)
{
    if (component->relationship)
        tecs_edges_cut(world, component, slot, incoming_links_too);
    else if (tecs_sparse_has(component, slot))
        tecs_sparse_flip(world, component, slot, false);
}

void tecs_sparse_clear(tecs_component *component)
{
    tecs_edges_clear(component);
    component->first_flipped = 0;
    ARRAY_EACH (page, component->pages)
        if (*page)
            clear_page(component, *page);
}

void tecs_sparse_free(tecs_component *component)
{
    tecs_edges_clear(component);
    tecs_free_edges_release(component);
    ARRAY_EACH (page, component->pages)
        tecs_free(*page);
    tecs_free(component->pages.at);
}
