// Running phases. A walk through the tree of phases can stop at any system and go on later, which is how a host's
// systems are run without being called from C.
#include "ecs/commands/callback_queue.h"
#include "ecs/query/rows.h"
#include "ecs/schedule/parallel.h"
#include "ecs/schedule/system.h"
#include "ecs/storage/compact.h"
#include "ecs/storage/text.h"
#include "os/os.h"

#include <math.h>

typedef struct tecs_walk tecs_walk;

// ---- The fixed step ----

// Sums of dt fall just short of whole steps, which must not cost a step.
static bool step_is_due(const tecs_timing *timing)
{
    return timing->accumulator >= timing->timestep * (1 - 1e-6);
}

static bool take_step(tecs_world *world, tecs_walk *walk)
{
    tecs_timing *timing = &world->timing;
    bool due = step_is_due(timing) && walk->steps < world->max_fixed_steps;
    if (due) {
        timing->accumulator = timing->accumulator > timing->timestep ? timing->accumulator - timing->timestep : 0;
        walk->steps++;
    } else if (step_is_due(timing)) {
        timing->accumulator = 0;
    }
    timing->alpha = timing->accumulator < timing->timestep ? timing->accumulator / timing->timestep : 1;
    return due;
}

// ---- Moving through the tree ----

static void enter(tecs_world *world, tecs_walk *walk, tecs_phase phase)
{
    tecs_phase_node *node = world->phases.at[phase];
    if (node->stale && !node->walkers)
        tecs_systems_sort(world, phase);
    node->walkers++;
    walk->phase = phase;
    walk->next_system = 0;
    walk->children_done = false;
    world->timing.in_fixed_step = node->fixed || walk->was_fixed;
    world->timing.fixed_steps += phase == TECS_FIXED_UPDATE_GROUP && (node->enabled || phase == walk->root);
}

// Enters `phase` or the first of its later siblings that is due and not empty, or else goes back to their parent.
static void go_on(tecs_world *world, tecs_walk *walk, tecs_phase parent, tecs_phase phase)
{
    for (; phase; phase = world->phases.at[phase]->next_sibling) {
        const tecs_phase_node *node = world->phases.at[phase];
        if (phase == TECS_FIXED_UPDATE_GROUP)
            world->timing.accumulator += walk->dt;
        if (phase == TECS_FIXED_UPDATE_GROUP ? take_step(world, walk)
                                             : node->systems.count || node->stale || node->first_child)
            break;
    }
    if (phase) {
        enter(world, walk, phase);
        return;
    }
    walk->phase = parent;
    walk->next_system = world->phases.at[parent]->before_children;
    walk->children_done = true;
    world->timing.in_fixed_step = world->phases.at[parent]->fixed || walk->was_fixed;
}

static void leave(tecs_world *world, tecs_walk *walk)
{
    tecs_phase_node *node = world->phases.at[walk->phase];
    node->walkers--;
    if (walk->phase == walk->root) {
        walk->phase = TECS_NO_PHASE;
        world->timing.in_fixed_step = walk->was_fixed;
        if (walk->is_frame) {
            tecs_texts_collect(world, false);
            tecs_archetypes_sweep(world);
        }
    } else if (walk->phase == TECS_FIXED_UPDATE_GROUP && take_step(world, walk)) {
        enter(world, walk, TECS_FIXED_UPDATE_GROUP);
    } else {
        go_on(world, walk, node->parent, node->next_sibling);
    }
}

// A disabled phase is still entered, since a child of it may have been enabled since.
static inline tecs_system *next_system(tecs_world *world, tecs_walk *walk)
{
    while (walk->phase) {
        const tecs_phase_node *node = world->phases.at[walk->phase];
        uint32_t end = walk->children_done ? node->systems.count : node->before_children;
        bool runs = (node->enabled || (walk->forced && walk->phase == walk->root)) && !walk->skipping;
        while (runs && walk->next_system < end) {
            tecs_system *system = node->systems.at[walk->next_system++];
            if (LIKELY(system->status == SYSTEM_ACTIVE))
                return system;
        }
        if (walk->children_done)
            leave(world, walk);
        else
            go_on(world, walk, walk->phase, node->first_child);
    }
    return NULL;
}

static double dt_of(const tecs_world *world, const tecs_walk *walk)
{
    bool stepping = world->phases.at[walk->phase]->fixed && !world->phases.at[walk->root]->fixed;
    return stepping ? world->timing.timestep : walk->dt;
}

// ---- Running one system ----

static inline void begin_system(tecs_world *world, tecs_walk *walk, tecs_system *system, double dt)
{
    system->dt = (float)dt;
    world->running = walk->running = system;
    world->scopes++;
    if (world->profiling)
        walk->started = tecs_os_seconds();
}

// Also closes whatever the system left open.
static inline void end_call(tecs_world *world, struct tecs_pump_state *state)
{
    tecs_system *system = state->walk.running;
    world->scopes = state->scopes;
    world->defers = state->defers;
    world->running = state->walk.outer;
    state->walk.running = NULL;
    if (!system)
        return;
    tecs_settle(world);
    if (world->profiling && state->walk.started) {
        system->runs++;
        system->seconds += tecs_os_seconds() - state->walk.started;
    }
    state->walk.started = 0;
}

QUICK void run_system(tecs_world *world, struct tecs_pump_state *state, tecs_system *system, double dt)
{
    begin_system(world, &state->walk, system, dt);
    if (system->test_count && !tecs_condition_passes(world, system, dt, 0)) {
        state->walk.started = 0;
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

// ---- Pumps ----

void tecs_pump_stalled(tecs_world *world, tecs_pump *pump)
{
    uint32_t mark = world->stalled ? world->stalled - 1 : world->calls.count;
    pump->state = (struct tecs_pump_state){mark, mark, world->scopes, world->defers,
                                           .walk = {.was_fixed = world->timing.in_fixed_step, .outer = world->running}};
}

static bool begin(tecs_world *world, tecs_pump *pump, tecs_phase phase, double dt, const char *call)
{
    tecs_pump_stalled(world, pump);
    if (tecs_refuse_in_parallel(world, call))
        return false;
    if (!tecs_phase_at(world, phase))
        return tecs_blame(world, call);
    if (!(dt >= 0 && isfinite(dt)))
        return tecs_report(world, "%s: dt must be finite and not negative, not %g", call, dt);
    pump->state.walk.root = phase;
    pump->state.walk.dt = dt;
    enter(world, &pump->state.walk, phase);
    return true;
}

bool tecs_pump_phase(tecs_world *world, tecs_pump *pump, tecs_phase phase, double dt)
{
    bool begun = begin(world, pump, phase, dt, "tecs_run_phase");
    pump->state.walk.forced = begun;
    return begun;
}

bool tecs_pump_group(tecs_world *world, tecs_pump *pump, tecs_phase group)
{
    return begin(world, pump, group, 0, "tecs_pump_group");
}

bool tecs_pump_update(tecs_world *world, tecs_pump *pump, double dt)
{
    if (!begin(world, pump, TECS_MAIN_GROUP, dt, "tecs_update"))
        return false;
    world->timing.frames++;
    world->timing.time += dt;
    pump->state.walk.is_frame = true;
    return true;
}

bool tecs_pump_next(tecs_world *world, tecs_pump *pump)
{
    struct tecs_pump_state *state = &pump->state;
    end_call(world, state);
    for (;;) {
        do {
            if (world->calls.count > state->mark && tecs_calls_pull(world, pump))
                return true;
            tecs_settle(world);
        } while (world->calls.count > state->mark);

        tecs_system *system = next_system(world, &state->walk);
        if (!system)
            return false;
        double dt = dt_of(world, &state->walk);
        if (system->script) {
            begin_system(world, &state->walk, system, dt);
            pump->kind = TECS_CALL_SYSTEM;
            pump->script = system->script;
            pump->system = system->name;
            pump->dt = dt;
            return true;
        }
        run_system(world, state, system, dt);
    }
}

bool tecs_pump_passes(tecs_world *world, tecs_pump *pump, uint32_t answers)
{
    tecs_system *system = pump->state.walk.running;
    if (system && tecs_condition_passes(world, system, pump->dt, answers))
        return true;
    pump->state.walk.started = 0;
    return false;
}

void tecs_pump_skip_systems(tecs_world *world, tecs_pump *pump)
{
    (void)world;
    pump->state.walk.skipping = true;
}

// ---- Without a host ----

// Calls that are the host's stay queued for it.
static void run_all(tecs_world *world, tecs_pump *pump)
{
    for (tecs_system *system; (system = next_system(world, &pump->state.walk));) {
        if (LIKELY(!system->script))
            run_system(world, &pump->state, system, dt_of(world, &pump->state.walk));
        else
            tecs_report(world, "the system %s is a script, which C cannot run", system->name);
    }
}

void tecs_startup(tecs_world *world)
{
    tecs_pump pump;
    if (tecs_pump_group(world, &pump, TECS_STARTUP_GROUP))
        run_all(world, &pump);
}

void tecs_update(tecs_world *world, double dt)
{
    tecs_pump pump;
    if (tecs_pump_update(world, &pump, dt))
        run_all(world, &pump);
}

void tecs_shutdown(tecs_world *world)
{
    tecs_pump pump;
    if (tecs_pump_group(world, &pump, TECS_SHUTDOWN_GROUP))
        run_all(world, &pump);
}

bool tecs_run_phase(tecs_world *world, tecs_phase phase, double dt)
{
    tecs_pump pump;
    if (!tecs_pump_phase(world, &pump, phase, dt))
        return false;
    run_all(world, &pump);
    return true;
}

bool tecs_run_system(tecs_world *world, const char *name, double dt)
{
    if (tecs_refuse_in_parallel(world, "tecs_run_system"))
        return false;
    tecs_system *system = name ? tecs_system_named(world, name) : NULL;
    if (!system || system->script)
        return tecs_report(world, "tecs_run_system: there is no C system called %s", name ? name : "(null)");
    if (system->parallel && system == world->running)
        return tecs_report(world, "tecs_run_system: the parallel system %s is running already", name);
    tecs_pump pump;
    tecs_pump_stalled(world, &pump);
    tecs_phase_node *node = world->phases.at[system->phase];
    node->walkers++;
    run_system(world, &pump.state, system, dt);
    node->walkers--;
    return true;
}

const tecs_timing *tecs_time(const tecs_world *world)
{
    return &world->timing;
}
