// Running phases. A cursor in the tree of phases can stop at any system and go on later, which is how a host's
// systems are run without being called from C.
#include "base/trace.h"
#include "ecs/commands/callback_queue.h"
#include "ecs/compact.h"
#include "ecs/query/rows.h"
#include "ecs/schedule/parallel.h"
#include "ecs/schedule/repeat.h"
#include "ecs/schedule/system.h"
#include "ecs/storage/text.h"
#include "os/os.h"

#include <math.h>

typedef struct tecs_phase_cursor tecs_phase_cursor;

// ---- The fixed step ----

// Rounding leaves sums of dt just short of whole steps, so a small tolerance keeps a step from being missed.
static bool step_is_due(const tecs_timing *timing)
{
    return timing->accumulator >= timing->timestep * (1 - 1e-6);
}

static bool take_step(tecs_world *world, tecs_phase_cursor *cursor)
{
    tecs_timing *timing = &world->schedule.timing;
    bool due = step_is_due(timing) && cursor->steps < world->schedule.max_fixed_steps;
    if (due) {
        timing->accumulator = timing->accumulator > timing->timestep ? timing->accumulator - timing->timestep : 0;
        cursor->steps++;
    } else if (step_is_due(timing)) {
        timing->accumulator = 0;
    }
    timing->alpha = timing->accumulator < timing->timestep ? timing->accumulator / timing->timestep : 1;
    return due;
}

// ---- Moving through the tree ----

static void enter(tecs_world *world, tecs_phase_cursor *cursor, tecs_phase phase)
{
    tecs_phase_node *node = world->schedule.phases.at[phase];
    if (node->stale && !node->open_cursors)
        tecs_systems_sort(world, phase);
    node->open_cursors++;
    node->children_run = node->children_runs = 0;
    cursor->phase = phase;
    cursor->next_system = 0;
    cursor->children_done = false;
    world->schedule.timing.in_fixed_step = node->fixed || cursor->was_fixed;
    world->schedule.timing.fixed_steps += phase == TECS_FIXED_UPDATE_GROUP && (node->enabled || phase == cursor->root);
    tecs_trace(TECS_TRACE_PHASE, node->name);
}

// Enters `phase` or the first of its later siblings that is due and not empty, or else goes back to their parent.
static void enter_next_sibling(tecs_world *world, tecs_phase_cursor *cursor, tecs_phase parent, tecs_phase phase)
{
    for (; phase; phase = world->schedule.phases.at[phase]->next_sibling) {
        const tecs_phase_node *node = world->schedule.phases.at[phase];
        if (phase == TECS_FIXED_UPDATE_GROUP)
            world->schedule.timing.accumulator += cursor->dt;
        if (phase == TECS_FIXED_UPDATE_GROUP ? take_step(world, cursor)
                                             : node->systems.count || node->stale || node->first_child)
            break;
    }
    if (phase) {
        enter(world, cursor, phase);
        return;
    }
    tecs_phase_node *node = world->schedule.phases.at[parent];
    cursor->phase = parent;
    cursor->next_system = node->before_children;
    cursor->children_done = node->children_run >= node->children_runs;
    node->children_run = cursor->children_done ? 0 : node->children_run + 1;
    world->schedule.timing.in_fixed_step = node->fixed || cursor->was_fixed;
}

static void leave(tecs_world *world, tecs_phase_cursor *cursor)
{
    tecs_phase_node *node = world->schedule.phases.at[cursor->phase];
    node->open_cursors--;
    tecs_trace_end();
    if (cursor->phase == cursor->root) {
        cursor->phase = TECS_NO_PHASE;
        world->schedule.timing.in_fixed_step = cursor->was_fixed;
        if (cursor->is_frame) {
            tecs_texts_collect(world, false);
            tecs_archetypes_sweep(world);
        }
    } else if (cursor->phase == TECS_FIXED_UPDATE_GROUP && take_step(world, cursor)) {
        enter(world, cursor, TECS_FIXED_UPDATE_GROUP);
    } else {
        enter_next_sibling(world, cursor, node->parent, node->next_sibling);
    }
}

// A disabled phase is still entered, since a child of it may have been enabled since.
static inline tecs_system *next_system(tecs_world *world, tecs_phase_cursor *cursor)
{
    while (cursor->phase) {
        const tecs_phase_node *node = world->schedule.phases.at[cursor->phase];
        uint32_t end = cursor->children_done ? node->systems.count : node->before_children;
        bool runs = (node->enabled || (cursor->forced && cursor->phase == cursor->root)) && !cursor->skipping;
        while (runs && cursor->next_system < end) {
            tecs_system *system = node->systems.at[cursor->next_system++];
            if (LIKELY(system->status == SYSTEM_ACTIVE && !system->switched_off))
                return system;
        }
        if (cursor->children_done)
            leave(world, cursor);
        else
            enter_next_sibling(world, cursor, cursor->phase,
                               node->children_run > node->children_runs ? TECS_NO_PHASE : node->first_child);
    }
    return NULL;
}

static double dt_of(const tecs_world *world, const tecs_phase_cursor *cursor)
{
    const tecs_phase_node *node = world->schedule.phases.at[cursor->phase];
    if (node->parent && world->schedule.phases.at[node->parent]->children_run > 1)
        return 0;
    bool stepping = node->fixed && !world->schedule.phases.at[cursor->root]->fixed;
    return stepping ? world->schedule.timing.timestep : cursor->dt;
}

void tecs_repeat_children(tecs_world *world, uint32_t times)
{
    tecs_phase_node *node = world->schedule.phases.at[world->schedule.running->phase];
    node->children_run = 1;
    node->children_runs = times;
}

uint32_t tecs_children_run(const tecs_world *world, tecs_phase phase)
{
    const tecs_phase_node *node = world->schedule.phases.at[phase];
    return node->open_cursors ? node->children_run : 0;
}

// ---- Running one system ----

NOINLINE static void begin_timing(tecs_phase_cursor *cursor)
{
    tecs_trace(TECS_TRACE_SYSTEM, cursor->running->label);
    cursor->started = tecs_os_seconds();
}

// `started` is 0 if the system's condition kept it from running.
NOINLINE static void end_timing(const tecs_world *world, tecs_system *system, double started)
{
    if (world->schedule.profiling && started) {
        system->runs++;
        system->seconds += tecs_os_seconds() - started;
    }
    tecs_trace(started ? TECS_TRACE_END : TECS_TRACE_DROP, NULL);
}

static inline void begin_system(tecs_world *world, tecs_phase_cursor *cursor, tecs_system *system, double dt)
{
    system->dt = (float)dt;
    world->schedule.epoch += !world->schedule.running || system->parallel;
    world->schedule.running = cursor->running = system;
    world->scopes++;
    if (world->schedule.is_timed)
        begin_timing(cursor);
}

// Also closes whatever the system left open.
static inline void end_call(tecs_world *world, struct tecs_call_iterator_state *state)
{
    tecs_system *system = state->cursor.running;
    world->scopes = state->scopes;
    world->defers = state->defers;
    world->schedule.running = state->cursor.outer;
    state->cursor.running = NULL;
    if (!system)
        return;
    world->schedule.epoch += !world->schedule.running;
    tecs_flush_if_needed(world);
    if (world->schedule.is_timed)
        end_timing(world, system, state->cursor.started);
    state->cursor.started = 0;
}

ALWAYS_INLINE void run_system(tecs_world *world, struct tecs_call_iterator_state *state, tecs_system *system, double dt)
{
    begin_system(world, &state->cursor, system, dt);
    if (system->test_count && !tecs_condition_passes(world, system, dt, 0)) {
        state->cursor.started = 0;
    } else if (system->run) {
        system->run(world, (float)dt);
    } else if (system->parallel) {
        tecs_parallel_system_run(world, system);
    } else {
        tecs_rows rows = tecs_rows_of(system->query, (float)dt);
        while (tecs_rows_step(&rows))
            system->each(&rows);
    }
    end_call(world, state);
}

// ---- Call iterators ----

void tecs_calls_begin_waiting(tecs_world *world, tecs_call_iterator *iterator)
{
    uint32_t mark = world->commands.stalled ? world->commands.stalled - 1 : world->calls.count;
    iterator->state = (struct tecs_call_iterator_state){
        mark, mark, world->scopes, world->defers,
        .cursor = {.was_fixed = world->schedule.timing.in_fixed_step, .outer = world->schedule.running}};
}

static bool begin(tecs_world *world, tecs_call_iterator *iterator, tecs_phase phase, double dt, const char *call)
{
    tecs_calls_begin_waiting(world, iterator);
    if (tecs_refuse_in_parallel(world, call))
        return false;
    if (!tecs_phase_at(world, phase))
        return tecs_report_error(world, call);
    if (!(dt >= 0 && isfinite(dt)))
        return tecs_report(world, "%s: dt must be finite and not negative, not %g", call, dt);
    iterator->state.cursor.root = phase;
    iterator->state.cursor.dt = dt;
    enter(world, &iterator->state.cursor, phase);
    return true;
}

bool tecs_calls_begin_phase(tecs_world *world, tecs_call_iterator *iterator, tecs_phase phase, double dt)
{
    bool begun = begin(world, iterator, phase, dt, "tecs_run_phase");
    iterator->state.cursor.forced = begun;
    return begun;
}

bool tecs_calls_begin_group(tecs_world *world, tecs_call_iterator *iterator, tecs_phase group)
{
    return begin(world, iterator, group, 0, "tecs_calls_begin_group");
}

bool tecs_calls_begin_update(tecs_world *world, tecs_call_iterator *iterator, double dt)
{
    if (!begin(world, iterator, TECS_MAIN_GROUP, dt, "tecs_update"))
        return false;
    tecs_timing *timing = &world->schedule.timing;
    timing->frames++;
    timing->time += dt;
    timing->unscaled_dt = world->schedule.next_unscaled_dt > 0 ? world->schedule.next_unscaled_dt : dt;
    timing->unscaled_time += timing->unscaled_dt;
    world->schedule.next_unscaled_dt = 0;
    iterator->state.cursor.is_frame = true;
    return true;
}

bool tecs_calls_next(tecs_world *world, tecs_call_iterator *iterator)
{
    struct tecs_call_iterator_state *state = &iterator->state;
    end_call(world, state);
    for (;;) {
        do {
            if (world->calls.count > state->mark && tecs_calls_pull(world, iterator))
                return true;
            tecs_flush_if_needed(world);
        } while (world->calls.count > state->mark);

        tecs_system *system = next_system(world, &state->cursor);
        if (!system)
            return false;
        double dt = dt_of(world, &state->cursor);
        if (system->host_callback) {
            begin_system(world, &state->cursor, system, dt);
            iterator->kind = TECS_CALL_SYSTEM;
            iterator->host_callback = system->host_callback;
            iterator->system = system->name;
            iterator->dt = dt;
            return true;
        }
        run_system(world, state, system, dt);
    }
}

bool tecs_calls_system_passes(tecs_world *world, tecs_call_iterator *iterator, uint32_t answers)
{
    tecs_system *system = iterator->state.cursor.running;
    if (system && tecs_condition_passes(world, system, iterator->dt, answers))
        return true;
    iterator->state.cursor.started = 0;
    return false;
}

void tecs_calls_skip_systems(tecs_world *world, tecs_call_iterator *iterator)
{
    (void)world;
    iterator->state.cursor.skipping = true;
}

// ---- Without a host ----

// Host callbacks stay queued for the host.
static void run_all(tecs_world *world, tecs_call_iterator *iterator)
{
    for (tecs_system *system; (system = next_system(world, &iterator->state.cursor));) {
        if (LIKELY(!system->host_callback))
            run_system(world, &iterator->state, system, dt_of(world, &iterator->state.cursor));
        else
            tecs_report(world, "the system %s is a script, which C cannot run", system->name);
    }
}

void tecs_startup(tecs_world *world)
{
    tecs_call_iterator iterator;
    if (tecs_calls_begin_group(world, &iterator, TECS_STARTUP_GROUP))
        run_all(world, &iterator);
}

void tecs_update(tecs_world *world, double dt)
{
    tecs_call_iterator iterator;
    if (tecs_calls_begin_update(world, &iterator, dt))
        run_all(world, &iterator);
}

void tecs_shutdown(tecs_world *world)
{
    tecs_call_iterator iterator;
    if (tecs_calls_begin_group(world, &iterator, TECS_SHUTDOWN_GROUP))
        run_all(world, &iterator);
}

bool tecs_run_phase(tecs_world *world, tecs_phase phase, double dt)
{
    tecs_call_iterator iterator;
    if (!tecs_calls_begin_phase(world, &iterator, phase, dt))
        return false;
    run_all(world, &iterator);
    return true;
}

bool tecs_run_system(tecs_world *world, const char *name, double dt)
{
    if (tecs_refuse_in_parallel(world, "tecs_run_system"))
        return false;
    tecs_system *system = name ? tecs_system_named(world, name) : NULL;
    if (!system || system->host_callback)
        return tecs_report(world, "tecs_run_system: there is no C system called %s", name ? name : "(null)");
    if (system->parallel && system == world->schedule.running)
        return tecs_report(world, "tecs_run_system: the parallel system %s is running already", name);
    tecs_call_iterator iterator;
    tecs_calls_begin_waiting(world, &iterator);
    tecs_phase_node *node = world->schedule.phases.at[system->phase];
    node->open_cursors++;
    run_system(world, &iterator.state, system, dt);
    node->open_cursors--;
    return true;
}

const tecs_timing *tecs_time(const tecs_world *world)
{
    return &world->schedule.timing;
}

void tecs_set_unscaled_dt(tecs_world *world, double dt)
{
    world->schedule.next_unscaled_dt = dt;
}
