// The public calls that follow and cut the links of a relationship.
#include "ecs/reload/hooks.h"
#include "ecs/storage/relation.h"
#include "ecs/storage/slots.h"

// NULL if there is nothing to follow from that entity.
static tecs_component *relationship_at(tecs_world *world, tecs_entity entity, const tecs_type *type, const char *call)
{
    tecs_component *component = tecs_component_to_read(world, type, call);
    if (component && !component->relationship)
        tecs_report(world, "%s: %s is not a relationship", call, type->name);
    else if (tecs_slot_find(world, entity))
        return component;
    return NULL;
}

void *tecs_link_raw(tecs_world *world, tecs_entity source, const tecs_type *type, tecs_entity target)
{
    if (tecs_refuse_in_parallel(world, "tecs_link"))
        return NULL;
    tecs_component *relationship = relationship_at(world, source, type, "tecs_link");
    tecs_edge *edge = relationship ? tecs_edge_find(relationship, source, target) : NULL;
    if (edge && relationship->tracking_queries)
        tecs_sparse_touch(world, relationship, tecs_slot_of(source), NULL);
    return edge ? edge->value : NULL;
}

void tecs_unlink_raw(tecs_world *world, tecs_entity source, const tecs_type *type, tecs_entity target)
{
    if (tecs_refuse_in_parallel(world, "tecs_unlink"))
        return;
    tecs_component *relationship = relationship_at(world, source, type, "tecs_unlink");
    tecs_edge *edge = relationship ? tecs_edge_find(relationship, source, target) : NULL;
    if (edge && !tecs_reload_drops_change(world, source))
        tecs_edge_cut(world, relationship, edge);
    tecs_flush_if_needed(world);
}

static size_t list_ring(const tecs_component *relationship, tecs_entity entity, tecs_ring ring, tecs_entity *out,
                        size_t capacity)
{
    size_t count = 0;
    tecs_edge *first = relationship ? tecs_first_edge(relationship, tecs_slot_of(entity), ring) : NULL;
    EACH_EDGE (edge, first, ring)
        if (count++ < capacity)
            out[count - 1] = ring == RING_OUTGOING ? edge->target : edge->source;
    return count;
}

size_t tecs_targets_raw(tecs_world *world, tecs_entity source, const tecs_type *type, tecs_entity *out, size_t capacity)
{
    return list_ring(relationship_at(world, source, type, "tecs_targets"), source, RING_OUTGOING, out, capacity);
}

size_t tecs_sources_raw(tecs_world *world, tecs_entity target, const tecs_type *type, tecs_entity *out, size_t capacity)
{
    return list_ring(relationship_at(world, target, type, "tecs_sources"), target, RING_INCOMING, out, capacity);
}

size_t tecs_descendants_raw(tecs_world *world, tecs_entity root, const tecs_type *type, tecs_entity *out,
                            size_t capacity)
{
    const tecs_component *relationship = relationship_at(world, root, type, "tecs_descendants");
    if (!relationship)
        return 0;
    if (!tecs_component_is(relationship, TECS_TYPE_EXCLUSIVE))
        return tecs_report(world, "tecs_descendants: %s is not exclusive", type->name);
    size_t count = 0;
    for (tecs_edge *edge = NULL; (edge = tecs_edge_below(relationship, root, edge));)
        if (edge->source != root && count++ < capacity)
            out[count - 1] = edge->source;
    return count;
}

tecs_entity tecs_parent(tecs_world *world, tecs_entity child)
{
    const tecs_component *child_of = relationship_at(world, child, TECS_TYPE(ChildOf), "tecs_parent");
    return child_of ? tecs_first_target(child_of, child) : 0;
}
