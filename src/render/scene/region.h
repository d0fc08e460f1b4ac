// A region is a part of the world that the scene keeps ready to draw. Each view owns one, and it is all that the scene
// knows of that view. An instance that overlaps any region is "near": it is listed for sorting and kept up to date on
// the GPU.
#pragma once

#include "render/scene/instance.h"
#include "render/scene/layers.h"

// How finely instances have to be built. Where regions differ in that, text is built once for each of them.
typedef struct tecs_detail {
    float scale[SPACE_COUNT]; // pixels to a unit, in each space
    bool rotated;             // the world is not drawn upright, so glyphs have to be filtered
    bool ignores_parallax;    // as a picture of a whole map does
    bool unused[2];           // the struct is compared as bytes
    uint32_t of_each_region;  // in the scene's detail: a hash of what several regions ask for, or 0 if there is one
} tecs_detail;

typedef struct tecs_region_request {
    tecs_vec2 eye;      // the point that parallax is measured from
    tecs_bounds bounds; // relative to the eye
    tecs_detail detail;
    uint32_t hidden_layers; // a bit for each tecs_sort_key.layer that the view leaves out
    uint16_t view;          // its number, from 1; see tecs_draw_state.only_view
} tecs_region_request;

typedef struct tecs_region {
    // What the scene has granted: an earlier request with a margin, so that most requests need no new choice of the
    // near instances.
    tecs_vec2 eye;
    tecs_bounds bounds;
    struct tecs_region *next; // in the scene's list
    tecs_region_request request;
} tecs_region;

struct tecs_scene;

// The scene points to the region from its first request until it is released. A request takes effect in
// tecs_scene_fit_regions.
void tecs_scene_request_region(struct tecs_scene *scene, tecs_region *region, const tecs_region_request *request);
void tecs_scene_release_region(struct tecs_scene *scene, tecs_region *region);

// Moves each region that no longer covers its request. Returns whether the near instances were chosen anew.
bool tecs_scene_fit_regions(struct tecs_scene *scene);

tecs_detail tecs_scene_detail(const struct tecs_scene *scene); // the highest that any region asks for

// `box` is relative to `origin`.
static inline bool tecs_region_overlaps(const tecs_region *region, tecs_bounds box, tecs_vec2 origin,
                                        tecs_vec2 parallax)
{
    return bounds_overlap(
        bounds_moved(box, origin.x - region->eye.x * parallax.x, origin.y - region->eye.y * parallax.y),
        region->bounds);
}
