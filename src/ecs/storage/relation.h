// The links of a relationship. Each is an edge in three rings, which keep the order in which they were made.
#pragma once

#include "ecs/storage/sparse.h"

typedef enum tecs_ring {
    RING_OUTGOING, // of its source
    RING_INCOMING, // of its target
    RING_ALL,
    RING_COUNT
} tecs_ring;

typedef struct tecs_edge {
    struct tecs_edge *next_unused;
    const tecs_schema *made_for;
    struct tecs_edge *next[RING_COUNT], *previous[RING_COUNT];
    tecs_entity source, target;
    void *value;    // in the same block
    void *migrated; // once a reload has changed the type: a separate block, which `value` points to
} tecs_edge;

// `edge` is each of the ring in turn. The ring must not change meanwhile.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_EDGE(edge, first, ring) \
    for (tecs_edge *edge = (first); edge; edge = edge->next[ring] == (first) ? NULL : edge->next[ring])
// NOLINTEND(bugprone-macro-parentheses)

static inline tecs_entity tecs_target_in(const void *value)
{
    return value ? *(const tecs_entity *)value : 0;
}

// NULL if no entity of that page has ever been linked.
static inline tecs_link_ends *tecs_ends_of(const tecs_component *relationship, uint32_t slot)
{
    tecs_sparse_page *page = tecs_page_of(relationship, slot);
    return page ? tecs_page_cell(page, slot, sizeof(tecs_link_ends)) : NULL;
}

static inline tecs_edge *tecs_first_edge(const tecs_component *relationship, uint32_t slot, tecs_ring ring)
{
    const tecs_link_ends *ends = tecs_ends_of(relationship, slot);
    return !ends ? NULL : ring == RING_OUTGOING ? ends->outgoing : ends->incoming;
}

// 0 if the source has no link.
static inline tecs_entity tecs_first_target(const tecs_component *relationship, tecs_entity source)
{
    const tecs_edge *edge = tecs_first_edge(relationship, tecs_slot_of(source), RING_OUTGOING);
    return edge ? edge->target : 0;
}

tecs_edge *tecs_edge_find(const tecs_component *relationship, tecs_entity source, tecs_entity target); // or NULL

// The edge after `edge` in a depth-first walk below `root`; the first if `edge` is NULL. For exclusive relationships.
tecs_edge *tecs_edge_below(const tecs_component *relationship, tecs_entity root, tecs_edge *edge);

// These give false or NULL after tecs_fail.
bool tecs_link_allowed(const tecs_world *world, const tecs_component *relationship, tecs_entity source,
                       const void *value);
bool tecs_edges_reserve(tecs_component *relationship, size_t count); // so many more links need no memory

// The value of the link, which is made if need be. Both pages and a free edge must exist.
void *tecs_link_put(tecs_world *world, tecs_component *relationship, tecs_entity source, tecs_entity target);
void tecs_edge_cut(tecs_world *world, tecs_component *relationship, tecs_edge *edge);
void tecs_edges_cut(tecs_world *world, tecs_component *relationship, uint32_t slot, bool incoming_too);
void tecs_edges_recycle(tecs_component *relationship); // makes the cut edges free
void tecs_edges_clear(tecs_component *relationship);   // leaves the pages as they are
void tecs_free_edges_release(tecs_component *relationship);
