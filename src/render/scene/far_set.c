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

bool tecs_can_estimate_extents(const tecs_drawable_components *components)
{
    return !components->chunk && !components->text && !components->repeat && !components->parallax &&
           !components->material;
}
