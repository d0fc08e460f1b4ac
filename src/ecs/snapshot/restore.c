// Restoring a snapshot: a plan is made at once, and carried out at the barrier, when nothing else is staged.
#include "ecs/snapshot/restore.h"

#include "ecs/archetype.h"
#include "ecs/event.h"
#include "ecs/snapshot/refill.h"
#include "ecs/state.h"
#include "ecs/system.h"
#include "os/os.h"

static bool is_kept(const tecs_planned_type *resource)
{
    return resource->component && tecs_component_is(resource->component, TECS_TYPE_PERSISTENT);
}

// After this nothing can fail.
static bool reserve(tecs_world *world, tecs_plan *plan)
{
    const tecs_saved *saved = &plan->saved;
    for (uint32_t i = 0; i < saved->resource_count; i++) {
        tecs_planned_type *type = &plan->types[saved->resources[i].type];
        if (is_kept(type) && !type->component->resource &&
            !(type->new_resource = tecs_alloc_aligned(type->component->size)))
            return false;
    }
    const tecs_state *top = saved->stack_depth ? plan->states[saved->stack[saved->stack_depth - 1]] : NULL;
    return (!top || tecs_archetype_with(world, world->empty_table, top->tag)) &&
           ARRAY_RESERVE(world->state_stack, saved->stack_depth) && tecs_refill_reserve(world, plan);
}

static void restore_resources(tecs_plan *plan)
{
    for (uint32_t i = 0; i < plan->saved.resource_count; i++) {
        tecs_planned_type *type = &plan->types[plan->saved.resources[i].type];
        if (!is_kept(type))
            continue;
        if (!type->component->resource) {
            type->component->resource = type->new_resource;
            type->new_resource = NULL;
        }
        tecs_plan_read(plan, &plan->saved.resources[i], 0, 1, type->component->resource);
    }
}

static void restore_timer(tecs_world *world, const tecs_saved_timer *timer)
{
    tecs_system *system = tecs_system_named(world, timer->system);
    for (uint32_t i = 0; !system && i < world->systems.count; i++)
        if (world->systems.at[i]->status == SYSTEM_SPENT && !strcmp(world->systems.at[i]->name, timer->system))
            system = world->systems.at[i];
    if (!system || system->test_count != timer->test_count)
        return;
    for (size_t i = 0; i < timer->test_count; i++) {
        memcpy(&system->tests[i].elapsed, timer->tests + i * 16, sizeof(double));
        system->tests[i].passes = tecs_word_at(timer->tests, 2 * i + 1);
    }
    tecs_system_set_status(world, system, timer->spent ? SYSTEM_SPENT : SYSTEM_ACTIVE);
}

static void restore_clock_and_states(tecs_world *world, const tecs_plan *plan)
{
    const tecs_saved *saved = &plan->saved;
    tecs_timing *timing = &world->timing;
    timing->accumulator = saved->accumulator;
    timing->alpha = saved->accumulator < timing->timestep ? saved->accumulator / timing->timestep : 1;
    timing->time = saved->time;
    timing->frames = saved->frames;
    timing->fixed_steps = saved->fixed_steps;
    for (uint32_t i = 0; i < saved->timer_count; i++)
        restore_timer(world, &saved->timers[i]);
    for (world->state_stack.count = 0; world->state_stack.count < saved->stack_depth; world->state_stack.count++)
        world->state_stack.at[world->state_stack.count] = plan->states[saved->stack[world->state_stack.count]];
    tecs_states_changed(world);
}

static void run_handlers(tecs_world *world, const tecs_plan *plan)
{
    for (uint32_t i = 0; i < world->snapshot_handlers.count; i++) {
        tecs_snapshot_handler handler = world->snapshot_handlers.at[i];
        const tecs_blob *blob = tecs_saved_blob(&plan->saved, handler.name);
        if (handler.load)
            handler.load(world, blob ? blob->data : NULL, blob ? blob->size : 0, handler.user);
    }
}

bool tecs_restore_staged(tecs_world *world)
{
    tecs_plan *plan = world->staged_restore;
    world->staged_restore = NULL;
    world->scopes++;
    bool replaced = reserve(world, plan) || tecs_blame(world, "tecs_restore");
    if (plan->failed && !replaced) {
        *plan->failed = true;
        world->states.count = plan->known_states;
    }
    if (replaced) {
        tecs_refill(world, plan);
        restore_clock_and_states(world, plan);
        restore_resources(plan);
        tecs_apply_staged(world);
        tecs_notes_publish(world, &plan->notes);
        run_handlers(world, plan);
    }
    world->scopes--;
    tecs_plan_free(plan);
    return replaced;
}

void tecs_restore_announce(tecs_world *world)
{
    tecs_component *event = tecs_component_known(world, TECS_TYPE(OnRestore));
    if (event)
        tecs_event_queue(world, 0, event, &(OnRestore){0});
}

static bool restore(tecs_world *world, const void *bytes, size_t size, const char *source)
{
    bool at_once = !tecs_is_staging(world), failed = false;
    int scope = tecs_scope_open(world); // handlers are the game's code
    tecs_plan *plan = tecs_plan_make(world, bytes, size, !at_once);
    if (plan) {
        plan->failed = at_once ? &failed : NULL;
        tecs_plan_free(world->staged_restore);
        world->staged_restore = plan;
        world->unsettled = true;
    } else {
        tecs_blame(world, source);
    }
    tecs_scope_close(world, scope);

    // A handler has left a call for the host, so the plan outlasts the caller's bytes after all.
    if (plan && at_once && world->staged_restore == plan && !plan->copy.data) {
        world->staged_restore = NULL;
        tecs_plan_free(plan);
        return restore(world, bytes, size, source);
    }
    return plan && !failed;
}

bool tecs_restore(tecs_world *world, const void *snapshot, size_t size)
{
    return restore(world, snapshot, size, "tecs_restore");
}

bool tecs_snapshot_read(const char *path, tecs_buffer *snapshot)
{
    return tecs_os_read_file(path, snapshot) &&
           (tecs_snapshot_check(snapshot->data, &snapshot->size, true) || tecs_fail("%s: %s", path, tecs_error()));
}

bool tecs_restore_file(tecs_world *world, const char *path)
{
    tecs_buffer file = {0};
    bool ok = tecs_snapshot_read(path, &file) ? restore(world, file.data, file.size, path)
                                              : tecs_report(world, "%s", tecs_error());
    tecs_buffer_free(&file);
    return ok;
}
