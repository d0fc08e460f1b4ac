// Fonts: laying text out, and turning glyphs into pixels.
#pragma once

#include "assets/registry.h"

#include <tecs/gfx/text.h>

extern tecs_assets tecs_fonts;

typedef struct tecs_glyph {
    uint32_t index; // in the font
    float x, y;     // of its origin on the baseline, from the text's top left
} tecs_glyph;

typedef struct tecs_layout {
    ARRAY(tecs_glyph) glyphs;
    tecs_text_size size;
    bool size_only; // no glyphs are wanted
} tecs_layout;

bool tecs_text_lay_out(const Text *text, tecs_layout *layout); // reuses the layout's memory

typedef struct tecs_glyph_bitmap {
    int left, top; // from the origin, with y down
    int width, height, pitch;
    const uint8_t *coverage; // good until the font is next used
} tecs_glyph_bitmap;

// `shift` moves the glyph to the right by a fraction of a pixel.
bool tecs_glyph_render(tecs_font font, uint32_t index, int pixel_size, float shift, tecs_glyph_bitmap *bitmap);

struct FT_FaceRec_ *tecs_font_face(tecs_font font); // NULL after tecs_fail
