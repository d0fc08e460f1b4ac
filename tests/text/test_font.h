// Tiny TrueType fonts, made on the spot. At size 8 each glyph is a bar of 3 by 6 pixels, advances by 4, and has a line
// of 8 pixels with its baseline at 7.
#pragma once

#include "gfx/fixture.h"

typedef enum font_extra {
    NO_EXTRA,
    GPOS_KERNING,   // of -1 pixel between the first two characters
    RED_LAYERS,     // COLR version 0 paints the first character red
    GREEN_PICTURES, // sbix has a green square for the first character
    PAINT_GRAPHS,   // an empty COLR of version 1
} font_extra;

// `characters` are UTF-8, in ascending order. The space is added, and is blank.
tecs_font test_font(const char *path, const char *characters, font_extra extra);

float width_of(tecs_font font, const char *string); // at size 8
