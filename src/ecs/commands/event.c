// Adding and removing observers, and sending events to them.
#include "ecs/commands/event.h"

#include "base/hash.h"
#include "base/memory.h"
#include "ecs/commands/callback_queue.h"
#include "ecs/commands/gate.h"
#include "ecs/reload/hooks.h"
#include "ecs/storage/slots.h"
#include "ecs/storage/text.h"

enum {
    SHORT_LIST = 16 // a list up to this length is searched without a hash table
};

// ---- A list of observers ----

static tecs_observer_node **bucket_of(const tecs_observer_list *list, const tecs_observer *observer)
{
    uint64_t hash = tecs_hash_word((uintptr_t)observer->call + tecs_hash_word((uintptr_t)observer->user) +
                                   (uint32_t)observer->host_callback);
    return &list->buckets[hash % list->bucket_count];
}

static void add_to_bucket(const tecs_observer_list *list, tecs_observer_node *node)
{
    tecs_observer_node **bucket = bucket_of(list, &node->observer);
    node->next_in_bucket = *bucket;
    *bucket = node;
}

static void drop_buckets(tecs_observer_list *list)
{
    tecs_free(list->buckets);
    list->buckets = NULL;
}

// If there is no memory for the buckets, the list is searched from its start instead.
static void make_buckets(tecs_observer_list *list)
{
    list->bucket_count = list->count;
    list->buckets = tecs_calloc(list->bucket_count, sizeof(tecs_observer_node *));
    for (tecs_observer_node *node = list->first; list->buckets && node; node = node->next)
        add_to_bucket(list, node);
}

static void append(tecs_observer_list *list, tecs_observer_node *node)
{
    node->previous = list->last;
    *(list->last ? &list->last->next : &list->first) = node;
    list->last = node;
    list->host_count += node->observer.host_callback != 0;
    if (++list->count > 2 * list->bucket_count)
        drop_buckets(list);
    if (list->buckets)
        add_to_bucket(list, node);
}

static void unlink_node(tecs_world *world, tecs_observer_list *list, tecs_observer_node *node)
{
    *(node->previous ? &node->previous->next : &list->first) = node->next;
    *(node->next ? &node->next->previous : &list->last) = node->previous;
    list->count--;
    list->host_count -= node->observer.host_callback != 0;
    node->removed = true;
    tecs_defer_free(world, node);
}

void tecs_observer_remove(tecs_world *world, tecs_observer_list *list, tecs_observer_node *node)
{
    drop_buckets(list);
    unlink_node(world, list, node);
}

void tecs_observers_clear(tecs_world *world, tecs_observer_list *list)
{
    drop_buckets(list);
    while (list->first)
        unlink_node(world, list, list->first);
}

void tecs_observer_replace(tecs_observer_list *list, tecs_observer_node *node, tecs_observer observer)
{
    drop_buckets(list);
    list->host_count += (observer.host_callback != 0) - (node->observer.host_callback != 0);
    node->observer = observer;
}

static bool is_same_observer(const tecs_observer_node *node, const tecs_component *event, const tecs_observer *observer)
{
    return node->event == event && node->observer.call == observer->call && node->observer.user == observer->user &&
           node->observer.host_callback == observer->host_callback;
}

static void remove_matching(tecs_world *world, tecs_observer_list *list, const tecs_component *event,
                            const tecs_observer *observer)
{
    if (!list->buckets && list->count > SHORT_LIST)
        make_buckets(list);
    for (tecs_observer_node *node = list->buckets ? NULL : list->first; node; node = node->next)
        if (is_same_observer(node, event, observer))
            unlink_node(world, list, node);
    for (tecs_observer_node **link = list->buckets ? bucket_of(list, observer) : NULL; link && *link;) {
        if (is_same_observer(*link, event, observer)) {
            unlink_node(world, list, *link);
            *link = (*link)->next_in_bucket;
        } else {
            link = &(*link)->next_in_bucket;
        }
    }
}

// ---- Observing ----

// NULL if the address has no observers. An entity's list is for all events.
static tecs_observer_list *list_at(tecs_world *world, tecs_entity address, tecs_component *event)
{
    if (!address)
        return &event->observers;
    const tecs_slot *slot = tecs_slot_find(world, address);
    return slot && (slot->stamp & SLOT_OBSERVED) ? &world->commands.entity_observers.at[tecs_slot_of(address)] : NULL;
}

static bool make_list(tecs_world *world, tecs_entity address)
{
    tecs_slot *slot = tecs_slot_find(world, address);
    if (!slot)
        return tecs_fail_dead(address);
    if (!ARRAY_COVER(world->commands.entity_observers, tecs_slot_of(address)))
        return false;
    slot->stamp |= SLOT_OBSERVED;
    return true;
}

bool tecs_observe_raw(tecs_world *world, tecs_entity address, const tecs_type *type, const tecs_observer *observer)
{
    if (tecs_refuse_in_parallel(world, "tecs_observe"))
        return false;
    if (!observer->call && !observer->host_callback)
        return tecs_report(world, "tecs_observe: the observer of %s has no `call`", type->name);
    if (address && !tecs_alive(world, address) && tecs_reload_drops_change(world, address))
        return true;
    tecs_component *event = tecs_component_of(world, type);
    if (!event || (address && !make_list(world, address)))
        return tecs_report_error(world, "tecs_observe");

    tecs_observer_list *list = list_at(world, address, event);
    tecs_observer_node added = {.event = event, .observer = *observer};
    if (tecs_reload_merge_observer(world, address, list, &added))
        return true;
    tecs_observer_node *node = tecs_malloc(sizeof *node);
    if (!node)
        return tecs_out_of_memory("tecs_observe") || tecs_report_error(world, NULL);
    *node = added;
    node->number = ++world->commands.observers_added;
    append(list, node);
    return true;
}

void tecs_stop_observing_raw(tecs_world *world, tecs_entity address, const tecs_type *type,
                             const tecs_observer *observer)
{
    if (tecs_refuse_in_parallel(world, "tecs_stop_observing"))
        return;
    tecs_component *event = tecs_component_known(world, type);
    tecs_observer_list *list = event ? list_at(world, address, event) : NULL;
    if (list)
        remove_matching(world, list, event, observer);
    tecs_flush_if_needed(world);
}

void tecs_clear_observers(tecs_world *world, tecs_entity address)
{
    if (tecs_refuse_in_parallel(world, "tecs_clear_observers"))
        return;
    if (!address) {
        ARRAY_EACH (event, world->components.all)
            tecs_observers_clear(world, &(*event)->observers);
    } else if (list_at(world, address, NULL)) {
        tecs_observers_clear(world, list_at(world, address, NULL));
        world->slots.at[tecs_slot_of(address)].stamp &= ~SLOT_OBSERVED;
    }
    tecs_flush_if_needed(world);
}

// ---- Emitting ----

static tecs_observer_node *next_for(tecs_observer_node *node, const tecs_component *event)
{
    while (node && node->event != event)
        node = node->next;
    return node;
}

static tecs_observer_node *first_for(tecs_world *world, tecs_entity address, tecs_component *event)
{
    tecs_observer_list *list = event ? list_at(world, address, event) : NULL;
    return list ? next_for(list->first, event) : NULL;
}

bool tecs_observed_raw(tecs_world *world, tecs_entity address, const tecs_type *type)
{
    return first_for(world, address, tecs_component_known(world, type)) != NULL;
}

void tecs_event_queue(tecs_world *world, tecs_entity address, tecs_component *event, const void *data)
{
    tecs_observer_node *first = first_for(world, address, event);
    if (!first)
        return;
    void *copy = tecs_arena_alloc(&world->commands.arena, event->size, event->schema->type.alignment);
    world->commands.needs_barrier = true;
    if (!copy || !tecs_adopt_text(world, event->schema, memcpy(copy, data, event->size))) {
        tecs_report_error(world, tecs_component_name(event));
        return;
    }
    for (tecs_observer_node *node = first; node; node = next_for(node->next, event)) {
        tecs_call *call = tecs_call_queue(world, CALL_EVENT, node->observer.host_callback);
        if (call)
            call->event = (struct tecs_event_call){node, copy, address};
    }
}

void tecs_event_send(tecs_world *world, tecs_entity address, tecs_component *event, const void *data)
{
    const tecs_observer_list *list = list_at(world, address, event);
    // During a run of the plugin the calls are queued, since that is how a reload tells them from the plugin's own.
    if (list && !list->host_count && tecs_gate_is_open(world)) {
        tecs_observers_call(world, list, event, data);
    } else if (list) {
        uint32_t mark = world->calls.count;
        tecs_event_queue(world, address, event, data);
        tecs_calls_drain(world, mark);
    }
}

void tecs_emit(tecs_world *world, tecs_entity address, tecs_value value)
{
    tecs_component *event = tecs_component_to_read(world, value.type, "tecs_emit");
    if (tecs_gate_pass(world, COMMAND_EMIT, address, value.type, value.data) != GATE_APPLY || !event)
        return;
    tecs_event_send(world, address, event, value.data ? value.data : event->schema->type.defaults);
    tecs_flush_if_needed(world);
}
