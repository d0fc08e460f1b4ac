// Drawables that are far from the scene's reach have no pieces. All that is kept of one is its extent: how far it may
// stretch from its position at a scale of 1, however it turns. So the scene stays small however large the world is,
// and a move out of sight writes nothing.
#pragma once

#include "gfx/describe.h"

// The extent of a drawable that is not far. No test of distance passes with it.
#define NOT_FAR INFINITY

// What it takes to be far.
typedef struct tecs_far_test {
    tecs_vec2 eye, middle, half_size; // the reach lies around `middle`, which is relative to the eye
    uint32_t layers;                  // a bit for each layer number whose drawables keep their place in the world
} tecs_far_test;

tecs_far_test tecs_far_test_of(const tecs_describer *describer);

static inline bool tecs_is_far(const tecs_far_test *test, const Transform2D *at, float extent)
{
    float distance = larger(fabsf(at->x - test->eye.x - test->middle.x) - test->half_size.x,
                            fabsf(at->y - test->eye.y - test->middle.y) - test->half_size.y);
    uint32_t layer = (uint32_t)at->layer;
    return distance > extent * larger(fabsf(at->scale_x), fabsf(at->scale_y)) &&
           test->layers >> (layer <= TECS_LAYERS ? layer : (uint32_t)tecs_layer_number(at->layer)) & 1;
}

// The extent of a drawable that has been described. NOT_FAR if it has no fixed bounds in the world.
float tecs_extent_of_chain(const tecs_scene *scene, uint32_t chain);

// For sprites and shapes, a bound on the extent can be had without describing them. `look` points to columns.
bool tecs_can_estimate_extents(const tecs_look *look);
bool tecs_estimate_extent(tecs_scene *scene, const tecs_look *look, size_t row, float *extent); // false after tecs_fail
