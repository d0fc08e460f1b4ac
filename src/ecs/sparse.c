#include "ecs/sparse.h"

#include "ecs/query.h"
#include "ecs/relation.h"
#include "ecs/stage.h"

static void wipe(const tecs_component *component, tecs_page *page)
{
    memset(page, 0, sizeof *page + (component->relationship ? PAGE_SLOTS * sizeof(tecs_ends) : 0));
}

tecs_page *tecs_sparse_page(tecs_component *component, uint32_t slot)
{
    if (!ARRAY_COVER(component->pages, slot / PAGE_SLOTS))
        return NULL;
    tecs_page **page = &component->pages.at[slot / PAGE_SLOTS];
    size_t cell_size = component->relationship ? sizeof(tecs_ends) : component->size;
    if (!*page && (*page = tecs_alloc_aligned(sizeof(tecs_page) + PAGE_SLOTS * cell_size))) {
        wipe(component, *page);
        component->page_count++;
    }
    component->stored = true;
    return *page;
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
    const uint64_t wanted = (by_id ? SPARSE_HAS : SPARSE_SHOWN) * (UINT64_MAX / 0xff); // in each of eight bytes
    while (slot / PAGE_SLOTS < component->pages.count) {
        const tecs_page *page = tecs_page_of(component, slot);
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

bool tecs_sparse_flip(tecs_world *world, tecs_component *component, uint32_t slot, bool has)
{
    // The barrier looks for entities that enter or leave queries among the pending ones.
    if (component->noticed && !tecs_pending_of(world, slot))
        return false;
    if (!ARRAY_PUSH(world->flips, (tecs_flip){component, slot}))
        return false;
    uint8_t *presence = &tecs_page_of(component, slot)->presence[slot % PAGE_SLOTS];
    *presence = (*presence & SPARSE_SHOWN) | (has ? SPARSE_HAS : 0);
    world->slots.at[slot].stamp |= SLOT_SPARSE;
    world->unsettled = true;
    return true;
}

void tecs_sparse_show(tecs_world *world, tecs_component *component, uint32_t slot)
{
    uint8_t *presence = &tecs_page_of(component, slot)->presence[slot % PAGE_SLOTS];
    *presence = *presence & SPARSE_HAS ? SPARSE_HAS | SPARSE_SHOWN : 0;
    if (component->relationship)
        tecs_ends_of(component, slot)->shown = tecs_sparse_value(component, slot);
    if (!component->watched)
        return;
    tecs_place place = tecs_place_of(world, slot); // it may be new to any query that mentions the component
    ARRAY_EACH (changes, place.table->watchers)
        if (tecs_query_mentions((*changes)->query, component))
            tecs_changes_put(*changes, place.row, true);
}

void tecs_sparse_touch(tecs_world *world, const tecs_component *component, uint32_t slot, const tecs_query *except)
{
    tecs_place place = tecs_place_of(world, slot);
    ARRAY_EACH (changes, place.table->watchers)
        if ((*changes)->query != except && tecs_terms_have(&(*changes)->query->changed, component))
            tecs_changes_put(*changes, place.row, true);
}

void tecs_sparse_strip(tecs_world *world, uint32_t slot)
{
    ARRAY_EACH (component, world->sparse) {
        if ((*component)->relationship)
            tecs_edges_cut(world, *component, slot, true);
        else if (tecs_sparse_has(*component, slot) && !tecs_sparse_flip(world, *component, slot, false))
            tecs_blame(world, "tecs_despawn");
    }
}

void tecs_sparse_clear(tecs_component *component)
{
    tecs_edges_free(component);
    ARRAY_EACH (page, component->pages)
        if (*page)
            wipe(component, *page);
}

void tecs_sparse_free(tecs_component *component)
{
    tecs_edges_free(component);
    ARRAY_EACH (page, component->pages)
        free(*page);
    free(component->pages.at);
}
