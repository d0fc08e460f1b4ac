// The samplers and the uniforms of the engine's shaders, with the name that each has in GLSL.
#pragma once

#include "gpu/device.h"

// A sampler's number is its texture slot.
#define SAMPLERS(X)                                                                                             \
    X(SAMPLER_COLOR, "color_map")                                                                               \
    X(SAMPLER_NORMAL, "normal_map")                                                                             \
    X(SAMPLER_EMISSION, "emission_map")                                                                         \
    X(SAMPLER_ORM, "orm_map")                                                                                   \
    X(SAMPLER_HEIGHT, "height_map")                                                                             \
    X(SAMPLER_UNLIT, "unlit_map")                                                                               \
    X(SAMPLER_BACKDROP, "backdrop_map")                                                                         \
    X(SAMPLER_SHADOW, "shadow_map")                                                                             \
    X(SAMPLER_BLOOM, "bloom_map")                                                                               \
    X(SAMPLER_EXTRA, "extra_map0") /* these four are atlas pages: a material's textures, or those of cookies */ \
    X(SAMPLER_EXTRA_1, "extra_map1")                                                                            \
    X(SAMPLER_EXTRA_2, "extra_map2")                                                                            \
    X(SAMPLER_EXTRA_3, "extra_map3")                                                                            \
    X(SAMPLER_DENSE, "dense_map")                                                                               \
    X(SAMPLER_ITEMS, "item_buffer")                                                                             \
    X(SAMPLER_SEGMENTS, "segment_buffer")                                                                       \
    X(SAMPLER_ORIGINS, "origin_buffer")                                                                         \
    X(SAMPLER_TRANSFORMS, "transform_buffer")                                                                   \
    X(SAMPLER_STYLES, "style_buffer")                                                                           \
    X(SAMPLER_GRIDS, "grid_buffer")                                                                             \
    X(SAMPLER_EXTENSIONS, "extension_buffer")                                                                   \
    X(SAMPLER_PADDED, "padded_buffer")                                                                          \
    X(SAMPLER_LIGHTS, "light_buffer")

#define UNIFORMS(X)                        \
    X(UNIFORM_AXES, "view_axes")           \
    X(UNIFORM_EYE, "view_eye")             \
    X(UNIFORM_TARGET, "view_target")       \
    X(UNIFORM_PAGE, "page_texel")          \
    X(UNIFORM_TEXTURES, "texture_regions") \
    X(UNIFORM_SEEN, "seen")                \
    X(UNIFORM_AMBIENT, "ambient_light")    \
    X(UNIFORM_OPTIONS, "pass_options")

#define BINDING_NUMBER(name, glsl) name,

typedef enum tecs_sampler {
    SAMPLERS(BINDING_NUMBER) SAMPLER_COUNT
} tecs_sampler;

typedef enum tecs_uniform {
    UNIFORMS(BINDING_NUMBER) UNIFORM_COUNT
} tecs_uniform;

_Static_assert((int)SAMPLER_COUNT <= GPU_TEXTURE_SLOTS && (int)UNIFORM_COUNT <= GPU_MOST_UNIFORMS,
               "the device has room for all");
