// The commonest change of all: a sprite in view has moved. This loop does for it what tecs_scene_move does, but writes
// nothing that two instances share, except their bits, so a long run is followed on all cores.
#include "render/scene/scene_sync.h"
#include "render/scene/slices.h"

#include <string.h>

typedef struct follower {
    const tecs_scene_sync *sync;
    const tecs_transform_run *run;
    uint32_t slice_size;
    struct slice_result {
        uint32_t other_moves; // listed from the slice's first row on
        bool moved, reordered;
    } results[MOST_SLICES];
} follower;

// The bits of one word of instances, which are gathered here since neighbouring rows mostly have neighbouring ids.
typedef struct pending_bits {
    uint32_t word;
    uint64_t moved, reordered;
} pending_bits;

static inline void store_bits(tecs_instance_bits *all, pending_bits pending, bool concurrent,
                              struct slice_result *result)
{
    tecs_instance_bits *bits = &all[pending.word];
    if (concurrent) {
        __atomic_fetch_or(&bits->dirty_transform, pending.moved, __ATOMIC_RELAXED);
        __atomic_fetch_or(&bits->reordered, pending.reordered, __ATOMIC_RELAXED);
    } else {
        bits->dirty_transform |= pending.moved;
        bits->reordered |= pending.reordered;
    }
    result->moved |= pending.moved != 0;
    result->reordered |= pending.reordered != 0;
}

static inline bool is_only_moved(const tecs_instance *instance, const Transform2D *at, float rotation)
{
    return (instance->rotation == rotation) & (instance->scale_x == at->scale_x) & (instance->scale_y == at->scale_y) &
           (instance->layer == at->layer) & !(instance->next | instance->chunk);
}

// It works on copies of what it reads, which the compiler would otherwise load again after each store.
static bool follow_slice(size_t first, size_t end, void *user)
{
    follower *work = user;
    const tecs_scene_sync sync = *work->sync;
    const tecs_scene scene = *sync.builder.scene;
    const tecs_region region = *scene.regions;
    const tecs_interpolator interpolator = sync.gfx->interpolator;
    const tecs_transform_run run = *work->run;
    const bool concurrent = work->slice_size < (uint32_t)run.count;
    struct slice_result result = {0};
    pending_bits pending = {0};

    for (size_t row = first; row < end; row++) {
        const Transform2D *at = &run.at[row];
        uint32_t slot = tecs_slot_of(run.entities[row]);
        float extent = sync.extents.at[slot];
        if (extent != NOT_FAR && tecs_is_far(&sync.far, at, extent))
            continue;
        uint32_t id = slot < sync.chains.count ? sync.chains.at[slot] : 0;
        if (!id) {
            sync.other_moves.at[first + result.other_moves++] = (uint32_t)row;
            continue;
        }

        const tecs_instance *instance = &scene.instances.at[id];
        tecs_instance_transform *transform = &scene.transforms.at[id];
        tecs_pose pose = tecs_interpolated_pose(&interpolator, run.entities[row], at, sync.lag);
        tecs_instance_transform moved = {.origin = {pose.x + instance->corner.x, pose.y + instance->corner.y},
                                         .parallax = transform->parallax};
        if (!is_only_moved(instance, at, pose.rotation) || !tecs_is_near(&scene, id) ||
            !(tecs_region_overlaps(&region, instance, &moved) || tecs_overlaps_any_region(&scene, instance, &moved))) {
            sync.other_moves.at[first + result.other_moves++] = (uint32_t)row;
            continue;
        }

        if (id / 64 != pending.word) {
            store_bits(scene.bits.at, pending, concurrent, &result);
            pending = (pending_bits){.word = id / 64};
        }
        tecs_sort_key *key = &scene.keys.at[id], old = *key;
        tecs_sort_key_set(key, instance->order, pose.x + instance->anchor.x, pose.y + instance->anchor.y, at->z);
        pending.reordered |= (uint64_t)tecs_sort_key_moved(key, &old) << id % 64;
        pending.moved |= (uint64_t)!same_bits(&transform->origin, &moved.origin, sizeof moved.origin) << id % 64;
        transform->origin = moved.origin;
    }
    if (pending.moved | pending.reordered)
        store_bits(scene.bits.at, pending, concurrent, &result);
    work->results[first / work->slice_size] = result;
    return true;
}

bool tecs_follow_plain_moves(tecs_scene_sync *sync, const tecs_transform_run *run)
{
    tecs_scene *scene = sync->builder.scene;
    uint32_t count = (uint32_t)run->count;
    if (!scene->regions || !ARRAY_RESERVE(sync->other_moves, count))
        return false;
    follower work = {.sync = sync, .run = run, .slice_size = tecs_slice_size(count)};
    tecs_parallel(count, work.slice_size, follow_slice, &work);

    sync->other_moves.count = 0;
    for (uint32_t first = 0; first < count; first += work.slice_size) {
        const struct slice_result *result = &work.results[first / work.slice_size];
        memmove(sync->other_moves.at + sync->other_moves.count, sync->other_moves.at + first,
                result->other_moves * sizeof(uint32_t));
        sync->other_moves.count += result->other_moves;
        scene->gpu_dirty |= result->moved;
        scene->reordered |= result->reordered;
    }
    return true;
}
