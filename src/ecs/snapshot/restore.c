// Restoring a snapshot: a plan is made at once, and carried out at the barrier, when nothing else is staged.
#include "ecs/snapshot/restore.h"

#include "ecs/commands/event.h"
#include "ecs/schedule/state.h"
#include "ecs/snapshot/refill.h"
#include "ecs/snapshot/timers.h"
#include "ecs/snapshot/whole.h"
#include "ecs/storage/archetype.h"
#include "os/os.h"

static bool is_kept(const tecs_world *world, const tecs_planned_type *resource)
{
    return resource->component && tecs_snapshot_covers(world, resource->component);
}

// Takes all the memory that the restore needs, so that nothing can fail afterwards.
static bool reserve(tecs_world *world, tecs_plan *plan)
{
    const tecs_saved *saved = &plan->saved;
    for (uint32_t i = 0; i < saved->resource_count; i++) {
        tecs_planned_type *type = &plan->types[saved->resources[i].type];
        if (is_kept(world, type) && !type->component->resource &&
            !(type->new_resource = tecs_alloc_aligned(type->component->size)))
            return false;
    }
    const tecs_game_state *top = saved->stack_depth ? plan->states[saved->stack[saved->stack_depth - 1]] : NULL;
    return (!top || tecs_archetype_with(world, world->storage.empty_table, top->tag)) &&
           ARRAY_RESERVE(world->schedule.state_stack, saved->stack_depth) && tecs_refill_reserve(world, plan);
}

static bool was_unset(const tecs_saved *saved, const tecs_component *resource)
{
    for (uint32_t i = 0; i < saved->unset_count; i++)
        if (!strcmp(saved->unset_resources[i], tecs_component_name(resource)))
            return true;
    return false;
}

// Resets a resource that the snapshot lacks. If the game set it at startup, it stays set, since systems count on it.
// It gets that startup value if it is newer than the snapshot, and its defaults if the saved game had not set it yet.
static void reset_resource(const tecs_saved *saved, tecs_component *resource)
{
    bool is_new = resource->initial_resource && !was_unset(saved, resource);
    memcpy(resource->resource, is_new ? resource->initial_resource : resource->schema->type.defaults, resource->size);
    resource->resource_unset = !resource->initial_resource;
}

// A resource that a whole snapshot lacks was not set yet, unless a reload has added it to the plugin since.
static void reset_other_resource(tecs_component *resource)
{
    if (resource->plugin_resource)
        memcpy(resource->resource, resource->plugin_resource, resource->size);
    resource->resource_unset = !resource->plugin_resource;
}

static void restore_resources(tecs_world *world, tecs_plan *plan)
{
    ARRAY_EACH (component, world->components.all) {
        if ((*component)->resource && tecs_component_is(*component, TECS_TYPE_PERSISTENT))
            reset_resource(&plan->saved, *component);
        else if ((*component)->resource && world->reload && tecs_snapshot_covers(world, *component))
            reset_other_resource(*component);
    }
    for (uint32_t i = 0; i < plan->saved.resource_count; i++) {
        tecs_planned_type *type = &plan->types[plan->saved.resources[i].type];
        if (!is_kept(world, type))
            continue;
        if (!type->component->resource) {
            type->component->resource = type->new_resource;
            type->new_resource = NULL;
        }
        type->component->resource_unset = false;
        tecs_plan_read(plan, &plan->saved.resources[i], 0, 1, type->component->resource);
    }
}

static void restore_clock(tecs_timing *timing, const tecs_saved *saved)
{
    timing->accumulator = saved->accumulator;
    timing->alpha = saved->accumulator < timing->timestep ? saved->accumulator / timing->timestep : 1;
    timing->time = saved->time;
    timing->frames = saved->frames;
    timing->fixed_steps = saved->fixed_steps;
}

static void restore_states(tecs_world *world, tecs_plan *plan)
{
    const tecs_saved *saved = &plan->saved;
    for (world->schedule.state_stack.count = 0; world->schedule.state_stack.count < saved->stack_depth;
         world->schedule.state_stack.count++)
        world->schedule.state_stack.at[world->schedule.state_stack.count] =
            plan->states[saved->stack[world->schedule.state_stack.count]];
    ARRAY_EACH (state, world->schedule.states)
        tecs_members_free(&(*state)->members);
    for (uint32_t i = 0; i < saved->state_count; i++) {
        tecs_members_free(&plan->states[i]->members); // a damaged snapshot may name a state twice
        plan->states[i]->members = plan->members[i];
        plan->members[i] = (tecs_state_members){0};
        if (saved->version == 1 && plan->states[i]->tag->stored)
            tecs_state_claim_tags(world, plan->states[i]);
    }
    tecs_states_changed(world);
}

static void run_handlers(tecs_world *world, const tecs_plan *plan)
{
    for (uint32_t i = 0; i < world->snapshot.handlers.count; i++) {
        tecs_snapshot_handler handler = world->snapshot.handlers.at[i];
        const tecs_blob *blob = tecs_saved_blob(&plan->saved, handler.name);
        if (handler.load)
            handler.load(world, blob ? blob->data : NULL, blob ? blob->size : 0, handler.user);
    }
}

bool tecs_restore_staged(tecs_world *world)
{
    ASSERT(!world->commands.pending.count && !world->commands.spawning.count);
    tecs_plan *plan = world->snapshot.staged_restore;
    world->snapshot.staged_restore = NULL;
    world->scopes++;
    bool replaced = reserve(world, plan) || tecs_report_error(world, "tecs_restore");
    if (plan->failed && !replaced) {
        *plan->failed = true;
        world->schedule.states.count = plan->known_states;
    }
    if (replaced) {
        tecs_refill(world, plan);
        restore_clock(&world->schedule.timing, &plan->saved);
        restore_states(world, plan);
        restore_resources(world, plan);
        world->snapshot.whole = false;
        tecs_apply_staged(world);
        tecs_notes_publish(world, &plan->notes);
        tecs_restore_timers(world, &plan->saved);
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
        tecs_plan_free(world->snapshot.staged_restore);
        world->snapshot.staged_restore = plan;
        world->commands.needs_barrier = true;
    } else {
        tecs_report_error(world, source);
    }
    tecs_scope_close(world, scope);

    // A handler has left a call for the host, so the plan outlasts the caller's bytes after all.
    if (plan && at_once && world->snapshot.staged_restore == plan && !plan->detached) {
        world->snapshot.staged_restore = NULL;
        tecs_plan_free(plan);
        return restore(world, bytes, size, source);
    }
    return plan && !failed;
}

bool tecs_restore(tecs_world *world, const void *snapshot, size_t size)
{
    if (tecs_refuse_in_parallel(world, "tecs_restore"))
        return false;
    return restore(world, snapshot, size, "tecs_restore");
}

bool tecs_snapshot_read(const char *path, tecs_buffer *snapshot)
{
    return tecs_os_read_file(path, snapshot) &&
           (tecs_snapshot_check(snapshot->data, &snapshot->size, true) || tecs_wrap_error("%s", path));
}

bool tecs_restore_file(tecs_world *world, const char *path)
{
    if (tecs_refuse_in_parallel(world, "tecs_restore_file"))
        return false;
    tecs_buffer file = {0};
    bool ok =
        tecs_snapshot_read(path, &file) ? restore(world, file.data, file.size, path) : tecs_report_error(world, NULL);
    tecs_buffer_free(&file);
    return ok;
}
