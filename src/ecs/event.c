#include "ecs/event.h"

#include "ecs/calls.h"
#include "ecs/reload/plug.h"
#include "ecs/slots.h"
#include "ecs/text.h"

// NULL if the address has no observers. An entity's list is for all events.
static tecs_observer_list *list_at(tecs_world *world, tecs_entity address, tecs_component *event)
{
    if (!address)
        return &event->observers;
    const tecs_slot *slot = tecs_slot_find(world, address);
    return slot && (slot->stamp & SLOT_OBSERVED) ? &world->entity_observers.at[tecs_slot_of(address)] : NULL;
}

static bool make_list(tecs_world *world, tecs_entity address)
{
    tecs_slot *slot = tecs_slot_find(world, address);
    if (!slot)
        return tecs_fail_dead(address);
    if (!ARRAY_COVER(world->entity_observers, tecs_slot_of(address)))
        return false;
    slot->stamp |= SLOT_OBSERVED;
    return true;
}

bool tecs_observe_raw(tecs_world *world, tecs_entity address, const tecs_type *type, const tecs_observer *observer)
{
    if (!observer->call && !observer->script)
        return tecs_report(world, "tecs_observe: the observer of %s has no `call`", type->name);
    if (address && !tecs_alive(world, address) && tecs_plug_drops(world, address))
        return true;
    tecs_component *event = tecs_component_of(world, type);
    if (!event || (address && !make_list(world, address)))
        return tecs_blame(world, "tecs_observe");
    if (!address && observer->script)
        tecs_plug_note_outsider(world, "a Startup system adds an observer");

    if (event == world->on_spawn)
        tecs_ways_forget(world, NULL);

    tecs_observer_list *list = list_at(world, address, event);
    for (tecs_listener *old = tecs_replugging(world) ? list->first : NULL; old; old = old->next) {
        if (old->event == event && tecs_plug_is_stale(world, old->plug_run)) {
            old->observer = *observer;
            old->plug_run = tecs_plug_run(world);
            return true;
        }
    }
    tecs_listener *listener = malloc(sizeof *listener);
    if (!listener)
        return tecs_report(world, "tecs_observe: out of memory");
    *listener = (tecs_listener){.event = event, .observer = *observer, .plug_run = tecs_plug_run(world)};
    *(list->last ? &list->last->next : &list->first) = listener;
    list->last = listener;
    return true;
}

void tecs_observers_remove(tecs_world *world, tecs_observer_list *list, const tecs_component *event,
                           const tecs_observer *like)
{
    list->last = NULL;
    for (tecs_listener **link = &list->first, *listener; (listener = *link);) {
        const tecs_observer *observer = &listener->observer;
        if ((!event || listener->event == event) &&
            (!like ||
             (like->call == observer->call && like->user == observer->user && like->script == observer->script))) {
            *link = listener->next;
            listener->removed = true;
            tecs_bury(world, listener);
        } else {
            list->last = listener;
            link = &listener->next;
        }
    }
}

void tecs_stop_observing_raw(tecs_world *world, tecs_entity address, const tecs_type *type,
                             const tecs_observer *observer)
{
    tecs_component *event = tecs_component_known(world, type);
    tecs_observer_list *list = event ? list_at(world, address, event) : NULL;
    if (list)
        tecs_observers_remove(world, list, event, observer);
    tecs_settle(world);
}

void tecs_clear_observers(tecs_world *world, tecs_entity address)
{
    if (!address) {
        ARRAY_EACH (event, world->components)
            tecs_observers_remove(world, &(*event)->observers, NULL, NULL);
    } else if (list_at(world, address, NULL)) {
        tecs_observers_remove(world, list_at(world, address, NULL), NULL, NULL);
        world->slots.at[tecs_slot_of(address)].stamp &= ~SLOT_OBSERVED;
    }
    tecs_settle(world);
}

static tecs_listener *next_for(tecs_listener *listener, const tecs_component *event)
{
    while (listener && listener->event != event)
        listener = listener->next;
    return listener;
}

static tecs_listener *first_for(tecs_world *world, tecs_entity address, tecs_component *event)
{
    tecs_observer_list *list = event ? list_at(world, address, event) : NULL;
    return list ? next_for(list->first, event) : NULL;
}

bool tecs_observed_raw(tecs_world *world, tecs_entity address, const tecs_type *type)
{
    return first_for(world, address, tecs_component_known(world, type)) != NULL;
}

static void queue_calls(tecs_world *world, tecs_listener *first, tecs_entity address, const void *data)
{
    for (tecs_listener *listener = first; listener; listener = next_for(listener->next, first->event)) {
        tecs_call *call = tecs_call_queue(world, CALL_EVENT, listener->observer.script);
        if (call)
            call->event = (struct tecs_event_call){listener, data, address};
    }
}

void tecs_event_queue(tecs_world *world, tecs_entity address, tecs_component *event, const void *data)
{
    tecs_listener *first = first_for(world, address, event);
    if (!first)
        return;
    void *copy = tecs_arena_alloc(&world->staged, event->size, event->schema->type.alignment);
    world->unsettled = true;
    if (copy && tecs_adopt_text(world, event->schema, memcpy(copy, data, event->size)))
        queue_calls(world, first, address, copy);
    else
        tecs_blame(world, tecs_component_name(event));
}

void tecs_emit(tecs_world *world, tecs_entity address, tecs_value value)
{
    tecs_component *event = tecs_component_of(world, value.type);
    if (!event)
        tecs_blame(world, "tecs_emit");
    tecs_listener *first = first_for(world, address, event), *scripted = first;
    if (!first || tecs_plug_drops(world, address))
        return;
    while (scripted && !scripted->observer.script)
        scripted = next_for(scripted->next, event);

    // The event has to outlive this call only if it waits for the host.
    uint32_t mark = world->calls.count;
    const void *data = value.data ? value.data : event->schema->type.defaults;
    if (scripted)
        tecs_event_queue(world, address, event, data);
    else
        queue_calls(world, first, address, data);
    tecs_calls_drain(world, mark);
    tecs_settle(world);
}
