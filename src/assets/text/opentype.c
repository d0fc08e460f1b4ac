// Faces from TrueType and OpenType files. FreeType opens them, and draws their outlines.
#include "assets/bitmap.h"
#include "assets/text/face.h"
#include "assets/text/plain.h"
#include "base/geometry.h"

#include <hb-ot.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_COLOR_H
#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H

static FT_Library library;

void tecs_opentype_quit(void)
{
    FT_Done_FreeType(library);
    library = NULL;
}

void tecs_opentype_close(tecs_face *face)
{
    FT_Done_Face(face->outlines);
}

// ---- Opening ----

static bool is_web_font(const uint8_t *file, size_t size)
{
    return size >= 20 && memcmp(file, "wOF", 3) == 0;
}

static uint32_t big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

// A web font is compressed, and its header says to what size FreeType will unpack it.
static bool unpacks_within_limit(const char *name, const uint8_t *file, size_t size)
{
    uint32_t unpacked = is_web_font(file, size) ? big_endian(file + 16) : 0;
    return unpacked <= MAX_FONT_MB * 1000 * 1000 ||
           tecs_fail("%s: unpacked, the font is larger than the limit of %d MB", name, MAX_FONT_MB);
}

static bool open_outlines(tecs_face *face, const char *name, const uint8_t *file, size_t size)
{
    FT_Error error = library ? 0 : FT_Init_FreeType(&library);
    error = error ? error : FT_New_Memory_Face(library, file, (FT_Long)size, 0, &face->outlines);
    if (error == FT_Err_Out_Of_Memory)
        return tecs_out_of_memory(name);
    if (!error && FT_IS_SFNT(face->outlines))
        return true;
    const char *cause = !size                                 ? "the file is empty"
                        : !error                              ? "it is a font of another format"
                        : error == FT_Err_Unknown_File_Format ? "the file is of another format, or cut short"
                                                              : "the file is damaged or cut short";
    return tecs_fail("%s: cannot be read as a TrueType or OpenType font, or as a BMFont: %s", name, cause);
}

// Both libraries pass over a table that the file ends in, so half a download would give blank letters and no error.
static bool is_whole(const char *name, const uint8_t *file, size_t size)
{
    enum {
        HEADER = 12,
        ENTRY = 16,
        PADDING = 3 // which some tools count into the last table, and do not write
    };
    uint64_t start = size >= ENTRY && memcmp(file, "ttcf", 4) == 0 ? big_endian(file + HEADER) : 0;
    if (is_web_font(file, size) || start + HEADER > size)
        return true;
    const uint8_t *entry = file + start + HEADER;
    for (uint32_t left = big_endian(file + start + 4) >> 16; left && file + size - entry >= ENTRY;
         left--, entry += ENTRY)
        if ((uint64_t)big_endian(entry + 8) + big_endian(entry + 12) > size + PADDING && memcmp(entry, "DSIG", 4) != 0)
            return tecs_fail("%s: the font is cut short: a table reaches beyond the end of the file", name);
    return true;
}

// HarfBuzz cannot unpack a web font, so it gets the tables from FreeType.
static bool unpack_table(FT_Face outlines, FT_ULong tag, FT_ULong size, hb_face_t *tables)
{
    FT_Byte *bytes = tecs_malloc(size + 1);
    if (!bytes)
        return false;
    hb_blob_t *table = hb_blob_create((char *)bytes, (unsigned)size, HB_MEMORY_MODE_WRITABLE, bytes, tecs_free);
    bool ok = hb_blob_get_length(table) && !FT_Load_Sfnt_Table(outlines, tag, 0, bytes, &size) &&
              hb_face_builder_add_table(tables, (hb_tag_t)tag, table);
    hb_blob_destroy(table);
    return ok || !size;
}

static hb_face_t *open_tables(FT_Face outlines, const uint8_t *file, size_t size)
{
    if (!is_web_font(file, size)) {
        hb_blob_t *blob = hb_blob_create((const char *)file, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
        hb_face_t *tables = hb_face_create(blob, 0);
        hb_blob_destroy(blob);
        return tables;
    }
    hb_face_t *tables = hb_face_builder_create();
    FT_ULong tag, table_size;
    for (FT_UInt i = 0; !FT_Sfnt_Table_Info(outlines, i, &tag, &table_size); i++)
        if (!unpack_table(outlines, tag, table_size, tables)) {
            hb_face_destroy(tables);
            return hb_face_get_empty();
        }
    return tables;
}

static bool has_table(FT_Face outlines, const char *name)
{
    FT_ULong size = 0;
    return !FT_Load_Sfnt_Table(outlines, hb_tag_from_string(name, 4), 0, NULL, &size) && size;
}

static bool open_shaper(tecs_face *face, const char *name, const uint8_t *file, size_t size)
{
    hb_face_t *tables = open_tables(face->outlines, file, size);
    face->shaper = hb_font_create(tables);
    face->em = (float)hb_face_get_upem(tables);
    bool has_pictures = hb_ot_color_has_png(tables), has_glyphs = hb_face_get_glyph_count(tables) > 0;
    face->colored = has_pictures || hb_ot_color_has_layers(tables);
    hb_face_destroy(tables);
    if (tables == hb_face_get_empty() || face->shaper == hb_font_get_empty())
        return tecs_out_of_memory(name);
    if (!has_glyphs || !has_table(face->outlines, "cmap"))
        return tecs_fail("%s: the font has no glyphs or no table of characters", name);
    if (!face->colored && has_table(face->outlines, "COLR"))
        return tecs_fail("%s: its colours are in the format COLRv1, which is not read; use the font's CBDT, sbix or "
                         "COLRv0 version",
                         name);
    return has_pictures || FT_IS_SCALABLE(face->outlines) ||
           tecs_fail("%s: the font has no outlines; save a bitmap font as a BMFont", name);
}

// The shortest edge of the loaded glyph, or 0 if it has a curve or a slanted edge.
static float shortest_edge(const FT_Outline *outline)
{
    float shortest = INFINITY;
    for (int contour = 0, first = 0; contour < outline->n_contours; first = outline->contours[contour++] + 1)
        for (int i = first, last = outline->contours[contour]; i <= last; i++) {
            FT_Vector from = outline->points[i], to = outline->points[i == last ? first : i + 1];
            if (FT_CURVE_TAG(outline->tags[i]) != FT_CURVE_TAG_ON || (from.x != to.x && from.y != to.y))
                return 0;
            float length = fabsf((float)from.x - (float)to.x) + fabsf((float)from.y - (float)to.y);
            shortest = length > 0 ? smaller(shortest, length) : shortest;
        }
    return shortest;
}

// A pixel font is known by its glyphs, which are made of squares. No field of the format says so.
static float find_pixel(FT_Face outlines)
{
    enum {
        SAMPLES = 32,
        FEWEST_PIXELS_IN_EM = 8
    };
    float pixel = INFINITY;
    FT_UInt index;
    FT_ULong code = FT_Get_Next_Char(outlines, '0' - 1, &index);
    for (int i = 0; i < SAMPLES && index && pixel > 0; i++, code = FT_Get_Next_Char(outlines, code, &index))
        if (!FT_Load_Glyph(outlines, index, FT_LOAD_NO_SCALE))
            pixel = smaller(pixel, shortest_edge(&outlines->glyph->outline));
    return isfinite(pixel) ? smaller(pixel, (float)outlines->units_per_EM / FEWEST_PIXELS_IN_EM) : 0;
}

static void read_measures(tecs_face *face)
{
    if (FT_IS_SCALABLE(face->outlines)) {
        face->ascent = (float)face->outlines->ascender;
        face->line_height = (float)face->outlines->height;
        face->pixel = face->colored ? 0 : find_pixel(face->outlines);
        return;
    }
    hb_font_extents_t extents;
    hb_font_get_extents_for_direction(face->shaper, HB_DIRECTION_LTR, &extents);
    face->ascent = (float)extents.ascender;
    face->line_height = (float)extents.ascender - (float)extents.descender + (float)extents.line_gap;
}

tecs_face *tecs_opentype_open(const char *name, const uint8_t *file, size_t size)
{
    tecs_face *face = tecs_calloc(1, sizeof *face);
    bool ok = (face || tecs_out_of_memory(name)) && unpacks_within_limit(name, file, size) &&
              open_outlines(face, name, file, size) && is_whole(name, file, size) &&
              open_shaper(face, name, file, size) && tecs_plain_prepare(face, name);
    if (!ok) {
        tecs_face_free(face);
        return NULL;
    }
    read_measures(face);
    return face;
}

// ---- Drawing ----

// An emoji that the font holds as a PNG file.
static bool render_picture(const tecs_face *face, const tecs_glyph_key *key, hb_blob_t *png, tecs_glyph_image *image)
{
    unsigned size;
    const char *file = hb_blob_get_data(png, &size);
    hb_glyph_extents_t box;
    if (!hb_font_get_glyph_extents(face->shaper, key->index, &box) || box.width <= 0)
        return true;
    tecs_bitmap bitmap = tecs_bitmap_decode("a glyph", file, size);
    if (!bitmap.pixels)
        return tecs_error_code() != TECS_ERROR_OUT_OF_MEMORY;
    float pixel = (float)box.width / (float)bitmap.width; // in the face's units
    tecs_glyph_image picture = {(int)clamped(roundf((float)box.x_bearing / pixel), INT16_MIN, INT16_MAX),
                                (int)clamped(roundf(-(float)box.y_bearing / pixel), INT16_MIN, INT16_MAX),
                                bitmap.width,
                                bitmap.height,
                                bitmap.pixels,
                                .colored = true};
    for (uint8_t *next = picture.pixels; next < glyph_pixel(&picture, 0, picture.height); next += 4)
        premultiply(next);
    bool ok = tecs_glyph_scale(&picture, (float)key->pixel_size * pixel / face->em, false, image);
    tecs_free(bitmap.pixels);
    return ok;
}

static bool copy_bitmap(FT_GlyphSlot glyph, bool sharp, tecs_glyph_image *image)
{
    const FT_Bitmap *bitmap = &glyph->bitmap;
    *image = (tecs_glyph_image){glyph->bitmap_left, -glyph->bitmap_top, (int)bitmap->width, (int)bitmap->rows,
                                .colored = bitmap->pixel_mode == FT_PIXEL_MODE_BGRA};
    if (!tecs_glyph_allocate(image))
        return false;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *from = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
        for (int x = 0; x < image->width; x++, from += image->colored ? 4 : 1) {
            if (image->colored)
                memcpy(glyph_pixel(image, x, y), (uint8_t[]){from[2], from[1], from[0], from[3]}, 4);
            else
                memset(glyph_pixel(image, x, y), !sharp ? *from : *from > INT8_MAX ? UINT8_MAX : 0, 4);
        }
    }
    return true;
}

// Hinting would bend a pixel font's squares. They stay hard as long as each has about a pixel to itself.
static bool render_outline(const tecs_face *face, const tecs_glyph_key *key, tecs_glyph_image *image)
{
    FT_GlyphSlot glyph = face->outlines->glyph;
    FT_Int32 flags = face->colored     ? FT_LOAD_COLOR | FT_LOAD_NO_HINTING
                     : face->pixel > 0 ? FT_LOAD_NO_HINTING
                                       : FT_LOAD_TARGET_LIGHT;
    if (face->colored)
        FT_Palette_Set_Foreground_Color(face->outlines, (FT_Color){UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX});
    if (FT_Set_Pixel_Sizes(face->outlines, 0, key->pixel_size) ||
        FT_Load_Glyph(face->outlines, key->index, flags | FT_LOAD_NO_BITMAP) ||
        glyph->format != FT_GLYPH_FORMAT_OUTLINE || glyph->bitmap.width > MAX_GLYPH_SIDE ||
        glyph->bitmap.rows > MAX_GLYPH_SIDE)
        return true;
    FT_Outline_Translate(&glyph->outline, (FT_Pos)key->shift * 16, 0);
    return FT_Render_Glyph(glyph, FT_RENDER_MODE_NORMAL) ||
           copy_bitmap(glyph, face->pixel * (float)key->pixel_size / face->em > 0.95F, image);
}

bool tecs_opentype_render(const tecs_face *face, const tecs_glyph_key *key, tecs_glyph_image *image)
{
    hb_blob_t *png = face->colored ? hb_ot_color_glyph_reference_png(face->shaper, key->index) : hb_blob_get_empty();
    bool ok = hb_blob_get_length(png) ? render_picture(face, key, png, image) : render_outline(face, key, image);
    hb_blob_destroy(png);
    return ok;
}
