// Making, finding and cutting the links of relationships.
#include "ecs/storage/relation.h"

#include "base/memory.h"
#include "ecs/storage/slots.h"

#include <inttypes.h>

static void ring_append(tecs_edge **first, tecs_edge *edge, tecs_ring ring)
{
    if (!*first)
        *first = edge->previous[ring] = edge;
    edge->next[ring] = *first;
    edge->previous[ring] = (*first)->previous[ring];
    edge->previous[ring]->next[ring] = edge;
    (*first)->previous[ring] = edge;
}

static void ring_remove(tecs_edge **first, tecs_edge *edge, tecs_ring ring)
{
    edge->previous[ring]->next[ring] = edge->next[ring];
    edge->next[ring]->previous[ring] = edge->previous[ring];
    if (*first == edge)
        *first = edge->next[ring] == edge ? NULL : edge->next[ring];
}

static void push(tecs_edge **list, tecs_edge *edge)
{
    edge->next_unused = *list;
    *list = edge;
}

static tecs_edge *pop(tecs_edge **list)
{
    tecs_edge *edge = *list;
    *list = edge->next_unused;
    return edge;
}

bool tecs_edges_reserve(tecs_component *relationship, size_t count)
{
    for (const tecs_edge *spare = relationship->free_edges; spare && count; spare = spare->next_unused)
        count--;
    for (size_t alignment = relationship->schema->type.alignment; count; count--) {
        tecs_edge *edge = tecs_malloc(sizeof *edge + alignment - 1 + relationship->size);
        if (!edge)
            return tecs_out_of_memory(NULL);
        uint8_t *after = (uint8_t *)(edge + 1);
        *edge = (tecs_edge){.made_for = relationship->schema, .value = after + (-(uintptr_t)after & (alignment - 1))};
        push(&relationship->free_edges, edge);
    }
    return true;
}

void tecs_edge_cut(tecs_world *world, tecs_component *relationship, tecs_edge *edge)
{
    uint32_t source = tecs_slot_of(edge->source);
    tecs_edge **outgoing = &tecs_ends_of(relationship, source)->outgoing;
    ring_remove(outgoing, edge, RING_OUTGOING);
    ring_remove(&tecs_ends_of(relationship, tecs_slot_of(edge->target))->incoming, edge, RING_INCOMING);
    ring_remove(&relationship->edges, edge, RING_ALL);
    push(&relationship->cut_edges, edge);
    tecs_sparse_flip(world, relationship, source, *outgoing != NULL);
}

void tecs_edges_cut(tecs_world *world, tecs_component *relationship, uint32_t slot, bool incoming_too)
{
    tecs_link_ends *ends = tecs_ends_of(relationship, slot);
    while (ends && ends->outgoing)
        tecs_edge_cut(world, relationship, ends->outgoing);
    while (ends && incoming_too && ends->incoming)
        tecs_edge_cut(world, relationship, ends->incoming);
}

void tecs_edges_recycle(tecs_component *relationship)
{
    while (relationship->cut_edges) {
        tecs_edge *edge = pop(&relationship->cut_edges);
        if (edge->made_for == relationship->schema && !edge->migrated) {
            push(&relationship->free_edges, edge);
        } else {
            tecs_free(edge->migrated);
            tecs_free(edge);
        }
    }
}

void tecs_edges_clear(tecs_component *relationship)
{
    EACH_EDGE (edge, relationship->edges, RING_ALL)
        push(&relationship->cut_edges, edge);
    relationship->edges = NULL;
    tecs_edges_recycle(relationship);
}

void tecs_free_edges_release(tecs_component *relationship)
{
    while (relationship->free_edges)
        tecs_free(pop(&relationship->free_edges));
}

// Walks both rings in step, so that a hub with very many links is as quick as its neighbour.
tecs_edge *tecs_edge_find(const tecs_component *relationship, tecs_entity source, tecs_entity target)
{
    tecs_edge *first_out = tecs_first_edge(relationship, tecs_slot_of(source), RING_OUTGOING), *out = first_out;
    tecs_edge *first_in = tecs_first_edge(relationship, tecs_slot_of(target), RING_INCOMING), *in = first_in;
    while (out && in) {
        if (out->source == source && out->target == target)
            return out;
        if (in->source == source && in->target == target)
            return in;
        out = out->next[RING_OUTGOING];
        in = in->next[RING_INCOMING];
        if (out == first_out || in == first_in)
            break;
    }
    return NULL;
}

static bool makes_cycle(const tecs_component *relationship, tecs_entity source, tecs_entity target)
{
    if (!tecs_first_edge(relationship, tecs_slot_of(source), RING_INCOMING))
        return source == target;
    while (target && target != source)
        target = tecs_first_target(relationship, target);
    return target == source;
}

bool tecs_link_allowed(const tecs_world *world, const tecs_component *relationship, tecs_entity source,
                       const void *value)
{
    tecs_entity target = tecs_target_in(value);
    const char *name = tecs_component_name(relationship);
    if (!tecs_slot_find(world, target))
        return tecs_fail("the target of %s, entity %" PRIu64 ", is not alive", name, target);
    if (source && tecs_component_is(relationship, TECS_TYPE_CASCADE) && makes_cycle(relationship, source, target))
        return tecs_fail("%s would make entity %" PRIu64 " its own ancestor", name, source);
    return true;
}

void *tecs_link_put(tecs_world *world, tecs_component *relationship, tecs_entity source, tecs_entity target)
{
    tecs_link_ends *ends = tecs_ends_of(relationship, tecs_slot_of(source));
    tecs_edge *old = ends->outgoing, *edge = old ? tecs_edge_find(relationship, source, target) : NULL;
    if (edge)
        return edge->value;
    ASSERT(relationship->free_edges);
    edge = pop(&relationship->free_edges);
    edge->source = source;
    edge->target = target;
    ring_append(&ends->outgoing, edge, RING_OUTGOING);
    ring_append(&tecs_ends_of(relationship, tecs_slot_of(target))->incoming, edge, RING_INCOMING);
    ring_append(&relationship->edges, edge, RING_ALL);
    world->slots.at[tecs_slot_of(target)].stamp |= SLOT_SPARSE | SLOT_TARGET;
    if (old && tecs_component_is(relationship, TECS_TYPE_EXCLUSIVE))
        tecs_edge_cut(world, relationship, old);
    else
        tecs_sparse_flip(world, relationship, tecs_slot_of(source), true);
    return edge->value;
}

tecs_edge *tecs_edge_below(const tecs_component *relationship, tecs_entity root, tecs_edge *edge)
{
    // A relationship that does not cascade may lead back to the root, where the walk must not start over.
    if (!edge || edge->source != root) {
        tecs_edge *child = tecs_first_edge(relationship, tecs_slot_of(edge ? edge->source : root), RING_INCOMING);
        if (child || !edge)
            return child;
    }
    for (;; edge = tecs_first_edge(relationship, tecs_slot_of(edge->target), RING_OUTGOING)) {
        if (edge->next[RING_INCOMING] != tecs_first_edge(relationship, tecs_slot_of(edge->target), RING_INCOMING))
            return edge->next[RING_INCOMING];
        if (edge->target == root)
            return NULL;
    }
}
