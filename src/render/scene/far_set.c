#include "render/scene/far_set.h"

#include <float.h>

tecs_far_test tecs_far_test_of(const tecs_instance_builder *builder)
{
    tecs_bounds reach = builder->scene->reach;
    tecs_vec2 eye = builder->scene->eye;
    tecs_vec2 middle = {eye.x + (reach.left + reach.right) / 2, eye.y + (reach.top + reach.bottom) / 2};
    float rounding = (fabsf(middle.x) + fabsf(middle.y)) * FLT_EPSILON;
    tecs_far_test test = {
        middle, {(reach.right - reach.left) / 2 + rounding, (reach.bottom - reach.top) / 2 + rounding}, 0};
    for (int number = 0; number < 64; number++) {
        const struct tecs_layer_settings *layer = &builder->settings.layers[tecs_layer_number(number)];
        if (layer->space == TECS_SPACE_WORLD && layer->parallax.x == 1 && layer->parallax.y == 1)
            test.layers |= (uint64_t)1 << number;
    }
    return test;
}

float tecs_extent_of_chain(const tecs_scene *scene, uint32_t chain)
{
    float squared = 0;
    for (uint32_t id = chain; id; id = scene->instances.at[id].next) {
        const tecs_instance_geometry *geometry = &scene->geometries.at[id];
        tecs_vec2 parallax = scene->transforms.at[id].parallax;
        if (geometry->box.right == INFINITY || parallax.x != 1 || parallax.y != 1)
            return NOT_FAR;
        tecs_bounds box = bounds_mapped(geometry->box, geometry->axes, geometry->corner);
        tecs_vec2 corner = {larger(-box.left, box.right), larger(-box.top, box.bottom)};
        squared = larger(corner.x * corner.x + corner.y * corner.y, squared);
    }
    return sqrtf(squared);
}

tecs_extent_estimator tecs_extent_estimator_of(tecs_scene *scene, const tecs_drawable_components *columns)
{
    // The first two move a drawable away from its entity, and a material's features are known only by building it.
    if (columns->repeat || columns->parallax || columns->material)
        return (tecs_extent_estimator){0};
    tecs_extent_estimator estimator = {0};
#define ADD_KIND(T, name) \
    if (columns->name)    \
        estimator.kinds[estimator.count++] = &tecs_##name##_kind;
    DRAWABLE_KINDS(ADD_KIND)
#undef ADD_KIND
    for (int i = 0; i < estimator.count; i++)
        if (!estimator.kinds[i]->estimate_extent)
            return (tecs_extent_estimator){0};
    scene->features |= (columns->unlit ? FEATURE_UNLIT : 0) | (columns->occluder ? FEATURE_OCCLUDER : 0);
    return estimator;
}
