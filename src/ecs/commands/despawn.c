// Despawning entities: sending OnDespawn, and taking their children along.
#include "base/memory.h"
#include "ecs/commands/callback_queue.h"
#include "ecs/commands/event.h"
#include "ecs/commands/gate.h"
#include "ecs/commands/pending.h"
#include "ecs/storage/relation.h"
#include "ecs/storage/slots.h"

static void mark_despawned(tecs_world *world, tecs_entity entity)
{
    tecs_slot *slot = tecs_slot_if(world, entity, SLOT_FLAGS & ~SLOT_DYING);
    if (slot && ARRAY_PUSH(world->scratch, entity))
        slot->stamp |= SLOT_DYING;
    else if (slot)
        tecs_report_error(world, "tecs_despawn");
}

static void mark_children(tecs_world *world, tecs_entity parent)
{
    if (!(world->slots.at[tecs_slot_of(parent)].stamp & SLOT_TARGET))
        return;
    ARRAY_EACH (relationship, world->components.sparse) {
        bool cascades = (*relationship)->relationship && tecs_component_is(*relationship, TECS_TYPE_CASCADE);
        tecs_edge *first = cascades ? tecs_first_edge(*relationship, tecs_slot_of(parent), RING_INCOMING) : NULL;
        EACH_EDGE (edge, first, RING_INCOMING)
            mark_despawned(world, edge->source);
    }
}

// After memory has run out, the entity lives on, and may be despawned again.
static void cancel_despawn(tecs_world *world, tecs_entity entity)
{
    world->slots.at[tecs_slot_of(entity)].stamp &= ~SLOT_DYING;
}

static void finish_despawn(tecs_world *world, tecs_entity entity);

// Marks the descendants of the marked entities, breadth first. Their despawns are queued in reverse, children first.
static void queue_marked(tecs_world *world)
{
    for (uint32_t i = 0; i < world->scratch.count; i++)
        mark_children(world, world->scratch.at[i]);
    while (world->scratch.count) {
        OnDespawn event = {world->scratch.at[--world->scratch.count]};
        tecs_event_queue(world, event.entity, world->components.on_despawn, &event);
        tecs_event_queue(world, 0, world->components.on_despawn, &event);
        if (!tecs_step_queue(world, finish_despawn, event.entity))
            cancel_despawn(world, event.entity);
    }
}

static void finish_despawn(tecs_world *world, tecs_entity entity)
{
    mark_children(world, entity); // an observer may have given it new ones
    queue_marked(world);
    if (!tecs_pending_despawn(world, entity)) {
        cancel_despawn(world, entity);
        tecs_report_error(world, "tecs_despawn");
    }
}

NOINLINE static void despawn_by_queue(tecs_world *world, tecs_entity entity)
{
    if (tecs_gate_pass(world, COMMAND_DESPAWN, entity, NULL, NULL) != GATE_APPLY)
        return;
    uint32_t mark = world->calls.count;
    mark_despawned(world, entity);
    queue_marked(world);
    tecs_calls_drain(world, mark);
}

// The despawn's last step is queued first, so that it comes before whatever an observer leaves in the queue.
NOINLINE static void despawn_observed(tecs_world *world, tecs_entity entity)
{
    uint32_t mark = world->calls.count;
    if (!tecs_step_queue(world, finish_despawn, entity))
        return;
    world->slots.at[tecs_slot_of(entity)].stamp |= SLOT_DYING;
    tecs_observers_call(world, &world->components.on_despawn->observers, world->components.on_despawn,
                        &(OnDespawn){entity});
    bool has_children = world->slots.at[tecs_slot_of(entity)].stamp & SLOT_TARGET;
    if (world->calls.count == mark + 1 && !has_children && tecs_pending_despawn(world, entity))
        world->calls.count = mark;
    else
        tecs_calls_drain(world, mark);
}

NOINLINE static void despawn_any(tecs_world *world, tecs_entity entity)
{
    const tecs_observer_list *observers = &world->components.on_despawn->observers;
    bool has_no_links_or_observers = tecs_slot_if(world, entity, SLOT_SPARSE | SLOT_DERIVED);
    if (!LIKELY(has_no_links_or_observers && !observers->host_count && tecs_gate_is_open(world)))
        despawn_by_queue(world, entity);
    else if (observers->first)
        despawn_observed(world, entity);
    else if (!tecs_pending_despawn(world, entity))
        tecs_report_error(world, "tecs_despawn");
    tecs_flush_if_needed(world);
}

void tecs_despawn(tecs_world *world, tecs_entity entity)
{
    tecs_slot *slot = tecs_slot_if(world, entity, 0);
    bool is_unobserved = slot && !world->components.on_despawn->observers.first && tecs_gate_is_open(world);
    if (LIKELY(is_unobserved && tecs_pending_despawn_row(world, entity, slot)))
        tecs_flush_if_needed(world);
    else
        despawn_any(world, entity);
}

void tecs_despawn_all(tecs_world *world)
{
    if (tecs_refuse_in_parallel(world, "tecs_despawn_all"))
        return;
    // The ids are listed first, so that entities which observers spawn meanwhile stay alive.
    tecs_entity_list living = {0};
    if (!ARRAY_RESERVE(living, world->slots.count) || !living.at) {
        tecs_report_error(world, "tecs_despawn_all");
        return;
    }
    for (uint32_t slot = 1; slot < world->slots.count; slot++)
        if (!(world->slots.at[slot].stamp & SLOT_DEAD))
            living.at[living.count++] = tecs_entity_in(world, slot);
    int scope = tecs_scope_open(world);
    ARRAY_EACH (entity, living)
        tecs_despawn(world, *entity);
    tecs_free(living.at);
    tecs_scope_close(world, scope);
}
