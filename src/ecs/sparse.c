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
    while (component->pages.count <= slot / PAGE_SLOTS)
        if (!ARRAY_PUSH(component->pages, NULL))
            return NULL;
    tecs_page **page = &component->pages.at[slot / PAGE_SLOTS];
    size_t cell_size = component->relationship ? sizeof(tecs_ends) : component->size;
    if (!*page && (*page = tecs_alloc_aligned(sizeof(tecs_page) + PAGE_SLOTS * cell_size)))
        wipe(component, *page);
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
    while (slot / PAGE_SLOTS < component->pages.count) {
        tecs_page *page = tecs_page_of(component, slot);
        struct tecs_presence presence = page ? *tecs_presence_in(page, slot) : (struct tecs_presence){0};
        uint64_t later = (by_id ? presence.has : presence.shown) >> slot % 64;
        if (later)
            return slot + __builtin_ctzll(later);
        slot = (slot | (page ? 63 : PAGE_SLOTS - 1)) + 1;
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
    struct tecs_presence *presence = tecs_presence_in(tecs_page_of(component, slot), slot);
    presence->has = has ? presence->has | tecs_presence_bit(slot) : presence->has & ~tecs_presence_bit(slot);
    world->slots.at[slot].stamp |= SLOT_SPARSE;
    world->unsettled = true;
    return true;
}

void tecs_sparse_show(tecs_world *world, tecs_component *component, uint32_t slot)
{
    struct tecs_presence *presence = tecs_presence_in(tecs_page_of(component, slot), slot);
    uint64_t bit = tecs_presence_bit(slot);
    if ((presence->has ^ presence->shown) & bit) {
        presence->shown ^= bit;
        component->shown_count += presence->has & bit ? 1 : -1;
    }
    if (component->relationship)
        tecs_ends_of(component, slot)->shown = tecs_sparse_value(component, slot);
    if (component->watched)
        tecs_sparse_touch(world, component, slot, NULL);
}

void tecs_sparse_touch(tecs_world *world, const tecs_component *component, uint32_t slot, const tecs_query *except)
{
    tecs_place place = tecs_place_of(world, slot);
    ARRAY_EACH (changes, place.table->watchers)
        if ((*changes)->query != except && tecs_query_mentions((*changes)->query, component))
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
    component->shown_count = 0;
}

void tecs_sparse_free(tecs_component *component)
{
    tecs_edges_free(component);
    ARRAY_EACH (page, component->pages)
        free(*page);
    free(component->pages.at);
}
