// Merges each changed object into its entity, from two samples that its factory makes. A host's factory is called only
// later, from the queue of calls, so each step queues the next.
#include "ecs/commands/callback_queue.h"
#include "tiled/reload/reconcile.h"

static tecs_step_fn sample_before, sample_after, merge_samples, despawn_samples, end_merge;

static const tecs_changed_object *current_change(const tecs_maps *maps)
{
    return &maps->reconciliation->changed.at[maps->reconciliation->next];
}

static void take_sample(tecs_maps *maps, const tecs_tiled_placement *placement, tecs_step_fn *next)
{
    const tecs_map_diff *diff = current_change(maps)->diff;
    maps->reconciliation->sample = 0;
    if (tecs_diff_is_current(diff) && tecs_alive(maps->world, placement->root))
        tecs_run_factory(diff->record, placement);
    tecs_step_queue(maps->world, next, 0);
}

static void check(const tecs_maps *maps, bool succeeded)
{
    if (!succeeded)
        tecs_report_error(maps->world, current_change(maps)->diff->record->path);
}

static void sample_before(tecs_world *world, uint64_t unused)
{
    (void)unused;
    tecs_maps *maps = tecs_maps_of(world);
    tecs_reconciliation *reconciliation = maps->reconciliation;
    if (reconciliation->next == reconciliation->changed.count) {
        tecs_reconcile_free(maps);
        return;
    }
    reconciliation->set = (tecs_merge_set){.entity = current_change(maps)->entity};
    bool begun = tecs_merging_begin(&reconciliation->merging, world, reconciliation->set.entity);
    check(maps, begun);
    if (begun)
        take_sample(maps, &current_change(maps)->before, sample_after);
    else
        tecs_step_queue(world, end_merge, 0);
}

static void sample_after(tecs_world *world, uint64_t unused)
{
    (void)unused;
    tecs_maps *maps = tecs_maps_of(world);
    maps->reconciliation->set.before = maps->reconciliation->sample;
    check(maps, tecs_merging_sampled(&maps->reconciliation->merging));
    take_sample(maps, &current_change(maps)->after, merge_samples);
}

// move_entity has already moved the entity as a whole. The samples get one position, so that the merge does not move it
// again along a single axis.
static void merge_values(tecs_maps *maps, const tecs_changed_object *change)
{
    tecs_reconciliation *reconciliation = maps->reconciliation;
    Transform2D *before = tecs_get_mut(maps->world, reconciliation->set.before, Transform2D);
    const Transform2D *after = tecs_get(maps->world, reconciliation->set.after, Transform2D);
    if (before && after)
        *before = (Transform2D){after->x,        after->y,        after->z,       after->layer,
                                after->rotation, before->scale_x, before->scale_y};
    check(maps, tecs_merging_apply(&reconciliation->merging, reconciliation->set));
    if (reconciliation->merging.partial)
        tecs_reconcile_note(change->diff, change->after.object,
                            "has changed, and some entities that its factory made with it may not have followed");
    int host_callback = tecs_factory_for(maps, change->after.object)->host_merge;
    for (uint32_t i = 0; host_callback && i < reconciliation->merging.sets.count; i++) {
        tecs_merge_set set = reconciliation->merging.sets.at[i];
        tecs_request(maps->world, host_callback, &(tecs_tiled_merge){set.entity, set.before, set.after},
                     sizeof(tecs_tiled_merge));
    }
}

static void merge_samples(tecs_world *world, uint64_t unused)
{
    (void)unused;
    tecs_maps *maps = tecs_maps_of(world);
    tecs_reconciliation *reconciliation = maps->reconciliation;
    const tecs_changed_object *change = current_change(maps);
    reconciliation->set.after = reconciliation->sample;
    check(maps, tecs_merging_sampled(&reconciliation->merging));
    if (tecs_diff_is_current(change->diff) && reconciliation->set.before && reconciliation->set.after)
        merge_values(maps, change);
    else
        tecs_reconcile_note(
            change->diff, change->before.object,
            "has changed, but its factory made no new entity to compare with, so its own keeps its values");
    tecs_step_queue(world, despawn_samples, 0);
}

static void despawn_samples(tecs_world *world, uint64_t unused)
{
    (void)unused;
    tecs_merging_despawn(&tecs_maps_of(world)->reconciliation->merging);
    tecs_step_queue(world, end_merge, 0);
}

static void end_merge(tecs_world *world, uint64_t unused)
{
    (void)unused;
    tecs_reconciliation *reconciliation = tecs_maps_of(world)->reconciliation;
    tecs_merging_end(&reconciliation->merging);
    reconciliation->next++;
    tecs_step_queue(world, sample_before, 0);
}

void tecs_reconcile_queue_merges(const tecs_maps *maps)
{
    tecs_step_queue(maps->world, sample_before, 0);
}

bool tecs_reconcile_admits(tecs_maps *maps, tecs_entity entity)
{
    tecs_reconciliation *reconciliation = maps ? maps->reconciliation : NULL;
    if (!reconciliation || !reconciliation->merging.world)
        return true;
    reconciliation->sample = tecs_merging_spawned(&reconciliation->merging, entity) ? entity : 0;
    return reconciliation->sample;
}
