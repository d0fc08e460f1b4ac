// Drop shadows. A drawable is built once more for each of its shadows, and those quads are laid on the ground in black.
#pragma once

#include "base/array.h"
#include "base/geometry.h"

enum {
    MOST_DROP_SHADOWS = 5 // the sun's, and those of four lights
};

// A light, in world units.
typedef struct tecs_shadow_source {
    tecs_vec2 position, direction;
    float height, radius, brightness;
    float cosine; // of its cone's angle; below -1 if it has none
} tecs_shadow_source;

// The world's lights, which are gathered when a frame first builds a drop shadow.
typedef struct tecs_shadow_sources {
    struct tecs_gfx *gfx;
    struct tecs_query *query;
    ARRAY(tecs_shadow_source) lights;
    bool gathered;
} tecs_shadow_sources;

typedef struct tecs_drop_shadow {
    tecs_axes axes; // these two take a point of the drawable to its shadow, before the entity's rotation and scale
    tecs_vec2 shift;
    float opacity;
} tecs_drop_shadow;

struct tecs_instance_writer;
struct tecs_instance_desc;

// Finds the shadows of the quads that the writer has emitted. Returns false after tecs_fail.
bool tecs_find_drop_shadows(const struct tecs_instance_writer *writer, tecs_drop_shadow shadows[MOST_DROP_SHADOWS],
                            int *count);

// Turns a quad of the drawable into that of its shadow.
void tecs_cast_drop_shadow(const tecs_drop_shadow *shadow, struct tecs_instance_desc *desc);
