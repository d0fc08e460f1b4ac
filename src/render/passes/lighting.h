// Deferred lighting. The scene is divided into squares, and each is drawn once for every few lights that reach it.
#pragma once

#include "gpu/gl/objects.h"
#include "render/view/projection.h"

#include <tecs/ecs.h>

// Read by the shaders. Lengths are in pixels of the scene.
typedef struct tecs_light {
    float x, y, height, falloff;   // falloff: 1 / radius^2
    float r, g, b, height_squared; // above 0
    tecs_vec2 direction;
    float cosine, edge; // of a cone: its angle's cosine, and 1 / (its inner angle's - that)
} tecs_light;

// In a quad. OpenGL 3.3 promises 60 varyings, which hold many lights only if they have no cones and no shadows.
enum {
    FEW_LIGHTS = 2,
    SOME_LIGHTS = 4,
    MANY_LIGHTS = 7,
};

typedef struct tecs_light_quad {
    uint32_t square; // y << 16 | x
    uint32_t lights[MANY_LIGHTS];
} tecs_light_quad;

typedef struct tecs_light_tile {
    uint32_t lights;
    uint32_t first, summed, last; // where its quads lie
} tecs_light_tile;

typedef struct tecs_light_overlap {
    uint32_t square, light;
} tecs_light_overlap;

// The quads lie in this order.
typedef enum tecs_light_group {
    QUADS_FIRST,   // of a square that has several: it is drawn into `sum`, which so needs no clearing
    QUADS_SUMMED,  // added to that
    QUADS_CROWDED, // the last of a square that has several
    QUADS_MANY,    // these three are the only one of their square, by the lights that it has room for
    QUADS_SOME,
    QUADS_FEW,
    QUADS_DARK, // a square without lights
    QUAD_GROUPS,
} tecs_light_group;

typedef struct tecs_lighting_state {
    tecs_query *query;
    bool wanted;         // there are lights, or the ambient light is not white
    tecs_color ambient;  // within what the shaders can take
    uint32_t features;   // of this frame's lighting
    tecs_bounds sources; // around the scene and the lights that reach it, in its pixels
    tecs_bounds casters; // where occluders matter, relative to the eye

    ARRAY(tecs_light) lights; // that reach the scene; the first is dark
    ARRAY(tecs_light_tile) squares;
    ARRAY(tecs_light_overlap) reaches;
    ARRAY(tecs_light_quad) quads;
    uint32_t group_ends[QUAD_GROUPS];

    int angles, lights_in_row; // of the shadow map
    int bloom_factor;
    tecs_gpu_buffer light_list, quad_list;
    tecs_gpu_texture sum, heights, shadows, bloom[2];
} tecs_lighting_state;

struct tecs_renderer;
struct tecs_pass;

bool tecs_lighting_open(tecs_lighting_state *lighting, tecs_world *world);
void tecs_lighting_free(tecs_lighting_state *lighting);

// In the order of a frame. The scene is painted between the second and the third.
bool tecs_lighting_gather(struct tecs_renderer *renderer, const tecs_projection *projection);
bool tecs_shadows_cast(struct tecs_renderer *renderer, const tecs_projection *projection);
bool tecs_lighting_sum(struct tecs_renderer *renderer, const struct tecs_pass *scene);
bool tecs_lighting_resolve(struct tecs_renderer *renderer, const struct tecs_pass *onto); // into the bound framebuffer

bool tecs_bloom_spread(struct tecs_renderer *renderer, const struct tecs_pass *scene);
