// A projection says how the layers' spaces map to the pixels of one view in one frame.
#pragma once

#include "render/scene/layers.h"

#include <tecs/gfx/drawable.h>
#include <tecs/gfx/host.h>

// pixel = axes * (point - eye) + centre
typedef struct tecs_mapping {
    tecs_axes axes;
    tecs_vec2 eye, centre;
} tecs_mapping;

// The scene is drawn into an image. That is the target itself, except in pixel mode, where it is a smaller one that is
// then enlarged onto the target.
typedef struct tecs_projection {
    int width, height;                   // of the scene's image
    tecs_mapping to_scene[SPACE_COUNT];  // from each space into that image
    tecs_mapping to_target[SPACE_COUNT]; // from each space straight onto the target
    float scale[SPACE_COUNT];            // the pixels to a unit in each space, before any enlarging
    float magnification;                 // of the scene's image on the target
    tecs_vec2 corner;                    // where the image's top left lies on the target
    tecs_bounds frame;                   // the part of the target that shows the image; the rest is letterbox
    int target_width, target_height;
    bool pixel_mode;
    bool parallax; // false draws every layer at its place in the world
} tecs_projection;

tecs_projection tecs_projection_of(const tecs_render_config *config, const tecs_target *target, const Camera *camera);

// The box around what the projection shows of a space, relative to that space's eye.
tecs_bounds tecs_projection_bounds(const tecs_projection *projection, tecs_space space);

tecs_vec2 tecs_map_point(const tecs_mapping *mapping, float x, float y);
tecs_bounds tecs_map_bounds(const tecs_mapping *mapping, tecs_bounds bounds);
tecs_mapping tecs_mapping_inverse(const tecs_mapping *mapping);

// The same mapping, with its pixels multiplied by `factor` and then shifted.
tecs_mapping tecs_mapping_enlarged(tecs_mapping mapping, float factor, tecs_vec2 shift);

// The mapping into the scene's image for a drawable on this layer. `own` is its Parallax, or NULL.
tecs_mapping tecs_layer_mapping(const tecs_projection *projection, const tecs_layer *layer, const Parallax *own);
