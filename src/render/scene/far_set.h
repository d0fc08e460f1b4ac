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

// For sprites and shapes, a bound on the extent can be had without describing them. `look` points to columns.
bool tecs_can_estimate_extents(const tecs_drawable_components *components);

// Its image is made ready, and its features known, so that nothing is loaded or compiled when it comes near.
static inline bool measure_sprite(tecs_scene *scene, const Sprite *sprite, float *span)
{
    const tecs_atlas_image *entry = tecs_atlas_find_image(scene->atlas, sprite->image);
    if (!entry)
        return false;
    scene->features |= entry->features;
    float width = sprite->width ? (float)sprite->width : (float)entry->rect.width - (float)sprite->x;
    float height = sprite->height ? (float)sprite->height : (float)entry->rect.height - (float)sprite->y;
    *span = larger(width, 1) + larger(height, 1);
    return true;
}

// False after tecs_fail.
static inline bool tecs_estimate_extent(tecs_scene *scene, const tecs_drawable_components *components, size_t row,
                                        float *extent)
{
    float span = 0; // a width plus a height
    if (components->sprite && !measure_sprite(scene, &components->sprite[row], &span))
        return false;
    if (components->rectangle)
        span = larger(components->rectangle[row].width + components->rectangle[row].height, span);
    if (components->circle)
        span = larger(4 * components->circle[row].radius, span);
    float off_centre =
        components->pivot ? larger(fabsf(components->pivot[row].x - 0.5F), fabsf(components->pivot[row].y - 0.5F)) : 0;
    *extent = span * (0.5F + off_centre);
    if (components->line) {
        const Line *line = &components->line[row];
        *extent += larger(fabsf(line->x1) + fabsf(line->y1), fabsf(line->x2) + fabsf(line->y2)) + fabsf(line->width);
    }
    scene->features |= (components->unlit ? FEATURE_UNLIT : 0) | (components->occluder ? FEATURE_OCCLUDER : 0);
    return true;
}
