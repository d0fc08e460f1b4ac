// What both kinds of face share.
#include "assets/text/face.h"

#include "assets/text/bitmap_font.h"

#include <hb.h>

void tecs_face_free(tecs_face *face)
{
    if (!face)
        return;
    hb_font_destroy(face->shaper);
    tecs_opentype_close(face);
    tecs_bitmap_font_free(face->bitmaps);
    tecs_buffer_free(&face->file);
    tecs_free(face->plain);
    tecs_free(face);
}

bool tecs_face_has(const tecs_face *face, uint32_t code)
{
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(face->shaper, code, &glyph) && glyph;
}
