// Creating and destroying a world, and reporting its errors.
#include "ecs/world.h"
#include "base/memory.h"
#include "base/trace.h"
#include "ecs/commands/job.h"

#include "ecs/builtin.h"
#include "ecs/commands/event.h"
#include "ecs/commands/pending.h"
#include "ecs/commands/spawn_cache.h"
#include "ecs/query/query.h"
#include "ecs/reload/hooks.h"
#include "ecs/schedule/state.h"
#include "ecs/schedule/system.h"
#include "ecs/snapshot/plan.h"
#include "ecs/storage/archetype.h"
#include "ecs/storage/slots.h"
#include "ecs/storage/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <tecs/ecs/replug.h>

// ---- Errors ----

static void print_error(tecs_world *world, const char *message, void *user)
{
    (void)world, (void)user;
    tecs_log("tecs: %s", message);
}

void tecs_on_error(tecs_world *world, tecs_error_fn *handler, void *user)
{
    world->on_error = handler;
    world->on_error_user = user;
}

// The handler may fail in a call of its own, so the error is set both before it and after it.
static bool deliver_error(tecs_world *world, tecs_error_kind code, const char *message)
{
    tecs_fail_with(code, "%s", message);
    if (world->in_parallel) {
        tecs_job_report(code, message);
        return tecs_fail_with(code, "%s", message);
    }
    world->errors++;
    if (world->holds_errors) {
        size_t used = strlen(world->held_errors);
        if (!used)
            world->held_code = code;
        snprintf(world->held_errors + used, sizeof world->held_errors - used, "%s%s", used ? "\n" : "", message);
    } else if (world->on_error) {
        world->on_error(world, message, world->on_error_user);
    }
    return tecs_fail_with(code, "%s", message);
}

bool tecs_report(tecs_world *world, const char *format, ...)
{
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return deliver_error(world, TECS_ERROR_INVALID, message);
}

bool tecs_report_error(tecs_world *world, const char *context)
{
    if (context)
        tecs_wrap_error("%s", context);
    char message[2048];
    snprintf(message, sizeof message, "%s", tecs_error());
    return deliver_error(world, tecs_error_code(), message);
}

void tecs_hold_errors(tecs_world *world)
{
    world->holds_errors = true;
    world->held_errors[0] = 0;
}

bool tecs_release_errors(tecs_world *world)
{
    world->holds_errors = false;
    return !*world->held_errors || tecs_fail_with(world->held_code, "%s", world->held_errors);
}

// ---- Creating and destroying ----

void tecs_limit_ids(tecs_world *world, tecs_entity limit)
{
    uint64_t generations = limit / GENERATION_STEP;
    world->storage.last_generation = generations < 3                ? 2
                                     : generations > MAX_GENERATION ? MAX_GENERATION
                                                                    : generations - 1;
}

tecs_world *tecs_world_create_raw(const tecs_world_options *options)
{
    tecs_world_options given = options ? *options : (tecs_world_options){0};
    if (!(given.timestep >= 0 && isfinite(given.timestep)) || given.max_fixed_steps < 0) {
        tecs_fail("tecs_world_create: `timestep` and `max_fixed_steps` must be positive");
        return NULL;
    }
    tecs_world *world = tecs_malloc(sizeof *world);
    if (!world) {
        tecs_out_of_memory(NULL);
        return NULL;
    }
    *world = (tecs_world){.storage.last_generation = MAX_GENERATION,
                          .schedule.timing.timestep = given.timestep ? given.timestep : 1.0 / 60,
                          .schedule.is_timed = tecs_tracer,
                          .schedule.max_fixed_steps = given.max_fixed_steps ? given.max_fixed_steps : 10};
    if (tecs_slots_reserve(world, 1) && ARRAY_PUSH(world->slots, (tecs_slot){.stamp = SLOT_DEAD}) &&
        tecs_tables_init(world) && tecs_phases_init(world) &&
        (world->components.on_spawn = tecs_component_of(world, TECS_TYPE(OnSpawn))) &&
        (world->components.on_despawn = tecs_component_of(world, TECS_TYPE(OnDespawn))) &&
        (world->components.key = tecs_component_of(world, TECS_TYPE(Key))) && tecs_builtin_install(world)) {
        world->on_error = print_error;
        tecs_on_restore_note(world, tecs_notes_print, NULL);
        return world;
    }
    tecs_world_destroy(world);
    return NULL;
}

void tecs_world_destroy(tecs_world *world)
{
    if (!world)
        return;
    world->scopes++; // holds the barrier off, so that no query's callback is called
    tecs_clear_observers(world, 0);
    ARRAY_EACH (list, world->commands.entity_observers)
        tecs_observers_clear(world, list);
    while (world->attachments.count) {
        tecs_attachment attachment = world->attachments.at[world->attachments.count - 1];
        if (attachment.release)
            attachment.release(attachment.object);
        world->attachments.count--;
    }

    tecs_plan_free(world->snapshot.staged_restore);
    tecs_restore_pool_free(world);
    while (world->queries.all.count)
        tecs_query_free(world->queries.all.at[world->queries.all.count - 1]);
    tecs_systems_free(world);
    tecs_states_free(world);
    tecs_phases_free(world);
    tecs_spawn_caches_free(world);
    tecs_tables_free(world);
    tecs_components_free(world);
    tecs_texts_free(world);
    tecs_reload_free(world);
    tecs_run_deferred_frees(world);
    tecs_index_free(&world->commands.keys);
    tecs_notes_free(&world->snapshot.log.latest);
    tecs_arena_free(&world->commands.arena);
    tecs_arena_free(&world->lasting);
    void *arrays[] = {world->slots.at,
                      world->storage.free_ids.at,
                      world->calls.at,
                      world->commands.pending.at,
                      world->commands.spawning.at,
                      world->commands.value_copy.data,
                      world->queries.all.at,
                      world->queries.with_events.at,
                      world->commands.entity_observers.at,
                      world->scratch.at,
                      world->snapshot.handlers.at,
                      world->attachments.at,
                      world->storage.derived_ids.at,
                      world->commands.retagged.at,
                      world->commands.despawned.at,
                      world->storage.spawn_numbers.at};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        tecs_free(arrays[i]);
    tecs_free(world);
}

void tecs_caches_clear(tecs_world *world)
{
    tecs_spawn_caches_free(world);
    memset(world->header.cache_keys, 0, sizeof world->header.cache_keys);
}

void tecs_add_plugin(tecs_world *world, tecs_plugin_fn *plugin)
{
    if (tecs_refuse_in_parallel(world, "tecs_add_plugin"))
        return;
    if (!plugin) {
        tecs_report(world, "tecs_add_plugin: the plugin is NULL");
        return;
    }
    int scope = tecs_scope_open(world), defers = world->defers;
    plugin(world);
    world->defers = defers;
    tecs_scope_close(world, scope);
}

tecs_world_stats tecs_stats(const tecs_world *world)
{
    tecs_world_stats stats = {.systems = tecs_list_systems(world, NULL, 0),
                              .errors = world->errors,
                              .spawns = world->stats.spawns,
                              .slow_spawns = world->stats.slow_spawns,
                              .slow_moves = world->stats.slow_moves};
    ARRAY_EACH (table, world->storage.tables) {
        stats.entities += *table ? tecs_table_used(*table) : 0;
        stats.archetypes += *table && (*table)->published;
    }
    stats.entities -= world->commands.despawned.count;
    ARRAY_EACH (pending, world->commands.pending)
        stats.entities -= !pending->to;
    ARRAY_EACH (component, world->components.all)
        stats.components += (*component)->stored;
    return stats;
}
