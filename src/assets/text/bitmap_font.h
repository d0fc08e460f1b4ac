// Faces whose glyphs are cut from images. Their unit is the pixel.
#pragma once

#include "assets/bitmap.h"
#include "assets/text/face.h"

typedef struct tecs_bitmap_glyph {
    tecs_glyph_image image;
    uint32_t code;
    int advance;
} tecs_bitmap_glyph;

typedef struct tecs_bitmap_font {
    ARRAY(tecs_bitmap_glyph) glyphs; // glyph 0 is for missing characters, and is not stored
    tecs_index by_code;
    tecs_index kerning; // by the codes of a pair; see tecs_bitmap_font_kern
    size_t pixel_count;
    bool soft; // some pixel is translucent
} tecs_bitmap_font;

// Where an image holds the shapes of its glyphs.
typedef enum tecs_ink {
    INK_RED, // one channel alone, which is drawn white
    INK_GREEN,
    INK_BLUE,
    INK_ALPHA,
    INK_COLORS, // colours with alpha
    INK_KEYED,  // an opaque image: all colours but that of its top left pixel
} tecs_ink;

// A reader makes a face, adds to it, sets its measures, and finishes it. Its failures do not name the font.
tecs_face *tecs_bitmap_font_new(void);
tecs_bitmap_glyph *tecs_bitmap_font_add(tecs_face *face, uint32_t code); // blank; good until the next is added
bool tecs_bitmap_font_cut(tecs_face *face, tecs_bitmap_glyph *glyph, tecs_bitmap page, tecs_rect region, tecs_ink ink);
bool tecs_bitmap_font_kern(tecs_face *face, uint32_t left, uint32_t right, int16_t amount);
bool tecs_bitmap_font_finish(tecs_face *face);

void tecs_bitmap_font_free(tecs_bitmap_font *font);
bool tecs_bitmap_font_render(const tecs_face *face, const tecs_glyph_key *key, tecs_glyph_image *image);

bool tecs_bitmap_is_opaque(tecs_bitmap page);
bool tecs_bitmap_has_ink(tecs_bitmap page, int x, int y, tecs_ink ink);

// ---- The readers. They give NULL after tecs_fail. ----

tecs_face *tecs_grid_font_cut(const char *name, const tecs_font_options *options);

// Gives the pixels of a page, by its path as the font has it. They must last until the font is read.
typedef tecs_bitmap tecs_page_fn(const char *path, void *user);

// The file ends in a zero, which `size` does not count.
bool tecs_is_bmfont(const uint8_t *file);
tecs_face *tecs_bmfont_read(const char *name, const uint8_t *file, size_t size, tecs_page_fn *load_page, void *user);
