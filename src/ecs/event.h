// Observers, as the rest of the ECS sees them.
#pragma once

#include "ecs/world.h"

typedef struct tecs_listener {
    void *buried;
    struct tecs_listener *next;
    const tecs_component *event;
    tecs_observer observer;
    uint32_t plug_run;
    bool removed; // it may still be in the queue of calls
} tecs_listener;

// Queues a call of each observer, with a copy of `data`. The caller drains them and settles.
void tecs_event_queue(tecs_world *world, tecs_entity address, tecs_component *event, const void *data);

void tecs_observers_remove(tecs_world *world, tecs_observer_list *list, const tecs_component *event,
                           const tecs_observer *like); // NULL for either: any
