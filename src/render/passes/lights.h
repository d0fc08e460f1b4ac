// The lights that reach a view in this frame.
#pragma once

#include "render/passes/pass.h"

// Read by the shaders. Lengths are in pixels of the scene.
typedef struct tecs_light {
    float x, y, height, falloff;   // falloff: 1 / radius^2
    float r, g, b, height_squared; // above 0
    tecs_vec2 direction;
    float cosine, edge; // of a cone: its angle's cosine, and 1 / (its inner angle's - that)

    struct tecs_light_cookie {
        float x, y, width, height; // in its atlas page; without a width there is no cookie
        tecs_vec2 across;          // the direction of the image's x axis, over its side
        float slot, smooth;        // which of the list's pages it lies in, and 1 if it is filtered
    } cookie;
} tecs_light;

_Static_assert(sizeof(tecs_light) == sizeof(float[LIGHT_TEXELS][4]), "the shaders read a light as this many texels");

enum {
    COOKIE_PAGES = 4
};

typedef struct tecs_light_list {
    tecs_query *query;
    bool wanted;         // the world has lights, or its ambient light is not white
    uint32_t features;   // SPOTS and COOKIES, if the world has had such lights, in view or not
    tecs_color ambient;  // within what the shaders can take
    tecs_bounds sources; // around the scene and the visible lights, in the scene's pixels
    tecs_bounds casters; // where occluders matter, relative to the eye; empty if nothing casts a shadow

    tecs_atlas *atlas;
    uint16_t cookie_pages[COOKIE_PAGES]; // of the atlas, that hold the visible lights' cookies
    int cookie_page_count;

    ARRAY(tecs_light) visible; // the first is dark, and fills the spare places of a quad
    tecs_gpu_buffer buffer;    // holds those
} tecs_light_list;

bool tecs_lights_open(tecs_light_list *lights, tecs_world *world);
bool tecs_lights_gather(tecs_light_list *lights, const tecs_pass_context *context, const tecs_view *view);
void tecs_lights_bind_cookies(const tecs_light_list *lights);
bool tecs_lights_set_white(tecs_light_list *lights, tecs_device *device); // only ambient light, which changes nothing
void tecs_lights_free(tecs_light_list *lights);
