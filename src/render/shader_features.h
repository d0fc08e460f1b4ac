// What a drawable, or a pass, needs from a shader. Each is a macro of that name in GLSL, defined as 0 or 1, so that a
// draw pays only for the features of what it holds.
#pragma once

#define FEATURES(X)                                                            \
    X(SPRITES) /* any quad but a tile */                                       \
    X(TILES)   /* a quad for each tile */                                      \
    X(DISTANT) /* a quad for a whole chunk, whose tiles are found by pixel */  \
    X(SHAPES)                                                                  \
    X(WRAPPED) /* the region reaches past its image, or repeats */             \
    X(SMOOTH)  /* linear filtering */                                          \
    X(TINTED)                                                                  \
    X(TRANSLUCENT)                                                             \
    X(NORMALS)                                                                 \
    X(EMISSION)                                                                \
    X(ORM)                                                                     \
    X(UNLIT)                                                                   \
    X(OCCLUDER)                                                                \
    X(EXTENDED) /* reads a tecs_instance_extension */                          \
    /* Those above fit in a tecs_sort_key. */                                  \
    X(MATERIAL)                                                                \
    X(BRIGHT)   /* a tint may whiten, or be above 1 */                         \
    X(BLENDED)  /* any blend mode but the normal one */                        \
    X(BACKDROP) /* reads what has been drawn before */                         \
    X(BOXED)    /* a quad is drawn as the box around it; see passes/boxes.h */ \
    X(SOFTWARE) /* for llvmpipe; only materials and culling differ */          \
    X(GBUFFER)                                                                 \
    X(MASK) /* draws the heights of occluders */                               \
    X(LIGHTS)                                                                  \
    X(FEW) /* these two give a count; see LIGHTS_PER_QUAD and STACK_LAYERS */  \
    X(MANY)                                                                    \
    X(FLIPS) /* a stack has flipped tiles */                                   \
    X(SPOTS)                                                                   \
    X(COOKIES) /* always with SPOTS */                                         \
    X(SHADOWS)                                                                 \
    X(BLOOM)                                                                   \
    X(RESOLVE) /* the last pass of lighting */

#define FEATURE_BIT(name) FEATURE_BIT_##name,
#define FEATURE_FLAG(name) FEATURE_##name = 1 << FEATURE_BIT_##name,

enum {
    FEATURES(FEATURE_BIT) FEATURE_COUNT
};

enum {
    FEATURES(FEATURE_FLAG)
    FEATURES_OF_PLACING = FEATURE_SPRITES | FEATURE_TILES | FEATURE_DISTANT | FEATURE_WRAPPED | FEATURE_EXTENDED,
    FEATURES_OF_DRAWING = FEATURES_OF_PLACING | FEATURE_SHAPES | FEATURE_SMOOTH | FEATURE_TINTED | FEATURE_TRANSLUCENT,
    FEATURES_OF_DETAIL =
        FEATURE_SHAPES | FEATURE_WRAPPED | FEATURE_SMOOTH | FEATURE_EXTENDED, // each needs a long shader
    FEATURES_LISTED = FEATURE_FEW | FEATURE_MANY,                             // a pixel reads its lights from a list
    FEATURES_OF_SURFACES = FEATURE_NORMALS | FEATURE_EMISSION | FEATURE_ORM | FEATURE_UNLIT,
};

// What differs among the instances of one draw. The shaders get each as a uint of the same name, such as STYLE_CHUNK.
#define STYLE_FLAG_NAMES(X)                                                        \
    X(CHUNK)                                                                       \
    X(HEXAGONAL)                                                                   \
    X(SHAPE)                                                                       \
    X(WRAPPED)                                                                     \
    X(SMOOTH)                                                                      \
    X(REPEATED)                                                                    \
    X(MIRRORED)                                                                    \
    X(ENDLESS_X)                                                                   \
    X(ENDLESS_Y)                                                                   \
    X(UNLIT)                                                                       \
    X(ROUGH) /* a shape without antialiasing */                                    \
    X(ADDITIVE)                                                                    \
    X(CLIPPED)                                                                     \
    X(ELLIPSE)  /* a shape that is an ellipse, or an arc of one */                 \
    X(FREEFORM) /* its corners are given one by one */                             \
    X(SHADOW)   /* a drop shadow, which changes nothing but colours */             \
    X(OWN_TINT) /* its tint is not simply the entity's */                          \
    X(SLICED)   /* a part of a nine-slice, which has to meet the others exactly */ \
    X(TILED_TINT)

#define STYLE_BIT(name) STYLE_BIT_##name,
#define STYLE_FLAG(name) STYLE_##name = 1 << STYLE_BIT_##name,

enum {
    STYLE_FLAG_NAMES(STYLE_BIT)
};

typedef enum tecs_style_flag {
    STYLE_FLAG_NAMES(STYLE_FLAG)
} tecs_style_flag;

// The lights in one quad. Every driver has 60 varyings, which hold many lights only if they have no cones or shadows.
enum {
    LIGHT_TILE_SIDE = 32, // pixels
    FEW_LIGHTS = 2,
    SOME_LIGHTS = 4,
    MANY_LIGHTS = 7,
    LIGHT_TEXELS = 5, // of a tecs_light
};
