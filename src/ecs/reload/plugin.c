// Beginning and ending a run of the game's plugin.
#include "base/memory.h"
#include "ecs/reload/state.h"
#include "ecs/schedule/system.h"

bool tecs_replugging(const tecs_world *world)
{
    return tecs_current_plugin_run(world) > 1;
}

bool tecs_reload_allows_duplicate(const tecs_world *world)
{
    return tecs_replugging(world);
}

bool tecs_reload_drops_change(const tecs_world *world, tecs_entity entity)
{
    return tecs_replugging(world) && !tecs_index_find(&world->reload->new_entities, entity);
}

bool tecs_reload_is_stale(const tecs_world *world, uint32_t plugin_run)
{
    return world->in_plugin_run && plugin_run && plugin_run != world->reload->run;
}

bool tecs_replug_begin(tecs_world *world)
{
    if (!world->reload && !(world->reload = tecs_calloc(1, sizeof *world->reload)))
        return tecs_out_of_memory(NULL);
    tecs_reload_state *reload = world->reload;
    if (reload->restart_reason)
        return tecs_fail("%s", reload->restart_reason);
    if (!(reload->run ? tecs_migrate(world) : tecs_reload_check_renames(world)))
        return false;

    // This frees the systems of the run before last, also in phases that never begin again.
    for (uint32_t phase = 1; phase < world->schedule.phases.count; phase++)
        if (world->schedule.phases.at[phase]->stale && !world->schedule.phases.at[phase]->open_cursors)
            tecs_systems_sort(world, (tecs_phase)phase);

    reload->run++;
    reload->old_spawns = reload->spawns.count;
    reload->old_ids = reload->ids.count;
    reload->first_unmatched = 0;
    tecs_index_clear(&reload->new_entities);
    reload->system_position = world->schedule.systems.count;
    for (uint32_t i = world->schedule.systems.count; i--;)
        if (world->schedule.systems.at[i]->plugin_run)
            reload->system_position = i;
    ARRAY_EACH (node, world->schedule.phases) {
        if (reload->run == 1)
            (*node)->unnamed_before_plugin = (*node)->unnamed;
        (*node)->unnamed = (*node)->unnamed_before_plugin;
    }
    tecs_caches_clear(world);
    world->in_plugin_run = true;
    return true;
}

// This runs no barrier. The barrier may call the game's code, so it waits for the next system, where the host guards
// against crashes.
bool tecs_replug_end(tecs_world *world, bool complete)
{
    if (!world->in_plugin_run)
        return tecs_fail("tecs_replug_end: there is no tecs_replug_begin to end");
    world->scopes++;
    if (complete)
        tecs_reload_remove_stale(world);
    world->in_plugin_run = false;
    bool right = tecs_reload_finish_spawns(world, complete);
    world->scopes--;
    return right && (!world->reload->restart_reason || tecs_fail("%s", world->reload->restart_reason));
}

void tecs_reload_free(tecs_world *world)
{
    if (!world->reload)
        return;
    tecs_free(world->reload->spawns.at);
    tecs_free(world->reload->tuned.at);
    tecs_free(world->reload->tuned_digests.at);
    tecs_free(world->reload->retunings.at);
    tecs_free(world->reload->ids.at);
    tecs_free(world->reload->misses.at);
    tecs_free(world->reload->removed_systems.at);
    tecs_index_free(&world->reload->new_entities);
    tecs_free(world->reload);
}
