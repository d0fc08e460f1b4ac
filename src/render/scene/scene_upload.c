// The end of a scene's update: tidying the list of near instances, and uploading those of them that have changed.
#include "render/scene/scene.h"

#include "base/assert.h"

enum {
    BRIDGED_GAP = 4 // up to this many unchanged instances are uploaded too, if that joins two uploads into one
};

static bool tidy_near_list(tecs_scene *scene)
{
    uint32_t kept = 0;
    ARRAY_EACH (entry, scene->near) {
        uint32_t id = (uint32_t)*entry;
        if (tecs_is_near(scene, id)) {
            scene->near.at[kept++] = *entry;
            continue;
        }
        scene->instances.at[id].listed = false;
        if (scene->instances.at[id].dead)
            scene->free_instances.at[scene->free_instances.count++] = id;
    }
    scene->near.count = kept;
    scene->near_dirty = false;
    scene->order_dirty = true;
    return tecs_radix_sort(&scene->near, &scene->spare);
}

// Gathers neighbouring records into one upload.
typedef struct uploader {
    const tecs_gpu_buffer *buffer;
    const void *records;
    size_t record_size, *bytes;
    uint32_t first, end;
} uploader;

static void flush(uploader *run)
{
    size_t offset = run->first * run->record_size, size = (run->end - run->first) * run->record_size;
    if (size)
        tecs_gpu_buffer_write(run->buffer, offset, (const uint8_t *)run->records + offset, size);
    *run->bytes += size;
}

static void upload_dirty(uploader *run, uint32_t base, uint64_t dirty)
{
    while (dirty) {
        uint64_t rest = dirty & (dirty + (dirty & -dirty)); // without the lowest run of ones
        uint32_t first = base + (uint32_t)__builtin_ctzll(dirty);
        if (!run->end || first > run->end + BRIDGED_GAP) {
            flush(run);
            run->first = first;
        }
        run->end = base + 64 - (uint32_t)__builtin_clzll(dirty ^ rest);
        dirty = rest;
    }
}

static bool upload_chunks(tecs_scene *scene, tecs_render_stats *stats)
{
    for (uint32_t word = 0; scene->chunk_count && word * 64 < scene->instances.count; word++) {
        const tecs_instance_bits *bits = &scene->bits.at[word];
        for (uint64_t dirty = bits->near & bits->dirty_style; dirty; dirty &= dirty - 1) {
            uint32_t id = word * 64 + (uint32_t)__builtin_ctzll(dirty);
            if (scene->instances.at[id].chunk && !tecs_chunk_upload_cells(scene, id, stats))
                return false;
        }
    }
    return true;
}

static bool upload_instances(tecs_scene *scene, tecs_render_stats *stats)
{
    tecs_device *device = scene->atlas->device;

    if (!scene->gpu_dirty || !scene->near.count)
        return true;
    if (!tecs_gpu_buffer_reserve(device, &scene->transform_buffer, GPU_RGBA32UI,
                                 scene->instances.count * sizeof(tecs_instance_transform)) ||
        !tecs_gpu_buffer_reserve(device, &scene->style_buffer, GPU_RGBA32UI,
                                 scene->instances.count * sizeof(tecs_instance_style)) ||
        !upload_chunks(scene, stats))
        return false;

    uploader transforms = {
        &scene->transform_buffer, scene->transforms.at, sizeof(tecs_instance_transform), &stats->instance_bytes, 0, 0};
    uploader styles = {
        &scene->style_buffer, scene->styles.at, sizeof(tecs_instance_style), &stats->instance_bytes, 0, 0};
    for (uint32_t word = 0; word * 64 < scene->instances.count; word++) {
        tecs_instance_bits *bits = &scene->bits.at[word];
        if (!bits->near)
            continue;
        upload_dirty(&transforms, word * 64, bits->near & bits->dirty_transform);
        upload_dirty(&styles, word * 64, bits->near & bits->dirty_style);
        bits->dirty_transform &= ~bits->near;
        bits->dirty_style &= ~bits->near;
    }
    flush(&transforms);
    flush(&styles);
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
        if (bits->near & (bits->dirty_transform | bits->dirty_style))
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
        if (tecs_is_near(scene, id) != tecs_overlaps_any_region(scene, instance, &scene->transforms.at[id]))
            return false;
    }
    return dead_count == scene->free_instances.count && chunk_count == scene->chunk_count;
}

bool tecs_scene_upload(tecs_scene *scene, tecs_render_stats *stats)
{
    // An instance that moves from one region into another stays near, but belongs to other views from then on.
    scene->order_dirty |= scene->gpu_dirty && tecs_has_several_regions(scene);
    if ((scene->near_dirty && !tidy_near_list(scene)) || !upload_instances(scene, stats) ||
        !tecs_extensions_upload(&scene->extensions, scene->atlas->device, &stats->instance_bytes))
        return false;
    scene->order_revision += scene->order_dirty;
    scene->order_dirty = false;
    ASSERT(near_list_is_consistent(scene));
    ASSERT(near_instances_are_uploaded(scene));
    ASSERT(instances_are_consistent(scene));
    return true;
}
