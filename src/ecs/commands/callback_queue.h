// The queue through which the game's callbacks are called. An operation queues its calls and then drains them. Draining
// stops at a host callback, which stays queued with the calls behind it until the host pulls them (embed.h).
// Changes are staged while the queue holds anything.
#pragma once

#include "ecs/world.h"

// A step of the engine's own work that has to keep its order with the callbacks, such as the end of a despawn.
typedef void tecs_step_fn(tecs_world *world, uint64_t argument);

typedef enum tecs_call_type {
    CALL_DONE,
    CALL_EVENT,
    CALL_ROWS,
    CALL_PLAIN,
    CALL_STEP
} tecs_call_type;

typedef struct tecs_call {
    tecs_call_type kind;
    int host_callback;
    union {
        struct tecs_event_call {
            struct tecs_observer_node *node;
            const void *data;
            tecs_entity address;
        } event;
        struct tecs_rows_call {
            tecs_rows_fn *run;
            tecs_query *query;
            tecs_table *table;
            uint32_t row, count;
        } rows;
        struct tecs_plain_call {
            tecs_plugin_fn *run;
            const void *data;
        } plain;
        struct tecs_step_call {
            tecs_step_fn *run;
            uint64_t argument;
        } step;
    };
} tecs_call;

// The rest of the call is for the caller to fill in. NULL after a report.
static inline tecs_call *tecs_call_queue(tecs_world *world, tecs_call_type kind, int host_callback)
{
    if (!ARRAY_RESERVE(world->calls, (size_t)world->calls.count + 1)) {
        tecs_report_error(world, "a callback was lost");
        return NULL;
    }
    tecs_call *call = &world->calls.at[world->calls.count++];
    call->kind = kind;
    call->host_callback = host_callback;
    return call;
}

static inline bool tecs_step_queue(tecs_world *world, tecs_step_fn *run, uint64_t argument)
{
    tecs_call *call = tecs_call_queue(world, CALL_STEP, 0);
    if (call)
        call->step = (struct tecs_step_call){run, argument};
    return call != NULL;
}

// Makes the calls from `mark` on, which is how many there were when the operation began.
void tecs_calls_drain(tecs_world *world, uint32_t mark);

// As tecs_calls_drain, but at a host callback it describes the call in the iterator and returns true.
bool tecs_calls_pull(tecs_world *world, tecs_call_iterator *iterator);
