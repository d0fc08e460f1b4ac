// Deciding which drawables are far, and measuring their extents.
#include "render/scene/far_set.h"

#include "base/assert.h"

#include <float.h>

// The box is widened by what rounding may have lost in its middle.
static tecs_far_test test_around(tecs_vec2 eye, tecs_bounds box, uint64_t layers)
{
    tecs_vec2 middle = {eye.x + (box.left + box.right) / 2, eye.y + (box.top + box.bottom) / 2};
    float rounding = (fabsf(middle.x) + fabsf(middle.y)) * FLT_EPSILON;
    return (tecs_far_test){
        middle, {(box.right - box.left) / 2 + rounding, (box.bottom - box.top) / 2 + rounding}, layers};
}

tecs_far_test tecs_far_test_of(const tecs_instance_builder *builder)
{
    const tecs_region *first = builder->scene->regions;
    ASSERT(first);
    tecs_bounds all = first->bounds;
    for (const tecs_region *region = first->next; region; region = region->next)
        all =
            bounds_union(all, bounds_moved(region->bounds, region->eye.x - first->eye.x, region->eye.y - first->eye.y));
    tecs_far_test test = test_around(first->eye, all, 0);
    for (int number = 0; number < 64; number++) {
        const struct tecs_layer_settings *layer = &builder->settings.layers[tecs_layer_number(number)];
        if (layer->space == TECS_SPACE_WORLD && layer->parallax.x == 1 && layer->parallax.y == 1)
            test.layers |= (uint64_t)1 << number;
    }
    return test;
}

bool tecs_is_far_from_each_region(const tecs_scene *scene, const tecs_far_test *test, const Transform2D *at,
                                  float extent)
{
    for (const tecs_region *region = scene->regions; region; region = region->next) {
        tecs_far_test own = test_around(region->eye, region->bounds, test->layers);
        if (!tecs_is_far(&own, at, extent))
            return false;
    }
    return true;
}

float tecs_extent_of_chain(const tecs_scene *scene, uint32_t chain)
{
    float extent = 0;
    for (uint32_t id = chain; id; id = scene->instances.at[id].next) {
        const tecs_instance_geometry *geometry = &scene->geometries.at[id];
        tecs_vec2 parallax = scene->transforms.at[id].parallax;
        if (geometry->box.right == INFINITY || parallax.x != 1 || parallax.y != 1)
            return NOT_FAR;
        extent = larger(tecs_extent_of_quad(geometry), extent);
    }
    return extent;
}

tecs_extent_estimator tecs_extent_estimator_of(tecs_scene *scene, const tecs_drawable_components *columns)
{
    // The first three draw far from the entity, and the shaders of a material or a blend mode are known only by
    // building it.
    if (columns->repeat || columns->parallax || columns->drop_shadow || columns->material || columns->blend)
        return (tecs_extent_estimator){0};
    tecs_extent_estimator estimator = {0};
#define ADD_KIND(T, name) \
    if (columns->name)    \
        estimator.kinds[estimator.count++] = tecs_##name##_kind.estimate_extent;
    DRAWABLE_KINDS(ADD_KIND)
#undef ADD_KIND
    for (int i = 0; i < estimator.count; i++)
        if (!estimator.kinds[i])
            return (tecs_extent_estimator){0};
    scene->features |= (columns->unlit ? FEATURE_UNLIT : 0) | (columns->occluder ? FEATURE_OCCLUDER : 0) |
                       (columns->clip_bounds ? FEATURE_EXTENDED : 0);
    return estimator;
}
