// Writes the tables of a TrueType font.
#include "test_font.h"

#include "assets/text/unicode.h"
#include "base/array.h"
#include "os/os.h"

#include <hb.h>

enum {
    PIXEL = 128, // units
    SPACE = 1,   // its glyph, which the characters' follow
    FIRST = 2,
};

static tecs_buffer table;

static void put_words(const int *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_true(tecs_buffer_append(&table, (uint8_t[]){(uint8_t)(words[i] >> 8), (uint8_t)words[i]}, 2));
}

#define PUT(...) put_words((const int[]){__VA_ARGS__}, COUNT_OF(((const int[]){__VA_ARGS__})))
#define LONG(number) (int)((number) >> 16), (int)((number)&0xffff)
#define TAG(text) (text)[0] << 8 | (text)[1], (text)[2] << 8 | (text)[3]

static void end_table(hb_face_t *font, const char *name)
{
    hb_blob_t *blob = hb_blob_create((char *)table.data, (unsigned)table.size, HB_MEMORY_MODE_DUPLICATE, NULL, NULL);
    assert_true(hb_face_builder_add_table(font, hb_tag_from_string(name, 4), blob));
    hb_blob_destroy(blob);
    tecs_buffer_free(&table);
}

static void add_glyphs(hb_face_t *font, int count)
{
    enum {
        BAR_WORDS = 17
    };
    PUT(1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 8 * PIXEL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3 * PIXEL, 6 * PIXEL, 0, 8, 2, 0,
        0);
    end_table(font, "head");
    PUT(1, 0, 7 * PIXEL, -PIXEL, 0, 4 * PIXEL, 0, 0, 3 * PIXEL, 1, 0, 0, 0, 0, 0, 0, 0, count);
    end_table(font, "hhea");
    PUT(1, 0, count, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0);
    end_table(font, "maxp");
    for (int i = 0; i < count; i++)
        PUT(4 * PIXEL, 0);
    end_table(font, "hmtx");
    for (int i = 0; i <= count; i++)
        PUT((i > SPACE ? i - 1 : i) * BAR_WORDS);
    end_table(font, "loca");
    for (int i = 1; i < count; i++)
        PUT(1, 0, 0, 3 * PIXEL, 6 * PIXEL, 3, 0, 0x0101, 0x0101, 0, 0, 3 * PIXEL, 0, 0, 6 * PIXEL, 0, -6 * PIXEL);
    end_table(font, "glyf");
}

static void add_picture(hb_face_t *font, int count)
{
    tecs_buffer png = {0};
    write_png("picture.png", GREEN, 16, 16);
    assert_true(tecs_os_read_file("picture.png", &png));
    PUT(1, 1, LONG(1), LONG(12), 32, 72); // one strike, of 32 pixels to the em
    for (int i = 0; i <= count; i++)
        PUT(LONG(4 + 4 * (size_t)(count + 1) + (i > FIRST ? 8 + png.size : 0)));
    PUT(0, 0, TAG("png "));
    assert_true(tecs_buffer_append(&table, png.data, png.size));
    end_table(font, "sbix");
    tecs_buffer_free(&png);
}

static void add_extra(hb_face_t *font, font_extra extra, int count)
{
    if (extra == GPOS_KERNING) {
        PUT(1, 0, 10, 30, 44);
        PUT(1, TAG("DFLT"), 8, 4, 0, 0, 0xffff, 1, 0);              // the script
        PUT(1, TAG("kern"), 8, 0, 1, 0);                            // its feature
        PUT(1, 4, 2, 0, 1, 8);                                      // its lookup
        PUT(1, 18, 4, 0, 1, 12, 1, FIRST + 1, -PIXEL, 1, 1, FIRST); // the pair
        end_table(font, "GPOS");
    } else if (extra == GREEN_PICTURES) {
        add_picture(font, count);
    } else if (extra != NO_EXTRA) {
        if (extra == RED_LAYERS)
            PUT(0, 1, LONG(14), LONG(20), 1, FIRST, 0, 1, 0, 0);
        else
            PUT(1, 0, LONG(0), LONG(0), 0, LONG(0), LONG(0), LONG(0), LONG(0), LONG(0));
        end_table(font, "COLR");
        PUT(0, 1, 1, 1, LONG(14), 0, 0x0000, 0xffff);
        end_table(font, "CPAL");
    }
}

tecs_font test_font(const char *path, const char *characters, font_extra extra)
{
    uint32_t codes[64] = {0, ' '};
    int count = FIRST;
    while (*characters)
        codes[count++] = utf8_next(&characters);
    hb_face_t *font = hb_face_builder_create();
    add_glyphs(font, count);
    PUT(0, 1, 3, 10, LONG(12), 12, 0, LONG(16 + 12 * (count - 1)), LONG(0), LONG(count - 1));
    for (int i = SPACE; i < count; i++)
        PUT(LONG(codes[i]), LONG(codes[i]), LONG(i));
    end_table(font, "cmap");
    add_extra(font, extra, count);

    hb_blob_t *file = hb_face_reference_blob(font);
    assert_true(tecs_os_replace_file(path, hb_blob_get_data(file, NULL), hb_blob_get_length(file)));
    hb_blob_destroy(file);
    hb_face_destroy(font);
    return tecs_font_load(world, path);
}

float width_of(tecs_font font, const char *string)
{
    return tecs_text_measure(&(Text){.text = string, .font = font, .size = 8}).width;
}
