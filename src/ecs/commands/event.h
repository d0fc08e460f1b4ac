// Observers, as the rest of the ECS sees them.
#pragma once

#include "ecs/world.h"

typedef struct tecs_observer_node {
    void *next_to_free;
    struct tecs_observer_node *next, *previous; // a removed node keeps its `next`, since a loop may be at it
    struct tecs_observer_node *next_in_bucket;
    const tecs_component *event;
    tecs_observer observer;
    uint64_t number; // counts up, so that an event can skip the observers added during it
    uint32_t plugin_run;
    bool removed; // it may still be in the queue of calls
} tecs_observer_node;

// Calls the observers of the event, none of which may be a host callback. Changes are staged meanwhile.
ALWAYS_INLINE void tecs_observers_call(tecs_world *world, const tecs_observer_list *list, const tecs_component *event,
                                       const void *data)
{
    uint64_t latest = world->commands.observers_added;
    int scopes = world->scopes, defers = world->defers;
    for (const tecs_observer_node *node = list->first; node && node->number <= latest; node = node->next) {
        if (node->event != event || node->removed)
            continue;
        world->scopes = scopes + 1;
        node->observer.call(world, data, node->observer.user);
        world->scopes = scopes;
        world->defers = defers;
    }
}

// Calls the observers, or queues them if one is a host callback. The caller then calls tecs_flush_if_needed.
void tecs_event_send(tecs_world *world, tecs_entity address, tecs_component *event, const void *data);

// Queues a call of each observer, with a copy of `data`. The caller drains the queue, and flushes.
void tecs_event_queue(tecs_world *world, tecs_entity address, tecs_component *event, const void *data);

void tecs_observer_replace(tecs_observer_list *list, tecs_observer_node *node, tecs_observer observer);
void tecs_observer_remove(tecs_world *world, tecs_observer_list *list, tecs_observer_node *node);
void tecs_observers_clear(tecs_world *world, tecs_observer_list *list);
