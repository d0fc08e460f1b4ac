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

// How a view fills its target, wherever its camera looks.
typedef struct tecs_scaling {
    tecs_rect area;    // the target's size, and its place in the window if it is a viewport
    tecs_bounds frame; // the part of the target that shows the scene; the rest is letterbox
    float unit;        // the target's pixels to a world unit at zoom 1; a whole number in pixel mode
    float density;     // and to a unit of the window
    bool pixel_mode;
} tecs_scaling;

// Fits a virtual size into an area. A side that is 0 follows from the other.
tecs_scaling tecs_scaling_of(tecs_rect area, float density, tecs_vec2 virtual_size, bool pixel_mode);

// The scene is drawn into an image. That is the target itself, except in pixel mode and between bars, where it is a
// smaller one that is then enlarged onto the target.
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
    bool enlarged; // the scene's image is not the target
    bool parallax; // false draws every layer at its place in the world
} tecs_projection;

tecs_projection tecs_projection_of(const tecs_scaling *scaling, const Camera *camera);

// The box around what the projection shows of a space, relative to that space's eye.
tecs_bounds tecs_projection_bounds(const tecs_projection *projection, tecs_space space);

tecs_bounds tecs_projection_visible(const tecs_projection *projection); // the box around the world in its frame

tecs_vec2 tecs_map_point(const tecs_mapping *mapping, float x, float y);
tecs_bounds tecs_map_bounds(const tecs_mapping *mapping, tecs_bounds bounds);
tecs_mapping tecs_mapping_inverse(const tecs_mapping *mapping);

// The same mapping, with its pixels multiplied by `factor` and then shifted.
tecs_mapping tecs_mapping_enlarged(tecs_mapping mapping, float factor, tecs_vec2 shift);

// The mapping into the scene's image for a drawable on this layer. `own` is its Parallax, or NULL.
tecs_mapping tecs_layer_mapping(const tecs_projection *projection, const tecs_layer *layer, const Parallax *own);
