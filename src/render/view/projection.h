// How the spaces of the layers map to pixels in one frame.
#pragma once

#include "render/scene/layers.h"

#include <tecs/gfx/drawable.h>
#include <tecs/gfx/host.h>

// pixel = axes * (point - eye) + centre
typedef struct tecs_mapping {
    tecs_axes axes;
    tecs_vec2 eye, centre;
} tecs_mapping;

// The world is drawn into the scene. That is the target itself, except in pixel mode, where it is smaller.
typedef struct tecs_projection {
    int width, height;                   // of the scene
    tecs_mapping to_scene[SPACE_COUNT];  // into it
    tecs_mapping to_target[SPACE_COUNT]; // straight onto the target
    float scale[SPACE_COUNT];            // pixels of detail in a unit
    float magnification;                 // of the scene on the target
    tecs_vec2 corner;                    // where its top left lies there
    tecs_bounds frame;                   // the part of the target that shows it
    int target_width, target_height;
    bool pixel_mode, parallax;
} tecs_projection;

tecs_projection tecs_projection_of(const tecs_render_config *config, const tecs_target *target, const Camera *camera);
tecs_bounds tecs_projection_bounds(const tecs_projection *projection, tecs_space space); // relative to that space's eye

tecs_vec2 tecs_map_point(const tecs_mapping *mapping, float x, float y);
tecs_bounds tecs_map_bounds(const tecs_mapping *mapping, tecs_bounds bounds);
tecs_mapping tecs_mapping_inverse(const tecs_mapping *mapping);
tecs_mapping tecs_mapping_enlarged(tecs_mapping mapping, float factor, tecs_vec2 shift); // and then shifted

// Into the scene, for what lies on that layer. `own` may be NULL.
tecs_mapping tecs_layer_mapping(const tecs_projection *projection, const tecs_layer *layer, const Parallax *own);
