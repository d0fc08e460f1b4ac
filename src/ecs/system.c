// Adding, ordering and removing systems.
#include "ecs/system.h"

#include "ecs/query.h"
#include "ecs/reload/plug.h"

#include <stdio.h>

// While the plugin runs again, what it added before is as good as gone.
static bool counts(const tecs_world *world, const tecs_system *system)
{
    return system->status == SYSTEM_ACTIVE && !tecs_plug_is_stale(world, system->plug_run);
}

tecs_system *tecs_system_named(const tecs_world *world, const char *name)
{
    ARRAY_EACH (system, world->systems)
        if (counts(world, *system) && !strcmp((*system)->name, name))
            return *system;
    return NULL;
}

static void system_free(tecs_system *system)
{
    tecs_arena_free(&system->memory);
    free(system);
}

void tecs_systems_free(tecs_world *world)
{
    ARRAY_EACH (system, world->systems)
        system_free(*system);
    free(world->systems.at);
}

// ---- Order ----

enum {
    UNSEEN,
    ON_PATH,
    PLACED
};

static bool lists(const char *const *names, const char *name)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

static bool must_precede(const tecs_system *first, const tecs_system *second)
{
    return first->status == SYSTEM_ACTIVE && first->phase == second->phase &&
           (lists(first->before, second->name) || lists(second->after, first->name));
}

// The other systems have no cycle among them, so any cycle passes through the new one. Its names go to tecs_error().
static bool leads_to(const tecs_world *world, tecs_system *from, const tecs_system *goal)
{
    from->mark = ON_PATH;
    ARRAY_EACH (next, world->systems) {
        if (!counts(world, *next) || !must_precede(from, *next))
            continue;
        if (*next == goal)
            return !tecs_fail("%s -> %s", from->name, goal->name);
        if ((*next)->mark == UNSEEN && leads_to(world, *next, goal))
            return !tecs_fail("%s -> %s", from->name, tecs_error());
    }
    return false;
}

static bool check_no_cycle(const tecs_world *world, tecs_system *added)
{
    ARRAY_EACH (system, world->systems)
        (*system)->mark = UNSEEN;
    return !leads_to(world, added, added) || tecs_fail("`before` and `after` form a cycle: %s", tecs_error());
}

// The phase's list has room for `count` systems in the wanted order, which follow the room for the result.
static void place(tecs_phase_node *node, tecs_system *system, uint32_t count)
{
    system->mark = PLACED;
    for (tecs_system **other = node->systems.at + count; other < node->systems.at + 2 * (size_t)count; other++)
        if ((*other)->mark == UNSEEN && must_precede(*other, system))
            place(node, *other, count);
    node->systems.at[node->systems.count++] = system;
}

void tecs_systems_sort(tecs_world *world, tecs_phase phase)
{
    tecs_phase_node *node = world->phases.at[phase];
    uint32_t kept = 0, count = 0;
    ARRAY_EACH (each, world->systems) {
        tecs_system *system = *each;
        if (system->phase == phase && system->status == SYSTEM_REMOVED && system != world->running) {
            system_free(system);
        } else {
            count += system->phase == phase && system->status == SYSTEM_ACTIVE;
            world->systems.at[kept++] = system;
        }
    }
    world->systems.count = kept;
    node->systems.count = 0;
    node->before_children = count;
    node->stale = false;
    if (!count)
        return;

    tecs_system **wanted = node->systems.at + count, **end = wanted;
    bool constrained = false;
    ARRAY_EACH (system, world->systems) {
        if ((*system)->phase != phase || (*system)->status != SYSTEM_ACTIVE)
            continue;
        tecs_system **at = end++;
        for (; at > wanted && at[-1]->order > (*system)->order; at--)
            *at = at[-1];
        *at = *system;
        constrained |= *(*system)->before || *(*system)->after;
        (*system)->mark = UNSEEN;
    }
    for (tecs_system **system = wanted; system < end; system++)
        if (!constrained)
            node->systems.at[node->systems.count++] = *system;
        else if ((*system)->mark == UNSEEN)
            place(node, *system, count);

    for (uint32_t i = count; i--;)
        if (node->systems.at[i]->then_children)
            node->before_children = i + 1;
}

// ---- Adding and removing ----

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
    if (!node || !ARRAY_RESERVE(node->systems, 2 * ((size_t)world->systems.count + 1))) // so that sorting cannot fail
        return false;
    if (!!options->run + !!options->each + !!options->script != 1)
        return tecs_fail("give either `run` or `each`");
    if (!options->each &&
        (options->include.at[0] || options->exclude.at[0] || options->any.at[0] || options->changed.at[0]))
        return tecs_fail("the lists of a query go with `each`, not with `run`");

    char made_up[128];
    for (bool taken = !options->name; taken; taken = tecs_system_named(world, made_up))
        snprintf(made_up, sizeof made_up, "%.100s#%u", node->name, ++node->unnamed);
    system->name = tecs_arena_text(&system->memory, options->name ? options->name : made_up);
    if (system->name && tecs_system_named(world, system->name))
        return tecs_fail("there is a system of that name already");
    return system->name && (system->before = copy_names(&system->memory, options->before)) &&
           (system->after = copy_names(&system->memory, options->after)) &&
           tecs_condition_copy(system, &options->run_if);
}

static bool make_query(tecs_world *world, tecs_system *system, const tecs_system_options *options)
{
    tecs_query_options lists = {options->include, options->exclude, options->any, options->changed,
                                .user = options->user};
    return !options->each || (system->query = tecs_query_make(world, &lists));
}

// Takes over from the namesake of an earlier run, and moves from the end of the list to among the plugin's systems.
static void succeed(tecs_world *world, tecs_system *system, const char *given_name)
{
    world->scopes++;
    ARRAY_EACH (each, world->systems) {
        tecs_system *old = *each;
        if (old->status != SYSTEM_REMOVED && tecs_plug_is_stale(world, old->plug_run) &&
            !strcmp(old->name, system->name)) {
            tecs_condition_inherit(system, old);
            tecs_system_set_status(world, old, SYSTEM_REMOVED);
        }
    }
    ARRAY_EACH (name, world->plug->removed_systems)
        if (given_name && !strcmp(*name, given_name) && system->status != SYSTEM_REMOVED)
            tecs_system_set_status(world, system, SYSTEM_REMOVED);
    world->scopes--;

    uint32_t at = world->plug->system_position++, last = world->systems.count - 1;
    if (at < last) {
        memmove(&world->systems.at[at + 1], &world->systems.at[at], (last - at) * sizeof(tecs_system *));
        world->systems.at[at] = system;
    }
}

const char *tecs_add_system_raw(tecs_world *world, const tecs_system_options *options)
{
    tecs_system *system = malloc(sizeof *system);
    if (!system) {
        tecs_report(world, "tecs_add_system: out of memory");
        return NULL;
    }
    *system = (tecs_system){.script = options->script,
                            .run = options->run,
                            .each = options->each,
                            .user = options->user,
                            .phase = options->phase,
                            .order = options->order,
                            .then_children = options->then_children,
                            .revivable = !world->timing.frames || tecs_in_plugin(world),
                            .plug_run = tecs_plug_run(world)};
    if (describe(world, system, options) && ARRAY_PUSH(world->systems, system)) {
        if (check_no_cycle(world, system) && make_query(world, system, options)) {
            world->phases.at[system->phase]->stale = true;
            tecs_plug_note_outsider(world, "a Startup system adds a system");
            if (tecs_replugging(world))
                succeed(world, system, options->name);
            return system->name;
        }
        world->systems.count--;
    }
    system_free(system);
    tecs_report(world, "tecs_add_system: %s%s%s", options->name ? options->name : "", options->name ? ": " : "",
                tecs_error());
    return NULL;
}

void tecs_system_set_status(tecs_world *world, tecs_system *system, tecs_system_status status)
{
    system->status = status;
    world->phases.at[system->phase]->stale = true;
    if (status == SYSTEM_REMOVED)
        tecs_query_destroy(system->query);
}

bool tecs_remove_system(tecs_world *world, const char *name)
{
    tecs_system *system = name ? tecs_system_named(world, name) : NULL;
    if (!system)
        return tecs_replugging(world) ||
               tecs_report(world, "tecs_remove_system: there is no system called %s", name ? name : "(null)");
    const char *kept = system->plug_run && !tecs_in_plugin(world) ? tecs_arena_text(&world->lasting, name) : NULL;
    if (kept && !ARRAY_PUSH(world->plug->removed_systems, kept))
        tecs_blame(world, "tecs_remove_system");
    tecs_system_set_status(world, system, SYSTEM_REMOVED);
    return true;
}

void *tecs_user(const tecs_world *world)
{
    return world->running ? world->running->user : NULL;
}

void tecs_profile(tecs_world *world, bool on)
{
    ARRAY_EACH (system, world->systems)
        if (on)
            (*system)->seconds = (double)((*system)->runs = 0);
    world->profiling = on;
}

size_t tecs_list_systems(const tecs_world *world, tecs_system_info *systems, size_t capacity)
{
    size_t count = 0;
    ARRAY_EACH (each, world->systems) {
        const tecs_system *system = *each;
        if (system->status == SYSTEM_ACTIVE && count++ < capacity)
            systems[count - 1] = (tecs_system_info){system->name, system->phase, system->runs, system->seconds};
    }
    return count;
}
