// Reads the input as a BMFont whose pages are 64x64, and draws its first glyphs. Then lays the input out as text.
#include "assets/text/bitmap_font.h"
#include "fuzz.h"

#include <string.h>

static uint8_t pixels[64 * 64 * 4];

static tecs_bitmap any_page(const char *path, void *user)
{
    (void)path, (void)user;
    return (tecs_bitmap){pixels, 64, 64};
}

static void draw(const tecs_face *face)
{
    for (uint16_t index = 0; index < 4; index++) {
        tecs_glyph_image image;
        uint16_t size = face->em > 100 ? 1 : (uint16_t)face->em + index;
        REQUIRE(tecs_glyph_render(face, &(tecs_glyph_key){index, size, .outline = index}, &image));
        tecs_free(image.pixels);
    }
}

static void lay_out(const char *string, size_t size)
{
    Text text = {.text = string, .size = 8, .wrap_width = (float)(size % 64), .markup = size % 2};
    tecs_text_size measured = tecs_text_measure(&text);
    int offset = tecs_text_offset_at(&text, measured.width / 2, measured.height / 2);
    REQUIRE(offset >= 0 && (size_t)offset <= size && tecs_text_caret(&text, offset).line < measured.lines);
    REQUIRE(tecs_grapheme_previous(string, offset) <= offset && tecs_grapheme_next(string, offset) >= offset);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    memset(pixels, (int)(size % 2 ? UINT8_MAX : size), sizeof pixels);
    uint8_t *file = calloc(size + 1, 1);
    REQUIRE(file);
    memcpy(file, data, size);
    tecs_face *face = tecs_bmfont_read("input", file, size, any_page, NULL);
    REQUIRE(face || strncmp(tecs_error(), "input:", strlen("input:")) == 0);
    if (face)
        draw(face);
    tecs_face_free(face);
    lay_out((const char *)file, size);
    free(file);
    return 0;
}
