// The pixels of a glyph at one size.
#pragma once

#include "assets/font.h"

#include <string.h>

enum {
    MAX_GLYPH_SIDE = 4096, // pixels; at the sizes that are drawn, that is 16 times a line's height
    MAX_OUTLINE = 64,      // pixels
};

// All that a glyph's pixels depend on, besides its face.
typedef struct tecs_glyph_key {
    uint16_t index;      // in the face
    uint16_t pixel_size; // of the em
    uint16_t outline;    // how far the glyph is thickened, in quarters of a pixel
    uint8_t shift;       // to the right, in quarters of a pixel
    bool silhouette;     // white, whatever its colours
} tecs_glyph_key;

typedef struct tecs_glyph_image {
    int left, top; // from the glyph's origin, with y down
    int width, height;
    uint8_t *pixels; // RGBA with premultiplied alpha, from tecs_malloc; NULL for a blank
    bool colored;    // a tint is not to change its colours
} tecs_glyph_image;

// The result has a transparent border, so that filtering never reads its neighbours in the atlas.
bool tecs_glyph_render(const tecs_face *face, const tecs_glyph_key *key, tecs_glyph_image *image);

// ---- For the faces ----

// Gives the image transparent pixels for its size. One without area, or beyond MAX_GLYPH_SIDE, stays blank.
bool tecs_glyph_allocate(tecs_glyph_image *image);
bool tecs_glyph_scale(const tecs_glyph_image *from, float scale, bool sharp, tecs_glyph_image *to);

static inline uint8_t *glyph_pixel(const tecs_glyph_image *image, int x, int y)
{
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

// Two channels at once, each in the low byte of a half of `pair`. It rounds as (channel * alpha + 127) / 255 does.
static inline uint32_t times_alpha(uint32_t pair, uint32_t alpha)
{
    const uint32_t low_bytes = 0x00ff00ff;
    uint32_t products = (pair & low_bytes) * alpha + 0x00800080;
    return (products + (products >> 8 & low_bytes)) >> 8 & low_bytes;
}

static inline void premultiply(uint8_t pixel[4])
{
    uint32_t rgba;
    memcpy(&rgba, pixel, sizeof rgba);
    uint32_t alpha = rgba >> 24, green_and_255 = rgba >> 8 | 0xff0000;
    rgba = times_alpha(rgba, alpha) | times_alpha(green_and_255, alpha) << 8;
    memcpy(pixel, &rgba, sizeof rgba);
}
