// How the picture is made: scaling, layers and lighting.
#pragma once

#include <tecs/gfx/camera.h>
#include <tecs/gfx/material.h>

TECS_BEGIN_C

enum {
    TECS_LAYERS = 16
};

typedef enum tecs_space {
    TECS_SPACE_WORLD,
    TECS_SPACE_VIRTUAL, // from the top left of the view, at the scale of zoom 1
    TECS_SPACE_SCREEN,  // in the window's units; unlit, and in front of the layers of the other spaces
} tecs_space;

typedef enum tecs_sort {
    TECS_SORT_TOPDOWN,   // by z, then by the bottom edge
    TECS_SORT_Z,         // by z alone
    TECS_SORT_ISOMETRIC, // by x + y + z
} tecs_sort;

typedef enum tecs_lighting {
    TECS_LIGHTING_DEFERRED,
    TECS_LIGHTING_NONE,
} tecs_lighting;

typedef struct tecs_layer {
    const char *name;
    tecs_space space;
    tecs_sort sort_mode;
    float parallax_x, parallax_y; // default 1
    bool hidden, unlit;
} tecs_layer;

typedef struct tecs_bloom {
    bool enabled;
    float intensity; // default 0.5
    float radius;    // default 1
    float threshold; // emission below it does not spread
} tecs_bloom;

// A field that is zero at installation takes its default. For a black ambient light from the start, give {0, 0, 0, 1}.
typedef struct tecs_render_config {
    float virtual_height; // world units in view from top to bottom at zoom 1; 0: the window's height
    float virtual_width;  // likewise from left to right; with both, bars fill what is left of the window
    bool pixel_mode;      // draws at that size, and enlarges by a whole number
    bool rough_geometry;  // shapes are not antialiased
    bool disable_interpolation;
    tecs_color background; // its alpha is ignored

    tecs_lighting lighting_mode;
    tecs_color ambient_light; // default white
    bool disable_shadows;
    float shadow_height;   // of an Occluder2D of height 1; default 64
    float shadow_softness; // default 1
    tecs_bloom bloom;

    tecs_layer layers[TECS_LAYERS + 1]; // from 1, the furthest back
} tecs_render_config;

// The world's configuration, with the defaults filled in. Write any field at any time: here 0 means 0.
tecs_render_config *tecs_pipeline(tecs_world *world);
int tecs_layer_named(tecs_world *world, const char *name); // 0 if there is none

// Drawables with that Clip index show only inside the region, in screen positions. NULL lifts it.
bool tecs_set_clip(tecs_world *world, int index, const tecs_bounds *region);

// A material that runs over a layer and all behind it, after lighting, in each camera that shows the layer.
typedef struct tecs_layer_effect {
    tecs_material material; // zero lifts the effect
    float p0, p1, p2, p3;
    bool single_layer; // it leaves the layers behind alone
    bool by_host;      // in place of a material; see host.h
} tecs_layer_effect;

#define tecs_set_layer_effect(world, layer, ...) \
    tecs_set_layer_effect_raw(world, layer, TECS_OPTIONS_(tecs_layer_effect, __VA_ARGS__))
bool tecs_set_layer_effect_raw(tecs_world *world, int layer, const tecs_layer_effect *effect);

// Of the latest frame, and of all its cameras together.
typedef struct tecs_render_stats {
    size_t instance_bytes, grid_bytes, order_bytes, image_bytes; // uploaded
    size_t draws, quads_drawn, chunks_drawn, lights_drawn;
    size_t chunks, chunk_bytes; // in the world, and the GPU memory that those near the view take
    double prepare_seconds;     // the processor's share: reading changes, sorting and uploading
    bool compute_culling, lit;
} tecs_render_stats;

tecs_render_stats tecs_gfx_stats(tecs_world *world); // waits for the GPU

TECS_END_C
