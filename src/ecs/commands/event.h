// Observers, as the rest of the ECS sees them.
#pragma once

#include "ecs/world.h"

typedef struct tecs_listener {
    void *buried;
    struct tecs_listener *next, *previous; // one that is removed keeps its `next`, for a walk that stands on it
    struct tecs_listener *next_in_bucket;
    const tecs_component *event;
    tecs_observer observer;
    uint64_t number; // rises along a list
    uint32_t plug_run;
    bool removed; // it may still be in the queue of calls
} tecs_listener;

// Calls the observers of the event, none of which may be the host's. Changes are staged meanwhile.
QUICK void tecs_observers_call(tecs_world *world, const tecs_observer_list *list, const tecs_component *event,
                               const void *data)
{
    uint64_t latest = world->listeners_added;
    int scopes = world->scopes, defers = world->defers;
    for (const tecs_listener *listener = list->first; listener && listener->number <= latest;
         listener = listener->next) {
        if (listener->event != event || listener->removed)
            continue;
        world->scopes = scopes + 1;
        listener->observer.call(world, data, listener->observer.user);
        world->scopes = scopes;
        world->defers = defers;
    }
}

// Calls the observers, or queues them if one is the host's. The caller settles.
void tecs_event_send(tecs_world *world, tecs_entity address, tecs_component *event, const void *data);

// Queues a call of each observer, with a copy of `data`. The caller drains them and settles.
void tecs_event_queue(tecs_world *world, tecs_entity address, tecs_component *event, const void *data);

void tecs_observer_replace(tecs_observer_list *list, tecs_listener *listener, tecs_observer observer);
void tecs_observer_remove(tecs_world *world, tecs_observer_list *list, tecs_listener *listener);
void tecs_observers_clear(tecs_world *world, tecs_observer_list *list);
