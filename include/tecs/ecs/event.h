// Events go to an address: 0 for the world, or an entity, whose observers last until it is despawned.
// Observers are called within tecs_emit, in the order in which they were added, and may change anything. One that is
// added meanwhile misses that event; one that is removed is not called again.
#pragma once

#include <tecs/ecs/world.h>

TECS_BEGIN_C

TECS_EVENT(OnSpawn, (tecs_entity, entity));   // at 0; the entity is readable
TECS_EVENT(OnDespawn, (tecs_entity, entity)); // at the entity, then at 0; it is still readable, and its children gone

// `event` points to the event's struct, and is good during the call.
typedef void tecs_observer_fn(tecs_world *world, const void *event, void *user);

typedef struct tecs_observer {
    tecs_observer_fn *call;
    void *user;
    int host_callback; // see embed.h
} tecs_observer;

// tecs_observe(world, 0, OnSpawn, .call = count_spawn, .user = &total)
#define tecs_observe(world, address, T, ...) \
    tecs_observe_raw(world, address, TECS_TYPE(T), TECS_OPTIONS_(tecs_observer, __VA_ARGS__))
bool tecs_observe_raw(tecs_world *world, tecs_entity address, const tecs_type *type, const tecs_observer *observer);

// Removes the observers that were added with the same arguments.
#define tecs_stop_observing(world, address, T, ...) \
    tecs_stop_observing_raw(world, address, TECS_TYPE(T), TECS_OPTIONS_(tecs_observer, __VA_ARGS__))
void tecs_stop_observing_raw(tecs_world *world, tecs_entity address, const tecs_type *type,
                             const tecs_observer *observer);
void tecs_clear_observers(tecs_world *world, tecs_entity address);

#define tecs_observed(world, address, T) tecs_observed_raw(world, address, TECS_TYPE(T))
bool tecs_observed_raw(tecs_world *world, tecs_entity address, const tecs_type *type);

void tecs_emit(tecs_world *world, tecs_entity address, tecs_value value);

TECS_END_C
