// A drawable that is far from every region has no instances. The scene keeps only its extent: how far it can stretch
// from its position at a scale of 1, however it is rotated. So the scene stays small however large the world is, and a
// move out of sight writes nothing.
#pragma once

#include "render/drawables/build_instances.h"

// The extent of a drawable that is not far. No test of distance passes with it.
#define NOT_FAR INFINITY

// One box around all regions, so that the test costs the same for any number of them.
typedef struct tecs_far_test {
    tecs_vec2 middle, half_size; // in the world
    uint64_t layers;             // a bit for each layer number that has neither parallax nor a space of its own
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

// The slower test, which also finds the drawables that lie between regions.
bool tecs_is_far_from_each_region(const tecs_scene *scene, const tecs_far_test *test, const Transform2D *at,
                                  float extent);

// The exact extent of a drawable that has been built, or NOT_FAR if it has no fixed bounds in the world.
float tecs_extent_of_chain(const tecs_scene *scene, uint32_t chain);

// The kinds in one table of the ECS, if all of them can estimate their extents without being built.
typedef struct tecs_extent_estimator {
    tecs_estimate_fn *kinds[KIND_COUNT];
    int count; // 0 if the table's drawables have to be built to be measured
} tecs_extent_estimator;

tecs_extent_estimator tecs_extent_estimator_of(tecs_scene *scene, const tecs_drawable_components *columns);

// The estimator must have kinds. Returns false after tecs_fail.
static inline bool tecs_estimate_extent(const tecs_extent_estimator *estimator, tecs_scene *scene,
                                        const tecs_drawable_components *columns, size_t row, float *extent)
{
    if (!estimator->kinds[0](scene, columns, row, extent))
        return false;
    for (int i = 1; i < estimator->count; i++) {
        float other;
        if (!estimator->kinds[i](scene, columns, row, &other))
            return false;
        *extent = fmaxf(*extent, other);
    }
    return true;
}
