// For hosts whose language must never be called from C, such as LuaJIT. Games need nothing from here.
//
// Wherever the ECS takes a callback, it also takes a `host_callback`: a nonzero number that means something to the
// host. When such a callback is due, the operation stops. The host pulls the call from a call iterator, makes it, and
// pulls again. Changes stay staged until the last call is made.
//
//     tecs_despawn(world, entity);
//     if (*tecs_stalled(world)) {
//         tecs_call_iterator calls;
//         tecs_calls_begin_waiting(world, &calls);
//         while (tecs_calls_next(world, &calls))
//             call_into_lua(calls.host_callback, &calls);
//     }
#pragma once

#include <tecs/ecs/system.h>

TECS_BEGIN_C

typedef enum tecs_call_kind {
    TECS_CALL_SYSTEM, // with `dt` and `system`; ask tecs_calls_system_passes first
    TECS_CALL_EVENT,  // with `event`, `event_type` and `address`
    TECS_CALL_ROWS,   // with `rows`
    TECS_CALL_PLAIN,  // a state's policy, or tecs_request
} tecs_call_kind;

// Describes the call that was pulled last. It must stay at one address until it has finished.
typedef struct tecs_call_iterator {
    tecs_call_kind kind;
    int host_callback;
    double dt;
    const char *system;
    const void *event;
    const tecs_type *event_type;
    tecs_entity address;
    tecs_rows rows;

    struct tecs_call_iterator_state { // private
        uint32_t mark, next;
        int scopes, defers;
        struct tecs_phase_cursor {
            tecs_phase root, phase;
            uint32_t next_system;
            int steps;
            bool forced, children_done, was_fixed, skipping, is_frame;
            double dt, started;
            struct tecs_system *running, *outer;
        } cursor;
    } state;
} tecs_call_iterator;

// Points to a number that is nonzero while calls wait for the host. Any function that takes a world may leave some.
const uint32_t *tecs_stalled(const tecs_world *world);

// Iterators nest: a call that was pulled may begin another iterator, and must finish it before it returns.
void tecs_calls_begin_waiting(tecs_world *world, tecs_call_iterator *iterator); // the calls that are waiting
bool tecs_calls_begin_phase(tecs_world *world, tecs_call_iterator *iterator, tecs_phase phase,
                            double dt);                                                   // as tecs_run_phase
bool tecs_calls_begin_update(tecs_world *world, tecs_call_iterator *iterator, double dt); // as tecs_update
bool tecs_calls_begin_group(tecs_world *world, tecs_call_iterator *iterator,
                            tecs_phase group); // as tecs_startup: obeys disabling

// Ends the previous call, closing any scope that it left open, runs what is written in C, and describes the next call.
// Keep pulling until it gives false, even after an error.
bool tecs_calls_next(tecs_world *world, tecs_call_iterator *iterator);
void tecs_calls_skip_systems(tecs_world *world,
                             tecs_call_iterator *iterator); // after an error: leaves out the systems still to run

// A condition whose answer the host gives: bit `bit` of the `answers` below.
tecs_condition tecs_when_host(int bit);
bool tecs_calls_system_passes(tecs_world *world, tecs_call_iterator *iterator,
                              uint32_t answers); // evaluates the pulled system's `run_if`

// Lets C code ask for a host callback, with a copy of `argument` as the iterator's `event`.
bool tecs_request(tecs_world *world, int host_callback, const void *argument, size_t size);

// Scopes are the nested stretches in which changes are staged. Closing one also closes those inside it, such as a
// query loop that was abandoned without tecs_rows_end.
int tecs_scope_open(tecs_world *world);
void tecs_scope_close(tecs_world *world, int scope);
bool tecs_staging(const tecs_world *world);

// For a function that a parallel system must not call: inside one, this reports `call` and gives true.
bool tecs_refuse_in_parallel(tecs_world *world, const char *call);

// For a function that draws from a random generator with this state. Inside a parallel system it gives a state of the
// running job's own instead, which follows from that one.
uint64_t *tecs_random_state(tecs_world *world, uint64_t *shared);

// From now on, outgrown columns are kept until tecs_compact, so that a host's stale pointer to one harms nothing.
void tecs_keep_memory(tecs_world *world);

// Keeps new ids below `limit`, which counts as 3 * 2^32 at least, by retiring each slot after fewer uses.
void tecs_limit_ids(tecs_world *world, tecs_entity limit);

// For each slot, the number of the spawn that last took it; the first item is that of the latest spawn. A restore
// leaves them as they were, so whoever needs them saves and loads them in a snapshot handler.
uint32_t *tecs_spawn_numbers(tecs_world *world, size_t *slot_count);

// Calls `visit`, which must not change the world's structure, for every run of stored values: components, links and
// resources. While changes are staged it gives false instead.
typedef void tecs_values_fn(const tecs_type *type, void *values, size_t count, void *user);
bool tecs_visit_values(tecs_world *world, tecs_values_fn *visit, void *user);

TECS_END_C
