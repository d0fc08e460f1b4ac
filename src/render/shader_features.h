// What a drawable, or a pass, needs from a shader. Each is a macro of that name in GLSL, defined as 0 or 1, so that a
// draw pays only for the traits of what it holds.
#pragma once

#define TRAITS(X)                                                             \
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
    /* Those above fit in a tecs_key. */                                      \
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

#define TRAIT_BIT(name) TRAIT_BIT_##name,
#define TRAIT_MASK(name) TRAIT_##name = 1 << TRAIT_BIT_##name,

enum {
    TRAITS(TRAIT_BIT) TRAIT_COUNT
};

enum {
    TRAITS(TRAIT_MASK) TRAITS_OF_PLACING = TRAIT_SPRITES | TRAIT_TILES | TRAIT_DISTANT | TRAIT_WRAPPED,
    TRAITS_OF_DRAWING = TRAITS_OF_PLACING | TRAIT_SHAPES | TRAIT_SMOOTH | TRAIT_TINTED | TRAIT_TRANSLUCENT,
    TRAITS_OF_SURFACES = TRAIT_NORMALS | TRAIT_EMISSION | TRAIT_ORM | TRAIT_UNLIT,
};
