// The end of a scene's update: tidying the list of near instances, and uploading those of them that have changed.
#include "render/scene/scene.h"

#include "base/assert.h"

#include <string.h>

enum {
    BRIDGED_GAP = 4,  // up to this many unchanged instances are uploaded too, if that joins two uploads into one
    MOST_WRITES = 16, // to one buffer in a frame; each may make a driver wait for the GPU, or take a staging buffer
    GAP_CLASSES = 32, // by their powers of two
};

// ---- The order ----

// The quads of one drawable have the same spawn order, and may come near in any order.
static bool comes_after(const tecs_scene *scene, uint64_t entry, uint64_t other)
{
    return entry >> 32 != other >> 32
               ? entry > other
               : scene->geometries.at[(uint32_t)entry].place > scene->geometries.at[(uint32_t)other].place;
}

static bool sort_new_entries(tecs_scene *scene, uint64_t *entries, uint32_t count)
{
    if (!tecs_radix_sort(entries, count, &scene->spare))
        return false;
    for (uint32_t first = 0, end; first < count; first = end) {
        uint64_t spawn_order = entries[first] >> 32;
        bool in_order = true;
        for (end = first + 1; end < count && entries[end] >> 32 == spawn_order; end++)
            in_order &= comes_after(scene, entries[end], entries[end - 1]);
        if (in_order)
            continue;
        for (uint32_t i = first; i < end; i++)
            entries[i] = (uint64_t)scene->geometries.at[(uint32_t)entries[i]].place << 32 | (uint32_t)entries[i];
        bool sorted = tecs_radix_sort(entries + first, end - first, &scene->spare);
        for (uint32_t i = first; i < end; i++)
            entries[i] = spawn_order << 32 | (uint32_t)entries[i];
        if (!sorted)
            return false;
    }
    return true;
}

static bool tidy_near_list(tecs_scene *scene)
{
    uint64_t *entries = scene->near.at;
    uint32_t kept = 0, old = 0;
    for (uint32_t i = 0; i < scene->near.count; i++) {
        uint32_t id = (uint32_t)entries[i];
        if (tecs_is_near(scene, id)) {
            entries[kept++] = entries[i];
            old += i < scene->sorted_near;
            continue;
        }
        scene->instances.at[id].listed = false;
        if (scene->instances.at[id].dead)
            scene->free_instances.at[scene->free_instances.count++] = id;
    }
    scene->near.count = kept;
    scene->sorted_near = old;

    // Only the new entries are sorted, and then merged in from the back.
    uint32_t left = kept - old;
    if (!sort_new_entries(scene, entries + old, left))
        return false;
    uint64_t *added = left ? memcpy(scene->spare.at, entries + old, left * sizeof *entries) : NULL;
    for (uint32_t end = kept; left; end--)
        entries[end - 1] =
            old && comes_after(scene, entries[old - 1], added[left - 1]) ? entries[--old] : added[--left];
    scene->sorted_near = kept;
    scene->near_dirty = false;
    return true;
}

// An instance that moves from one region into another stays near, but belongs to other views from then on.
static void reorder_moved(tecs_scene *scene)
{
    ARRAY_EACH (bits, scene->bits) {
        bits->reordered |= bits->near & (bits->dirty_origin | bits->dirty_transform | bits->dirty_style);
        scene->reordered |= bits->reordered != 0;
    }
}

static void publish_order(tecs_scene *scene)
{
    uint32_t count = 0;
    ARRAY_EACH (bits, scene->bits) {
        count += bits->reordered ? (uint32_t)__builtin_popcountll(bits->reordered) : 0;
        bits->was_reordered = bits->reordered;
        bits->reordered = 0;
    }
    scene->reordered_count = scene->order_dirty ? UINT32_MAX : count;
    scene->order_revision++;
    scene->reordered = scene->order_dirty = false;
}

// ---- The records ----

typedef enum record_kind {
    ORIGINS,
    TRANSFORMS,
    STYLES,
} record_kind;

// Walks over the runs of near instances whose record of one kind is dirty.
typedef struct dirty_runs {
    const tecs_scene *scene;
    record_kind kind;
    uint32_t next_word;
    uint64_t left;       // of the word before that
    uint32_t first, end; // the current run; one that spans several words comes in pieces
} dirty_runs;

static bool next_run(dirty_runs *runs)
{
    while (!runs->left) {
        if (runs->next_word == runs->scene->bits.count)
            return false;
        const tecs_instance_bits *bits = &runs->scene->bits.at[runs->next_word++];
        runs->left = bits->near & (runs->kind == ORIGINS  ? bits->dirty_origin
                                   : runs->kind == STYLES ? bits->dirty_style
                                                          : bits->dirty_transform);
    }
    uint64_t rest = runs->left & (runs->left + (runs->left & -runs->left)); // without the lowest run of ones
    runs->first = (runs->next_word - 1) * 64 + (uint32_t)__builtin_ctzll(runs->left);
    runs->end = runs->next_word * 64 - (uint32_t)__builtin_clzll(runs->left ^ rest);
    runs->left = rest;
    return true;
}

typedef struct upload_plan {
    uint32_t bridged_gap; // the widest that is uploaded along with its neighbours
    uint32_t records;     // in all
} upload_plan;

// Bridges the narrowest gaps, until few enough writes are left.
static upload_plan plan_upload(dirty_runs runs)
{
    uint32_t gaps[GAP_CLASSES] = {0}, skipped[GAP_CLASSES] = {0};
    if (!next_run(&runs))
        return (upload_plan){0};
    uint32_t first = runs.first, end = runs.end;
    for (; next_run(&runs); end = runs.end) {
        if (runs.first - end > BRIDGED_GAP) {
            int class = 32 - __builtin_clz(runs.first - end - 1); // the gap is at most 1 << class
            gaps[class]++;
            skipped[class] += runs.first - end;
        }
    }
    upload_plan plan = {.records = end - first};
    int class = GAP_CLASSES - 1;
    for (uint32_t writes = 1; 1U << class > BRIDGED_GAP && (writes += gaps[class]) <= MOST_WRITES; class --)
        plan.records -= skipped[class];
    plan.bridged_gap = 1U << class;
    return plan;
}

// Returns the bytes uploaded. If most records are, all are, which spares the driver keeping the old ones.
static size_t upload_records(const tecs_scene *scene, record_kind kind, const tecs_gpu_buffer *buffer,
                             const void *records, size_t record_size)
{
    dirty_runs runs = {.scene = scene, .kind = kind};
    upload_plan plan = plan_upload(runs);
    size_t all = scene->instances.count;
    if (plan.records > all / 4 * 3 && plan.records > MOST_WRITES) {
        tecs_gpu_buffer_discard(scene->atlas->device, buffer);
        tecs_gpu_buffer_write(buffer, 0, records, all * record_size);
        return all * record_size;
    }
    for (bool more = plan.records && next_run(&runs); more;) {
        size_t first = runs.first, end = runs.end;
        while ((more = next_run(&runs)) && runs.first - end <= plan.bridged_gap)
            end = runs.end;
        tecs_gpu_buffer_write(buffer, first * record_size, (const uint8_t *)records + first * record_size,
                              (end - first) * record_size);
    }
    return plan.records * record_size;
}

static bool upload_chunks(tecs_scene *scene, tecs_render_stats *stats)
{
    bool ok = true;
    for (dirty_runs runs = {.scene = scene, .kind = STYLES}; ok && scene->chunk_count && next_run(&runs);)
        for (uint32_t id = runs.first; ok && id < runs.end; id++)
            ok = !scene->instances.at[id].chunk || tecs_chunk_upload_cells(scene, id, stats);
    tecs_chunk_flush_cells(scene);
    return ok;
}

static bool upload_instances(tecs_scene *scene, tecs_render_stats *stats)
{
    tecs_device *device = scene->atlas->device;

    if (!scene->gpu_dirty || !scene->near.count)
        return true;
    if (!tecs_gpu_buffer_reserve(device, &scene->origin_buffer, GPU_RG32UI,
                                 scene->instances.count * sizeof(tecs_vec2)) ||
        !tecs_gpu_buffer_reserve(device, &scene->transform_buffer, GPU_RGBA32UI,
                                 scene->instances.count * sizeof(tecs_instance_transform)) ||
        !tecs_gpu_buffer_reserve(device, &scene->style_buffer, GPU_RGBA32UI,
                                 scene->instances.count * sizeof(tecs_instance_style)) ||
        !upload_chunks(scene, stats))
        return false;

    stats->instance_bytes +=
        upload_records(scene, ORIGINS, &scene->origin_buffer, scene->origins.at, sizeof *scene->origins.at) +
        upload_records(scene, TRANSFORMS, &scene->transform_buffer, scene->transforms.at,
                       sizeof *scene->transforms.at) +
        upload_records(scene, STYLES, &scene->style_buffer, scene->styles.at, sizeof *scene->styles.at);
    ARRAY_EACH (bits, scene->bits) {
        bits->dirty_origin &= ~bits->near;
        bits->dirty_transform &= ~bits->near;
        bits->dirty_style &= ~bits->near;
    }
    scene->revision++;
    scene->gpu_dirty = false;
    return true;
}

// ---- Invariants ----

static bool near_list_is_consistent(const tecs_scene *scene)
{
    uint32_t near_count = 0, previous_order = 0;
    ARRAY_EACH (bits, scene->bits)
        near_count += (uint32_t)__builtin_popcountll(bits->near);
    ARRAY_EACH (entry, scene->near) {
        uint32_t id = (uint32_t)*entry, order = (uint32_t)(*entry >> 32);
        const tecs_instance *instance = &scene->instances.at[id];
        if (!tecs_is_near(scene, id) || !instance->listed || instance->dead || instance->spawn_order != order ||
            order < previous_order)
            return false;
        previous_order = order;
    }
    return near_count == scene->near.count;
}

static bool near_instances_are_uploaded(const tecs_scene *scene)
{
    ARRAY_EACH (bits, scene->bits)
        if (bits->near & (bits->dirty_origin | bits->dirty_transform | bits->dirty_style))
            return false;
    return true;
}

// Each instance is free, or alive and near exactly if it overlaps a region.
static bool instances_are_consistent(const tecs_scene *scene)
{
    uint32_t dead_count = 0, chunk_count = 0;
    for (uint32_t id = 1; id < scene->instances.count; id++) {
        const tecs_instance *instance = &scene->instances.at[id];
        dead_count += instance->dead;
        chunk_count += !instance->dead && instance->chunk;
        if (tecs_is_near(scene, id) != tecs_overlaps_any_region(scene, id))
            return false;
    }
    return dead_count == scene->free_instances.count && chunk_count == scene->chunk_count;
}

bool tecs_scene_upload(tecs_scene *scene, tecs_render_stats *stats)
{
    if (scene->gpu_dirty && tecs_has_several_regions(scene))
        reorder_moved(scene);
    if ((scene->near_dirty && !tidy_near_list(scene)) || !upload_instances(scene, stats) ||
        !tecs_extensions_upload(&scene->extensions, scene->atlas->device, &stats->instance_bytes))
        return false;
    if (scene->reordered || scene->order_dirty)
        publish_order(scene);
    ASSERT(near_list_is_consistent(scene));
    ASSERT(near_instances_are_uploaded(scene));
    ASSERT(instances_are_consistent(scene));
    return true;
}
