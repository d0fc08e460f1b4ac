// A face is one set of glyphs: those of a TrueType or OpenType file, or of a bitmap font. HarfBuzz shapes both kinds.
#pragma once

#include "assets/font.h"
#include "assets/text/glyph_image.h"

struct tecs_face {
    tecs_font font; // that owns it
    struct hb_font_t *shaper;
    float em, ascent, line_height; // in the face's units, as all of its measures are
    float pixel;                   // the side of a pixel font's squares; 0 for a smooth font
    bool colored;                  // it has emoji, or other glyphs with colours of their own
    struct tecs_plain_table *plain;

    // A face has either outlines and the file that they are read from, or bitmaps.
    struct FT_FaceRec_ *outlines;
    tecs_buffer file;
    struct tecs_bitmap_font *bitmaps;
};

void tecs_face_free(tecs_face *face);
bool tecs_face_has(const tecs_face *face, uint32_t code);

// Keeps pointing into `file`. NULL after tecs_fail.
tecs_face *tecs_opentype_open(const char *name, const uint8_t *file, size_t size);
void tecs_opentype_close(tecs_face *face);
void tecs_opentype_quit(void); // after the last face is closed

// A damaged glyph is left blank, so this fails only if memory runs out.
bool tecs_opentype_render(const tecs_face *face, const tecs_glyph_key *key, tecs_glyph_image *image);
