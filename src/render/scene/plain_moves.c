// The commonest change of all: a sprite in view has moved. This loop does for it what tecs_scene_move does, but writes
// nothing that two instances share, except their bits, so a long run is followed on all cores.
#include "render/scene/scene_sync.h"
#include "render/scene/slices.h"

#include <string.h>

enum {
    PREFETCH_DISTANCE = 32 // instances; later rows mostly have the later ones
};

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
        __atomic_fetch_or(&bits->dirty_origin, pending.moved, __ATOMIC_RELAXED);
        __atomic_fetch_or(&bits->reordered, pending.reordered, __ATOMIC_RELAXED);
    } else {
        bits->dirty_origin |= pending.moved;
        bits->reordered |= pending.reordered;
    }
    result->moved |= pending.moved != 0;
    result->reordered |= pending.reordered != 0;
}

typedef float four_floats __attribute__((vector_size(16)));
typedef uint64_t two_words __attribute__((vector_size(16)));

static inline four_floats four_floats_at(const void *first)
{
    four_floats all;
    memcpy(&all, first, sizeof all);
    return all;
}

// Compares the layer, the rotation and the scale, which lie side by side in both.
static inline bool is_only_moved(const tecs_instance *instance, const Transform2D *at)
{
    _Static_assert(offsetof(Transform2D, scale_y) - offsetof(Transform2D, layer) == offsetof(tecs_instance, scale_y),
                   "both have the same layout");
    return same_bits(instance, (const char *)at + offsetof(Transform2D, layer), offsetof(tecs_instance, corner));
}

// A region, laid out for one comparison with all four sides of a box.
typedef struct region_test {
    four_floats eye, limits;
} region_test;

static inline region_test region_test_of(const tecs_region *region)
{
    tecs_bounds bounds = region->bounds;
    return (region_test){{region->eye.x, region->eye.y, region->eye.x, region->eye.y},
                         {bounds.right, bounds.bottom, -bounds.left, -bounds.top}};
}

// Gives what tecs_region_overlaps does for a parallax of 1.
static inline bool overlaps(region_test test, four_floats box, tecs_vec2 origin)
{
    four_floats moved = box + ((four_floats){origin.x, origin.y, origin.x, origin.y} - test.eye);
    two_words within = (two_words)(moved * (four_floats){1, 1, -1, -1} < test.limits);
    return (within[0] & within[1]) == UINT64_MAX;
}

static bool overlaps_later_region(const tecs_region *region, tecs_bounds box, tecs_vec2 origin)
{
    while ((region = region->next) && !tecs_region_overlaps(region, box, origin, (tecs_vec2){1, 1}))
        continue;
    return region != NULL;
}

// It works on copies of what it reads, which the compiler would otherwise load again after each store.
static bool follow_slice(size_t first, size_t end, void *user)
{
    follower *work = user;
    const tecs_scene_sync sync = *work->sync;
    const tecs_scene scene = *sync.builder.scene;
    const region_test region = region_test_of(scene.regions);
    const tecs_interpolator interpolator = sync.gfx->interpolator;
    const tecs_transform_run run = *work->run;
    const bool concurrent = work->slice_size < (uint32_t)run.count;
    struct slice_result result = {0};
    pending_bits pending = {0};

    for (size_t row = first; row < end; row++) {
        const Transform2D *at = &run.at[row];
        uint32_t slot = tecs_slot_of(run.entities[row]);
        uint32_t id = slot < sync.chains.count ? sync.chains.at[slot] : 0;
        if (!id) {
            if (!tecs_is_far(&sync.far, at, sync.extents.at[slot]))
                sync.other_moves.at[first + result.other_moves++] = (uint32_t)row;
            continue;
        }

        const tecs_instance *instance = &scene.instances.at[id];
        __builtin_prefetch(
            &scene.instances.at[id + PREFETCH_DISTANCE < scene.instances.count ? id + PREFETCH_DISTANCE : id]);
        tecs_pose pose = {at->x, at->y, at->rotation};
        bool only_moved = instance->plain && !instance->next && is_only_moved(instance, at);
        if (interpolator.moving.count) {
            pose = tecs_interpolated_pose(&interpolator, run.entities[row], at, sync.lag);
            only_moved &= pose.rotation == at->rotation;
        }
        tecs_vec2 origin = {pose.x + instance->corner.x, pose.y + instance->corner.y};
        if (!only_moved || !tecs_is_near(&scene, id) ||
            !(overlaps(region, four_floats_at(&instance->box), origin) ||
              overlaps_later_region(scene.regions, instance->box, origin))) {
            sync.other_moves.at[first + result.other_moves++] = (uint32_t)row;
            continue;
        }

        if (id / 64 != pending.word) {
            store_bits(scene.bits.at, pending, concurrent, &result);
            pending = (pending_bits){.word = id / 64};
        }
        const uint64_t bit = 1ULL << id % 64;
        const float z_and_major[2] = {at->z, pose.y + instance->anchor.y};
        pending.reordered |= same_bits(&scene.keys.at[id], z_and_major, sizeof z_and_major) ? 0 : bit;
        pending.moved |= same_bits(&scene.origins.at[id], &origin, sizeof origin) ? 0 : bit;
        memcpy(&scene.keys.at[id], z_and_major, sizeof z_and_major);
        scene.origins.at[id] = origin;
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
