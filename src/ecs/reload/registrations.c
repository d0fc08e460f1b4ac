// Replacing the observers, queries and systems of the plugin's earlier runs by those that it registers now.
#include "ecs/commands/event.h"
#include "ecs/query/query.h"
#include "ecs/reload/state.h"
#include "ecs/schedule/system.h"

// A reload does not run the Startup systems again, so it could not replace what one of them registers.
static void need_restart_if_in_startup(tecs_world *world, const char *reason)
{
    tecs_phase phase = world->schedule.running ? world->schedule.running->phase : TECS_NO_PHASE;
    while (world->schedule.phases.at[phase]->parent)
        phase = world->schedule.phases.at[phase]->parent;
    if (world->reload && phase == TECS_STARTUP_GROUP)
        world->reload->restart_reason = reason;
}

// ---- Observers ----

bool tecs_reload_merge_observer(tecs_world *world, tecs_entity address, tecs_observer_list *list,
                                tecs_observer_node *added)
{
    if (!address && added->observer.host_callback)
        need_restart_if_in_startup(world, "a Startup system adds an observer");
    added->plugin_run = tecs_current_plugin_run(world);
    for (tecs_observer_node *old = tecs_replugging(world) ? list->first : NULL; old; old = old->next) {
        if (old->event == added->event && tecs_reload_is_stale(world, old->plugin_run)) {
            tecs_observer_replace(list, old, added->observer);
            old->plugin_run = added->plugin_run;
            return true;
        }
    }
    return false;
}

// ---- Queries ----

static bool same_terms(const tecs_terms *a, const tecs_terms *b)
{
    EACH_TERM (term, *a)
        if (!tecs_terms_have(b, *term))
            return false;
    return a->count == b->count;
}

static bool same_query(const tecs_query *a, const tecs_query *b)
{
    return same_terms(&a->include, &b->include) && same_terms(&a->exclude, &b->exclude) &&
           same_terms(&a->any, &b->any) && same_terms(&a->changed, &b->changed) &&
           a->left_ids_only == b->left_ids_only &&
           tecs_query_callback_is_set(a->entered) == tecs_query_callback_is_set(b->entered) &&
           tecs_query_callback_is_set(a->left) == tecs_query_callback_is_set(b->left);
}

// An earlier run's query goes on with the new one's callbacks, so that no entity enters it twice.
tecs_query *tecs_reload_merge_query(tecs_world *world, tecs_query *added)
{
    if (!tecs_in_plugin(world))
        return added;
    added->plugin_run = tecs_current_plugin_run(world);
    ARRAY_EACH (each, world->queries.all) {
        tecs_query *old = *each;
        if (tecs_reload_is_stale(world, old->plugin_run) && !old->destroyed && same_query(old, added)) {
            old->entered = added->entered;
            old->left = added->left;
            old->user = added->user;
            old->plugin_run = added->plugin_run;
            old->muted = false;
            tecs_query_destroy(added);
            return old;
        }
    }
    return added;
}

// ---- Systems ----

static void replace_system_of_same_name(tecs_world *world, tecs_system *added)
{
    ARRAY_EACH (each, world->schedule.systems) {
        tecs_system *old = *each;
        if (old->name_hash == added->name_hash && old->status != SYSTEM_REMOVED &&
            tecs_reload_is_stale(world, old->plugin_run) && !strcmp(old->name, added->name)) {
            tecs_condition_inherit(added, old);
            added->switched_off = old->switched_off;
            tecs_system_set_status(world, old, SYSTEM_REMOVED);
        }
    }
}

static bool was_removed_by_game(const tecs_world *world, const tecs_system *system)
{
    ARRAY_EACH (name, world->reload->removed_systems)
        if (!system->identity.unnamed && !strcmp(*name, system->name))
            return true;
    return false;
}

// The system is the last of the world's list. It moves to where the plugin's systems were, so that it keeps its place
// before those that the game has added since.
static void move_among_plugin_systems(tecs_world *world, tecs_system *added)
{
    uint32_t at = world->reload->system_position++, last = world->schedule.systems.count - 1;
    if (at < last) {
        memmove(&world->schedule.systems.at[at + 1], &world->schedule.systems.at[at],
                (last - at) * sizeof(tecs_system *));
        world->schedule.systems.at[at] = added;
    }
}

void tecs_reload_merge_system(tecs_world *world, tecs_system *added)
{
    need_restart_if_in_startup(world, "a Startup system adds a system");
    added->plugin_run = tecs_current_plugin_run(world);
    if (!tecs_replugging(world))
        return;
    world->scopes++; // removing a system destroys its query, which must not set off a barrier here
    replace_system_of_same_name(world, added);
    if (was_removed_by_game(world, added))
        tecs_system_set_status(world, added, SYSTEM_REMOVED);
    world->scopes--;
    move_among_plugin_systems(world, added);
}

bool tecs_reload_record_removal(tecs_world *world, const tecs_system *system)
{
    bool undoes_plugin = system->plugin_run && !tecs_in_plugin(world);
    const char *name = undoes_plugin ? tecs_arena_text(&world->lasting, system->name) : NULL;
    return !name || ARRAY_PUSH(world->reload->removed_systems, name);
}

// ---- What the plugin no longer registers ----

static void remove_stale_observers(tecs_world *world, tecs_observer_list *list)
{
    for (tecs_observer_node *node = list->first; node; node = node->next)
        if (tecs_reload_is_stale(world, node->plugin_run))
            tecs_observer_remove(world, list, node);
}

void tecs_reload_remove_stale(tecs_world *world)
{
    ARRAY_EACH (system, world->schedule.systems)
        if (tecs_reload_is_stale(world, (*system)->plugin_run) && (*system)->status != SYSTEM_REMOVED)
            tecs_system_set_status(world, *system, SYSTEM_REMOVED);
    ARRAY_EACH (component, world->components.all)
        remove_stale_observers(world, &(*component)->observers);
    ARRAY_EACH (list, world->commands.entity_observers)
        remove_stale_observers(world, list);
    ARRAY_EACH (query, world->queries.all)
        (*query)->muted = tecs_reload_is_stale(world, (*query)->plugin_run);
}
