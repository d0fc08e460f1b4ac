// Adding and removing systems.
#include "ecs/schedule/system.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/trace.h"
#include "ecs/query/query.h"
#include "ecs/reload/hooks.h"
#include "ecs/schedule/parallel.h"

#include <stdio.h>

bool tecs_system_is_current(const tecs_world *world, const tecs_system *system)
{
    return system->status == SYSTEM_ACTIVE && !tecs_reload_is_stale(world, system->plugin_run);
}

tecs_system *tecs_system_named(const tecs_world *world, const char *name)
{
    uint64_t hash = tecs_hash_text(name);
    ARRAY_EACH (system, world->schedule.systems)
        if ((*system)->name_hash == hash && tecs_system_is_current(world, *system) && !strcmp((*system)->name, name))
            return *system;
    return NULL;
}

static void system_free(tecs_system *system)
{
    tecs_parallel_run_free(system->parallel_run);
    tecs_arena_free(&system->memory);
    tecs_free(system);
}

uint32_t tecs_systems_prune(tecs_world *world, tecs_phase phase)
{
    uint32_t kept = 0, count = 0;
    ARRAY_EACH (each, world->schedule.systems) {
        tecs_system *system = *each;
        if (system->phase == phase && system->status == SYSTEM_REMOVED && system != world->schedule.running) {
            system_free(system);
        } else {
            count += system->phase == phase && system->status == SYSTEM_ACTIVE;
            world->schedule.systems.at[kept++] = system;
        }
    }
    world->schedule.systems.count = kept;
    return count;
}

void tecs_systems_free(tecs_world *world)
{
    ARRAY_EACH (system, world->schedule.systems)
        system_free(*system);
    tecs_free(world->schedule.systems.at);
}

static const char **copy_names(tecs_arena *memory, const char *const *names)
{
    size_t count = 0;
    while (count < TECS_MAX_NEIGHBOURS && names[count])
        count++;
    const char **copy = tecs_arena_alloc(memory, (count + 1) * sizeof *copy, _Alignof(const char *));
    for (size_t i = 0; copy && i <= count; i++) {
        copy[i] = i < count ? tecs_arena_text(memory, names[i]) : NULL;
        if (i < count && !copy[i])
            return NULL;
    }
    return copy;
}

static bool describe(tecs_world *world, tecs_system *system, const tecs_system_options *options)
{
    tecs_phase_node *node = tecs_phase_at(world, options->phase);
    if (!node ||
        !ARRAY_RESERVE(node->systems, 2 * ((size_t)world->schedule.systems.count + 1))) // so that sorting cannot fail
        return false;
    if (!!options->run + !!options->each + !!options->host_callback != 1)
        return tecs_fail("give either `run` or `each`");
    if (options->parallel && !options->each)
        return tecs_fail("`parallel` goes with `each`, whose rows can be shared out");
    if (!options->each &&
        (options->include.at[0] || options->exclude.at[0] || options->any.at[0] || options->changed.at[0]))
        return tecs_fail("the lists of a query go with `each`, not with `run`");

    char made_up[128];
    for (bool taken = !options->name; taken; taken = tecs_system_named(world, made_up))
        snprintf(made_up, sizeof made_up, "%.100s#%u", node->name, ++node->unnamed);
    system->name = tecs_arena_text(&system->memory, options->name ? options->name : made_up);
    system->name_hash = system->name ? tecs_hash_text(system->name) : 0;
    const char *label = options->label ? options->label : options->function_name;
    system->label = label && !options->name ? tecs_arena_text(&system->memory, label) : system->name;
    system->identity.unnamed = !options->name;
    system->identity.function = options->function_name ? tecs_hash_text(options->function_name) : 0;
    if (system->name && tecs_system_named(world, system->name))
        return tecs_fail("there is a system of that name already");
    return system->name && system->label && (system->before = copy_names(&system->memory, options->before)) &&
           (system->after = copy_names(&system->memory, options->after)) &&
           tecs_condition_copy(system, &options->run_if);
}

static bool make_query(tecs_world *world, tecs_system *system, const tecs_system_options *options)
{
    tecs_query_options lists = {options->include, options->exclude, options->any, options->changed,
                                .user = options->user};
    return !options->each || (system->query = tecs_query_make(world, &lists));
}

const char *tecs_add_system_raw(tecs_world *world, const tecs_system_options *options)
{
    if (tecs_refuse_in_parallel(world, "tecs_add_system"))
        return NULL;
    tecs_system *system = tecs_malloc(sizeof *system);
    if (!system) {
        tecs_out_of_memory("tecs_add_system");
        tecs_report_error(world, NULL);
        return NULL;
    }
    *system = (tecs_system){.host_callback = options->host_callback,
                            .run = options->run,
                            .each = options->each,
                            .user = options->user,
                            .phase = options->phase,
                            .order = options->order,
                            .then_children = options->then_children,
                            .parallel = options->parallel,
                            .revivable = !world->schedule.timing.frames || tecs_in_plugin(world)};
    if (describe(world, system, options) && ARRAY_PUSH(world->schedule.systems, system)) {
        if (tecs_system_check_order(world, system) && make_query(world, system, options)) {
            world->schedule.phases.at[system->phase]->stale = true;
            tecs_reload_merge_system(world, system);
            return system->name;
        }
        world->schedule.systems.count--;
    }
    system_free(system);
    if (options->name)
        tecs_wrap_error("%s", options->name);
    tecs_report_error(world, "tecs_add_system");
    return NULL;
}

// `source` is the text of the macro's arguments, the only place where a C function has a name.
const char *tecs_add_written_system_(tecs_world *world, const tecs_system_options *options, const char *source)
{
    char function_name[128];
    tecs_system_options named = *options;
    for (const char *at = source; !named.function_name && (at = strchr(at, '.')); at++)
        if (sscanf(at, options->each ? ".each = %127[^,]" : ".run = %127[^,]", function_name) == 1)
            named.function_name = function_name;
    return tecs_add_system_raw(world, &named);
}

void tecs_system_set_status(tecs_world *world, tecs_system *system, tecs_system_status status)
{
    system->status = status;
    world->schedule.phases.at[system->phase]->stale = true;
    if (status == SYSTEM_REMOVED)
        tecs_query_destroy(system->query);
}

bool tecs_remove_system(tecs_world *world, const char *name)
{
    if (tecs_refuse_in_parallel(world, "tecs_remove_system"))
        return false;
    tecs_system *system = name ? tecs_system_named(world, name) : NULL;
    if (!system)
        return tecs_reload_drops_change(world, 0) ||
               tecs_report(world, "tecs_remove_system: there is no system called %s", name ? name : "(null)");
    if (!tecs_reload_record_removal(world, system))
        tecs_report_error(world, "tecs_remove_system");
    tecs_system_set_status(world, system, SYSTEM_REMOVED);
    return true;
}

void *tecs_user(const tecs_world *world)
{
    return world->schedule.running ? world->schedule.running->user : NULL;
}

void tecs_profile(tecs_world *world, bool on)
{
    for (uint32_t i = 0; on && i < world->schedule.systems.count; i++) {
        world->schedule.systems.at[i]->runs = 0;
        world->schedule.systems.at[i]->seconds = 0;
    }
    world->schedule.profiling = on;
    world->schedule.is_timed = on || tecs_tracer;
}

size_t tecs_list_systems(const tecs_world *world, tecs_system_info *systems, size_t capacity)
{
    size_t count = 0;
    ARRAY_EACH (each, world->schedule.systems) {
        const tecs_system *system = *each;
        if (system->status == SYSTEM_ACTIVE && count++ < capacity)
            systems[count - 1] =
                (tecs_system_info){system->name, system->phase, system->runs, system->seconds, system->label};
    }
    return count;
}
