// Adding, removing and transforming the instances of a scene.
#include "render/scene/scene.h"

#include "base/assert.h"
#include "base/hash.h"
#include "base/memory.h"

void tecs_scene_clear(tecs_scene *scene)
{
    scene->instances.count = scene->bits.count = scene->chunks.count = scene->states.count = scene->near.count = 0;
    scene->free_instances.count = scene->free_chunks.count = scene->free_grids.count = 0;
    scene->grid_count = scene->chunk_count = scene->features = scene->sorted_near = 0;
    for (tecs_region *region = scene->regions; region; region = region->next)
        region->bounds = NO_BOUNDS;
    scene->parallax_range = (tecs_bounds){1, 1, 1, 1};
    scene->order_dirty = true;
    scene->has_turned = false;
    tecs_index_clear(&scene->states_by_hash);
    tecs_extensions_clear(&scene->extensions);
}

void tecs_scene_free(tecs_scene *scene)
{
    ASSERT(!scene->regions); // its views are freed first
    void *arrays[] = {scene->instances.at, scene->geometries.at,     scene->origins.at,     scene->transforms.at,
                      scene->styles.at,    scene->keys.at,           scene->bits.at,        scene->chunks.at,
                      scene->states.at,    scene->free_instances.at, scene->free_chunks.at, scene->free_grids.at,
                      scene->near.at,      scene->spare.at};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        tecs_free(arrays[i]);
    tecs_free(scene->staged_cells.at);
    tecs_free(scene->padded_places.at);
    tecs_index_free(&scene->states_by_hash);
    tecs_layout_free(&scene->layout);
    tecs_extensions_free(&scene->extensions);
}

// Also makes room in every list that the instance may join later, so that moving and removing it cannot fail.
static uint32_t append_instance(tecs_scene *scene)
{
    uint32_t id = scene->instances.count ? scene->instances.count : 1, count = id + 1;
    if (id >= MAX_INSTANCES)
        return tecs_fail("there are more than %d drawables and glyphs", MAX_INSTANCES - 1);
    if (!ARRAY_RESERVE(scene->instances, count) || !ARRAY_RESERVE(scene->geometries, count) ||
        !ARRAY_RESERVE(scene->origins, count) || !ARRAY_RESERVE(scene->transforms, count) ||
        !ARRAY_RESERVE(scene->styles, count) || !ARRAY_RESERVE(scene->keys, count) ||
        !ARRAY_RESERVE(scene->free_instances, count) || !ARRAY_RESERVE(scene->near, count) ||
        !ARRAY_RESERVE(scene->spare, count) || !ARRAY_COVER(scene->bits, id / 64))
        return 0;
    if (id == 1) { // instance 0 is never drawn, but is uploaded with the others
        scene->origins.at[0] = (tecs_vec2){0};
        scene->transforms.at[0] = (tecs_instance_transform){0};
        scene->styles.at[0] = (tecs_instance_style){0};
    }
    scene->instances.count = count;
    return id;
}

uint32_t tecs_scene_add(tecs_scene *scene)
{
    uint32_t id =
        scene->free_instances.count ? scene->free_instances.at[--scene->free_instances.count] : append_instance(scene);
    if (!id)
        return 0;
    ASSERT(!tecs_is_near(scene, id));
    scene->instances.at[id] = (tecs_instance){0};
    scene->origins.at[id] = (tecs_vec2){0};
    scene->transforms.at[id] = (tecs_instance_transform){0};
    scene->styles.at[id] = (tecs_instance_style){0};
    scene->keys.at[id] = (tecs_sort_key){0};
    scene->bits.at[id / 64].dirty_origin |= 1ULL << id % 64;
    scene->bits.at[id / 64].dirty_transform |= 1ULL << id % 64;
    scene->bits.at[id / 64].dirty_style |= 1ULL << id % 64;
    return id;
}

void tecs_scene_set_near(tecs_scene *scene, uint32_t id, bool near)
{
    tecs_instance *instance = &scene->instances.at[id];
    uint64_t *bits = &scene->bits.at[id / 64].near;
    ASSERT(!(near && instance->dead));
    *bits = (*bits & ~(1ULL << id % 64)) | (uint64_t)near << id % 64;
    if (near && !instance->listed)
        scene->near.at[scene->near.count++] = (uint64_t)instance->spawn_order << 32 | id;
    instance->listed = instance->listed || near;
    scene->near_dirty = scene->gpu_dirty = true;
    tecs_scene_reorder(scene, id);
}

// An instance that is in the near list is freed only when that list is pruned, so that no id is ever listed twice.
void tecs_scene_remove(tecs_scene *scene, uint32_t chain)
{
    for (uint32_t id = chain; id; id = scene->instances.at[id].next) {
        tecs_instance *instance = &scene->instances.at[id];
        ASSERT(id < scene->instances.count && !instance->dead);
        if (instance->chunk) {
            uint32_t grid = scene->chunks.at[instance->chunk].grid;
            if (grid)
                scene->free_grids.at[scene->free_grids.count++] = grid;
            scene->free_chunks.at[scene->free_chunks.count++] = instance->chunk;
            scene->chunk_count--;
        }
        if (scene->extensions.records.count)
            tecs_extensions_release(&scene->extensions, &scene->styles.at[id].extension);
        instance->dead = true;
        instance->box = NO_BOUNDS;
        if (instance->listed)
            tecs_scene_set_near(scene, id, false);
        else
            scene->free_instances.at[scene->free_instances.count++] = id;
    }
}

bool tecs_scene_has_state(const tecs_scene *scene, tecs_draw_state state, uint32_t *index)
{
    uint64_t hash = tecs_hash(&state, sizeof state);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&scene->states_by_hash, hash, &probe));) {
        if (memcmp(&scene->states.at[found - 1], &state, sizeof state) == 0) {
            *index = found - 1;
            return true;
        }
    }
    return false;
}

bool tecs_scene_find_state(tecs_scene *scene, tecs_draw_state state, uint32_t *index)
{
    if ((*index < scene->states.count && memcmp(&scene->states.at[*index], &state, sizeof state) == 0) ||
        tecs_scene_has_state(scene, state, index))
        return true;
    if (scene->states.count == 1 << STATE_BITS)
        return tecs_fail("there are more than %d combinations of material, blend mode and clip", 1 << STATE_BITS);
    *index = scene->states.count;
    return ARRAY_PUSH(scene->states, state) &&
           tecs_index_add(&scene->states_by_hash, tecs_hash(&state, sizeof state), scene->states.count);
}

// GPUs differ in what they draw for a quad without area, or with a side that is NaN or huge.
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
    scene->has_turned |= rotation != 0;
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
        scene->bits.at[id / 64].dirty_transform |= 1ULL << id % 64;
        scene->gpu_dirty = true;
        if (instance->chunk && tecs_is_near(scene, id))
            tecs_scene_reorder(scene, id);
    }
}
