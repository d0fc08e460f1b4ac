// Loads fonts, and renders their glyphs with FreeType.
#include "assets/font.h"

#include <string.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

enum {
    MAX_FILE_MB = 100,     // megabytes
    MAX_GLYPH_SIDE = 4096, // pixels on a side; at the sizes that are drawn, that is 16 times a line's height
};

typedef struct font_record {
    tecs_asset asset;
    tecs_buffer file; // which the face reads from
    FT_Face face;
} font_record;

static FT_Library library;
static FT_Face built_in;

__attribute__((destructor(101))) static void free_fonts(void)
{
    tecs_assets_free(&tecs_fonts);
    FT_Done_FreeType(library); // with the built-in face
}

extern const uint8_t tecs_built_in_font[];
extern const size_t tecs_built_in_font_size;

// A web font is compressed, and its header says to what size FreeType will unpack it.
static bool unpacks_within_limit(const char *name, const uint8_t *file, size_t size)
{
    bool packed = size >= 20 && memcmp(file, "wOF", 3) == 0;
    uint32_t unpacked = packed ? (uint32_t)file[16] << 24 | file[17] << 16 | file[18] << 8 | file[19] : 0;
    return unpacked <= MAX_FILE_MB * 1000 * 1000 ||
           tecs_fail("%s: unpacked, the font is larger than the limit of %d MB", name, MAX_FILE_MB);
}

static FT_Face open_face(const char *name, const uint8_t *file, size_t size)
{
    FT_Face face = NULL;
    if (!unpacks_within_limit(name, file, size))
        return NULL;
    if ((!library && FT_Init_FreeType(&library)) || FT_New_Memory_Face(library, file, (FT_Long)size, 0, &face) ||
        !FT_IS_SCALABLE(face)) {
        FT_Done_Face(face);
        tecs_fail("%s: cannot be read as a TrueType or OpenType font", name);
        return NULL;
    }
    return face;
}

FT_Face tecs_font_face(tecs_font font)
{
    const font_record *record = tecs_asset_at(&tecs_fonts, font.id);
    if (record && record->face)
        return record->face;
    if (!built_in)
        built_in = open_face("the built-in font", tecs_built_in_font, tecs_built_in_font_size);
    return built_in;
}

static void clear_font(void *record)
{
    font_record *font = record;
    FT_Done_Face(font->face);
    font->face = NULL;
    tecs_buffer_free(&font->file);
}

static bool read_font(tecs_world *world, void *record, const char *path)
{
    font_record *font = record;
    tecs_buffer file = {0};
    FT_Face face = tecs_root_read_within(tecs_asset_root(world), path, MAX_FILE_MB, &file)
                       ? open_face(path, file.data, file.size)
                       : NULL;
    if (!face) {
        tecs_buffer_free(&file);
        return false;
    }
    clear_font(font);
    font->face = face;
    font->file = file;
    return true;
}

static const tecs_asset_kind font_kind = {"font", sizeof(font_record), .read = read_font, .clear = clear_font};
tecs_assets tecs_fonts = {.kind = &font_kind};

tecs_font tecs_font_load(tecs_world *world, const char *path)
{
    return (tecs_font){tecs_asset_hold(world, tecs_asset_load(world, &tecs_fonts, path))};
}

void tecs_font_unload(tecs_font font)
{
    tecs_asset_unload(&tecs_fonts, font.id);
}

bool tecs_glyph_render(tecs_font font, uint32_t index, int pixel_size, float shift, tecs_glyph_bitmap *bitmap)
{
    FT_Face face = tecs_font_face(font);
    if (!face)
        return false;
    *bitmap = (tecs_glyph_bitmap){0}; // a damaged glyph is left blank
    FT_GlyphSlot glyph = face->glyph;
    if (FT_Set_Pixel_Sizes(face, 0, (FT_UInt)pixel_size) ||
        FT_Load_Glyph(face, index, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) ||
        glyph->format != FT_GLYPH_FORMAT_OUTLINE || glyph->bitmap.width > MAX_GLYPH_SIDE ||
        glyph->bitmap.rows > MAX_GLYPH_SIDE)
        return true;
    FT_Outline_Translate(&glyph->outline, (FT_Pos)(shift * 64), 0);
    if (!FT_Render_Glyph(glyph, FT_RENDER_MODE_NORMAL))
        *bitmap = (tecs_glyph_bitmap){glyph->bitmap_left,      -glyph->bitmap_top,  (int)glyph->bitmap.width,
                                      (int)glyph->bitmap.rows, glyph->bitmap.pitch, glyph->bitmap.buffer};
    return true;
}
