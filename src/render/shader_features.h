// What a drawable, or a pass, needs from a shader. Each is a macro of that name in GLSL, defined as 0 or 1, so that a
// draw pays only for the features of what it holds.
#pragma once

#define FEATURES(X)                                                           \
    X(SPRITES) /* any quad that is no tile */                                 \
    X(TILES)   /* a quad for each tile */                                     \
    X(DISTANT) /* a quad for a whole chunk, whose tiles are found by pixel */ \
    X(SHAPES)                                                                 \
    X(WRAPPED) /* the region reaches past its image, or repeats */            \
    X(SMOOTH)  /* linear filtering */                                         \
    X(TINTED)                                                                 \
    X(TRANSLUCENT)                                                            \
    X(NORMALS)                                                                \
    X(EMISSION)                                                               \
    X(ORM)                                                                    \
    X(UNLIT)                                                                  \
    X(OCCLUDER)                                                               \
    /* Those above fit in a tecs_sort_key. */                                 \
    X(MATERIAL)                                                               \
    X(BLENDED)  /* any blend mode but the normal one */                       \
    X(BACKDROP) /* reads what has been drawn before */                        \
    X(GBUFFER)                                                                \
    X(MASK) /* draws the heights of occluders */                              \
    X(LIGHTS)                                                                 \
    X(FEW)  /* a quad has FEW_LIGHTS */                                       \
    X(MANY) /* or MANY_LIGHTS; with neither, SOME_LIGHTS */                   \
    X(SPOTS)                                                                  \
    X(SHADOWS)                                                                \
    X(BLOOM)                                                                  \
    X(RESOLVE) /* the last pass of lighting */

#define FEATURE_BIT(name) FEATURE_BIT_##name,
#define FEATURE_MASK(name) FEATURE_##name = 1 << FEATURE_BIT_##name,

enum {
    FEATURES(FEATURE_BIT) FEATURE_COUNT
};

enum {
    FEATURES(FEATURE_MASK) FEATURES_OF_PLACING = FEATURE_SPRITES | FEATURE_TILES | FEATURE_DISTANT | FEATURE_WRAPPED,
    FEATURES_OF_DRAWING = FEATURES_OF_PLACING | FEATURE_SHAPES | FEATURE_SMOOTH | FEATURE_TINTED | FEATURE_TRANSLUCENT,
    FEATURES_OF_SURFACES = FEATURE_NORMALS | FEATURE_EMISSION | FEATURE_ORM | FEATURE_UNLIT,
};
