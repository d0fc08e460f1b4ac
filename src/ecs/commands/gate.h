// The gate that each change to an entity passes. It is open but in two cases: a parallel system's changes are recorded
// for later (job.h), and a reload drops some of the plugin's (reload/hooks.h).
//
// The fast paths only ask tecs_gate_is_open, and the inline functions not even that: the caches that lead them to a
// write are kept empty while the gate is shut.
#pragma once

#include "ecs/commands/job.h"
#include "ecs/reload/hooks.h"

typedef enum tecs_gate_result {
    GATE_APPLY,   // the caller makes the change
    GATE_HANDLED, // the change is recorded or dropped
    GATE_FAILED,  // there was no memory to record it, which has been reported
} tecs_gate_result;

// `type` and `data` are NULL where the kind of change has none.
static inline tecs_gate_result tecs_gate_pass(tecs_world *world, tecs_job_command_kind kind, tecs_entity entity,
                                              const tecs_type *type, const void *data)
{
    if (LIKELY(tecs_gate_is_open(world)))
        return GATE_APPLY;
    if (world->in_parallel)
        return tecs_job_record(kind, entity, (tecs_value){.type = type, .data = data}) ? GATE_HANDLED : GATE_FAILED;
    return tecs_reload_drops_change(world, entity) ? GATE_HANDLED : GATE_APPLY;
}
