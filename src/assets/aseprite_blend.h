// The blend modes of Aseprite's layers, on colours whose alpha is not premultiplied.
#pragma once

#include <stdint.h>

typedef struct tecs_rgba {
    uint8_t channels[4];
} tecs_rgba;

// In the order of the file format.
typedef enum tecs_layer_blend {
    LAYER_BLEND_NORMAL,
    LAYER_BLEND_MULTIPLY,
    LAYER_BLEND_SCREEN,
    LAYER_BLEND_OVERLAY,
    LAYER_BLEND_DARKEN,
    LAYER_BLEND_LIGHTEN,
    LAYER_BLEND_COLOR_DODGE,
    LAYER_BLEND_COLOR_BURN,
    LAYER_BLEND_HARD_LIGHT,
    LAYER_BLEND_SOFT_LIGHT,
    LAYER_BLEND_DIFFERENCE,
    LAYER_BLEND_EXCLUSION,
    LAYER_BLEND_HUE,
    LAYER_BLEND_SATURATION,
    LAYER_BLEND_COLOR,
    LAYER_BLEND_LUMINOSITY,
    LAYER_BLEND_ADDITION,
    LAYER_BLEND_SUBTRACT,
    LAYER_BLEND_DIVIDE,
    LAYER_BLEND_COUNT,
} tecs_layer_blend;

// a * b / 255, rounded. `a` may be negative.
static inline int tecs_scale_byte(int a, int b)
{
    int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

void tecs_blend_row(tecs_rgba *below, const tecs_rgba *above, int count, tecs_layer_blend mode, int opacity);
