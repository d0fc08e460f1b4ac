#include "render/scene/scene.h"

#include "base/hash.h"
#include "base/memory.h"

static const float MARGIN =
    0.125F; // of the view's size: how far the camera goes before the near instances are chosen anew

enum {
    BRIDGED_GAP = 4 // so many unchanged instances are sent along, if that joins two uploads
};

void tecs_scene_clear(tecs_scene *scene)
{
    scene->instances.count = scene->bits.count = scene->chunks.count = scene->states.count = scene->near.count = 0;
    scene->free_instances.count = scene->free_chunks.count = scene->free_grids.count = 0;
    scene->grid_count = scene->chunk_count = scene->features = 0;
    scene->reach = NO_BOUNDS;
    scene->parallax = (tecs_bounds){1, 1, 1, 1};
    scene->reorder = true;
    tecs_index_clear(&scene->states_by_hash);
}

void tecs_scene_free(tecs_scene *scene)
{
    void *arrays[] = {scene->instances.at,      scene->geometries.at,   scene->transforms.at, scene->styles.at,
                      scene->keys.at,           scene->bits.at,         scene->chunks.at,     scene->states.at,
                      scene->free_instances.at, scene->free_chunks.at,  scene->free_grids.at, scene->near.at,
                      scene->spare.at,          scene->layout.glyphs.at};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        tecs_free(arrays[i]);
    tecs_index_free(&scene->states_by_hash);
}

// The lists that an instance may join have room for all, so moving and removing cannot fail.
static uint32_t append_instance(tecs_scene *scene)
{
    uint32_t id = scene->instances.count ? scene->instances.count : 1, count = id + 1;
    if (id >= MAX_INSTANCES)
        return tecs_fail("there are more than %d drawables and glyphs", MAX_INSTANCES - 1);
    if (!ARRAY_RESERVE(scene->instances, count) || !ARRAY_RESERVE(scene->geometries, count) ||
        !ARRAY_RESERVE(scene->transforms, count) || !ARRAY_RESERVE(scene->styles, count) ||
        !ARRAY_RESERVE(scene->keys, count) || !ARRAY_RESERVE(scene->free_instances, count) ||
        !ARRAY_RESERVE(scene->near, count) || !ARRAY_RESERVE(scene->spare, count) || !ARRAY_COVER(scene->bits, id / 64))
        return 0;
    scene->instances.count = count;
    return id;
}

uint32_t tecs_scene_add(tecs_scene *scene)
{
    uint32_t id =
        scene->free_instances.count ? scene->free_instances.at[--scene->free_instances.count] : append_instance(scene);
    if (!id)
        return 0;
    scene->instances.at[id] = (tecs_instance){0};
    scene->transforms.at[id] = (tecs_instance_transform){0};
    scene->styles.at[id] = (tecs_instance_style){0};
    scene->keys.at[id] = (tecs_sort_key){0};
    scene->bits.at[id / 64].transform |= 1ULL << id % 64;
    scene->bits.at[id / 64].style |= 1ULL << id % 64;
    return id;
}

void tecs_scene_set_near(tecs_scene *scene, uint32_t id, bool near)
{
    tecs_instance *instance = &scene->instances.at[id];
    uint64_t *bits = &scene->bits.at[id / 64].near;
    *bits = (*bits & ~(1ULL << id % 64)) | (uint64_t)near << id % 64;
    if (near && !instance->listed)
        scene->near.at[scene->near.count++] = (uint64_t)instance->spawn_order << 32 | id;
    instance->listed |= near;
    scene->regroup = scene->stale = true;
}

void tecs_scene_remove(tecs_scene *scene, uint32_t chain)
{
    for (uint32_t id = chain; id; id = scene->instances.at[id].next) {
        tecs_instance *instance = &scene->instances.at[id];
        if (instance->chunk) {
            uint32_t grid = scene->chunks.at[instance->chunk].grid;
            if (grid)
                scene->free_grids.at[scene->free_grids.count++] = grid;
            scene->free_chunks.at[scene->free_chunks.count++] = instance->chunk;
            scene->chunk_count--;
        }
        instance->dead = true;
        instance->box = NO_BOUNDS;
        if (instance->listed)
            tecs_scene_set_near(scene, id, false);
        else
            scene->free_instances.at[scene->free_instances.count++] = id;
    }
}

bool tecs_scene_state(tecs_scene *scene, tecs_draw_state state, uint32_t *index)
{
    if (*index < scene->states.count && memcmp(&scene->states.at[*index], &state, sizeof state) == 0)
        return true;
    uint64_t hash = tecs_hash(&state, sizeof state);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&scene->states_by_hash, hash, &probe));) {
        *index = found - 1;
        if (memcmp(&scene->states.at[*index], &state, sizeof state) == 0)
            return true;
    }
    if (scene->states.count == 1 << STATE_BITS)
        return tecs_fail("there are more than %d combinations of material, blend mode and clip", 1 << STATE_BITS);
    *index = scene->states.count;
    return ARRAY_PUSH(scene->states, state) && tecs_index_add(&scene->states_by_hash, hash, scene->states.count);
}

// What is flat, or has a NaN or a huge side, would have no defined place on the GPU.
static bool can_be_drawn(tecs_axes axes)
{
    return fabsf(axes.x.x) + fabsf(axes.x.y) + fabsf(axes.y.x) + fabsf(axes.y.y) <= HUGE_AMOUNT &&
           axes.x.x * axes.y.y != axes.x.y * axes.y.x;
}

void tecs_scene_rotate_scale(tecs_scene *scene, uint32_t id, float rotation, float scale_x, float scale_y)
{
    tecs_instance *instance = &scene->instances.at[id];
    const tecs_instance_geometry *geometry = &scene->geometries.at[id];
    tecs_axes rotation_scale = axes_of(rotation, scale_x, scale_y), axes = axes_product(rotation_scale, geometry->axes);
    tecs_vec2 corner = axes_apply(rotation_scale, geometry->corner.x, geometry->corner.y);
    instance->rotation = rotation;
    instance->scale_x = scale_x;
    instance->scale_y = scale_y;
    instance->corner = (tecs_vec2){corner.x + geometry->shift.x, corner.y + geometry->shift.y};
    instance->box = !can_be_drawn(axes)               ? NO_BOUNDS
                    : geometry->box.right == INFINITY ? EVERYWHERE
                                                      : bounds_mapped(geometry->box, axes, (tecs_vec2){0, 0});
    if (geometry->anchored_at_bottom)
        instance->anchor.y = corner.y + larger(axes.x.y, 0) + larger(axes.y.y, 0);

    tecs_axes *old = &scene->transforms.at[id].axes;
    if (old->x.x != axes.x.x || old->x.y != axes.x.y || old->y.x != axes.y.x || old->y.y != axes.y.y) {
        *old = axes;
        scene->bits.at[id / 64].transform |= 1ULL << id % 64;
        scene->stale = true;
    }
}

static bool still_covers(const tecs_scene *scene, tecs_vec2 eye, tecs_bounds seen)
{
    float x = eye.x - scene->eye.x, y = eye.y - scene->eye.y;
    const tecs_bounds *range = &scene->parallax, *reach = &scene->reach;
    return bounds_contain(*reach, bounds_moved(seen, x * range->left, y * range->top)) &&
           bounds_contain(*reach, bounds_moved(seen, x * range->right, y * range->bottom)) &&
           reach->right - reach->left < 2 * (seen.right - seen.left);
}

static bool regroup(tecs_scene *scene)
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
    scene->regroup = false;
    scene->reorder = true;
    return tecs_sort_entries(&scene->near, &scene->spare);
}

bool tecs_scene_focus(tecs_scene *scene, tecs_vec2 eye, tecs_bounds seen)
{
    if (still_covers(scene, eye, seen))
        return false;
    scene->eye = eye;
    scene->reach = bounds_grown(seen, (seen.right - seen.left) * MARGIN, (seen.bottom - seen.top) * MARGIN);
    for (uint32_t id = 1; id < scene->instances.count; id++) {
        bool near = tecs_scene_reaches(scene, &scene->instances.at[id], &scene->transforms.at[id]);
        if (near != tecs_is_near(scene, id))
            tecs_scene_set_near(scene, id, near);
    }
    return true;
}

// Gathers neighbouring records into one upload.
typedef struct uploader {
    const tecs_gpu_buffer *list;
    const void *records;
    size_t record_size, *bytes;
    uint32_t first, end;
} uploader;

static void flush(uploader *run)
{
    size_t offset = run->first * run->record_size, size = (run->end - run->first) * run->record_size;
    if (size)
        tecs_gpu_buffer_write(run->list, offset, (const uint8_t *)run->records + offset, size);
    *run->bytes += size;
}

static void upload_marked(uploader *run, uint32_t base, uint64_t marked)
{
    while (marked) {
        uint64_t rest = marked & (marked + (marked & -marked)); // without the lowest run of ones
        uint32_t first = base + (uint32_t)__builtin_ctzll(marked);
        if (!run->end || first > run->end + BRIDGED_GAP) {
            flush(run);
            run->first = first;
        }
        run->end = base + 64 - (uint32_t)__builtin_clzll(marked ^ rest);
        marked = rest;
    }
}

static bool check_chunks(tecs_scene *scene, tecs_render_stats *stats)
{
    for (uint32_t word = 0; scene->chunk_count && word * 64 < scene->instances.count; word++) {
        const tecs_instance_bits *bits = &scene->bits.at[word];
        for (uint64_t marked = bits->near & bits->style; marked; marked &= marked - 1) {
            uint32_t id = word * 64 + (uint32_t)__builtin_ctzll(marked);
            if (scene->instances.at[id].chunk && !tecs_chunk_upload_cells(scene, id, stats))
                return false;
        }
    }
    return true;
}

bool tecs_scene_upload(tecs_scene *scene, tecs_render_stats *stats)
{
    tecs_device *device = scene->atlas->device;
    if (scene->regroup && !regroup(scene))
        return false;
    if (!scene->stale || !scene->near.count)
        return true;
    if (!tecs_gpu_buffer_reserve(device, &scene->transform_list, GPU_RGBA32UI,
                                 scene->instances.count * sizeof(tecs_instance_transform)) ||
        !tecs_gpu_buffer_reserve(device, &scene->style_list, GPU_RGBA32UI,
                                 scene->instances.count * sizeof(tecs_instance_style)) ||
        !check_chunks(scene, stats))
        return false;

    uploader transforms = {
        &scene->transform_list, scene->transforms.at, sizeof(tecs_instance_transform), &stats->instance_bytes, 0, 0};
    uploader styles = {&scene->style_list, scene->styles.at, sizeof(tecs_instance_style), &stats->instance_bytes, 0, 0};
    for (uint32_t word = 0; word * 64 < scene->instances.count; word++) {
        tecs_instance_bits *bits = &scene->bits.at[word];
        if (!bits->near)
            continue;
        upload_marked(&transforms, word * 64, bits->near & bits->transform);
        upload_marked(&styles, word * 64, bits->near & bits->style);
        bits->transform &= ~bits->near;
        bits->style &= ~bits->near;
    }
    flush(&transforms);
    flush(&styles);
    scene->stale = false;
    return true;
}
