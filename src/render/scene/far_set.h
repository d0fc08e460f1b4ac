// Drawables that are far from the scene's reach have no instances. All that is kept of one is its extent: how far it
// may stretch from its position at a scale of 1, however it turns. So the scene stays small however large the world is,
// and a move out of sight writes nothing.
#pragma once

#include "render/drawables/build_instances.h"

// The extent of a drawable that is not far. No test of distance passes with it.
#define NOT_FAR INFINITY

// What it takes to be far.
typedef struct tecs_far_test {
    tecs_vec2 middle, half_size; // of the reach, in the world
    uint64_t layers;             // a bit for each layer number whose drawables keep their place in the world
} tecs_far_test;

tecs_far_test tecs_far_test_of(const tecs_instance_builder *builder);

static inline bool tecs_is_far(const tecs_far_test *test, const Transform2D *at, float extent)
{
    float distance =
        larger(fabsf(at->x - test->middle.x) - test->half_size.x, fabsf(at->y - test->middle.y) - test->half_size.y);
    uint32_t layer = (uint32_t)at->layer;
    return distance > extent * larger(fabsf(at->scale_x), fabsf(at->scale_y)) && layer < 64 &&
           test->layers >> layer & 1;
}

// The extent of a drawable that has been described. NOT_FAR if it has no fixed bounds in the world.
float tecs_extent_of_chain(const tecs_scene *scene, uint32_t chain);

// The kinds in one table of the ECS, if all of them can estimate their extents without being built.
typedef struct tecs_extent_estimator {
    const tecs_drawable_kind *kinds[KIND_COUNT];
    int count; // 0 if the table's drawables have to be built to be measured
} tecs_extent_estimator;

tecs_extent_estimator tecs_extent_estimator_of(tecs_scene *scene, const tecs_drawable_components *columns);

// The estimator must have kinds. Returns false after tecs_fail, and leaves `extent` as it was.
static inline bool tecs_estimate_extent(const tecs_extent_estimator *estimator, tecs_scene *scene,
                                        const tecs_drawable_components *columns, size_t row, float *extent)
{
    float largest = 0, own;
    for (int i = 0; i < estimator->count; i++) {
        if (!estimator->kinds[i]->estimate_extent(scene, columns, row, &own))
            return false;
        largest = larger(own, largest);
    }
    *extent = largest;
    return true;
}
