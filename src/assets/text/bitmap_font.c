// Holds the glyphs of a bitmap font, and presents them to HarfBuzz.
#include "assets/text/bitmap_font.h"

#include "assets/text/plain.h"

#include <hb.h>
#include <string.h>

enum {
    MAX_GLYPHS = UINT16_MAX,
    MAX_MEGAPIXELS = 32,     // of all glyphs together
    KERNING_SHIFT = 1 << 16, // makes each amount a value that an index can hold
};

tecs_face *tecs_bitmap_font_new(void)
{
    tecs_face *face = tecs_calloc(1, sizeof *face);
    if (face && (face->bitmaps = tecs_calloc(1, sizeof *face->bitmaps)))
        return face;
    tecs_free(face);
    tecs_out_of_memory(NULL);
    return NULL;
}

void tecs_bitmap_font_free(tecs_bitmap_font *font)
{
    if (!font)
        return;
    ARRAY_EACH (glyph, font->glyphs)
        tecs_free(glyph->image.pixels);
    tecs_free(font->glyphs.at);
    tecs_index_free(&font->by_code);
    tecs_index_free(&font->kerning);
    tecs_free(font);
}

static tecs_bitmap_glyph *glyph_at(const tecs_bitmap_font *font, uint32_t index)
{
    return index && index <= font->glyphs.count ? &font->glyphs.at[index - 1] : NULL;
}

// ---- Filling ----

// Of two glyphs for one character, the first counts.
tecs_bitmap_glyph *tecs_bitmap_font_add(tecs_face *face, uint32_t code)
{
    tecs_bitmap_font *font = face->bitmaps;
    bool added = (font->glyphs.count < MAX_GLYPHS || tecs_fail("a font may have at most %d characters", MAX_GLYPHS)) &&
                 ARRAY_PUSH(font->glyphs, (tecs_bitmap_glyph){.code = code}) &&
                 (tecs_index_find(&font->by_code, code) || tecs_index_add(&font->by_code, code, font->glyphs.count));
    return added ? glyph_at(font, font->glyphs.count) : NULL;
}

bool tecs_bitmap_is_opaque(tecs_bitmap page)
{
    for (size_t i = 0; i < (size_t)page.width * (size_t)page.height; i++)
        if (page.pixels[i * 4 + 3] != UINT8_MAX)
            return false;
    return true;
}

static void read_pixel(tecs_bitmap page, int x, int y, tecs_ink ink, uint8_t out[4])
{
    const uint8_t *pixel = page.pixels + ((size_t)y * (size_t)page.width + (size_t)x) * 4;
    if (ink <= INK_ALPHA) {
        memset(out, pixel[ink], 4);
    } else if (ink == INK_KEYED && memcmp(pixel, page.pixels, 4) == 0) {
        memset(out, 0, 4);
    } else {
        memcpy(out, pixel, 4);
        premultiply(out);
    }
}

bool tecs_bitmap_has_ink(tecs_bitmap page, int x, int y, tecs_ink ink)
{
    uint8_t pixel[4];
    read_pixel(page, x, y, ink, pixel);
    return pixel[3] > 0;
}

bool tecs_bitmap_font_cut(tecs_face *face, tecs_bitmap_glyph *glyph, tecs_bitmap page, tecs_rect region, tecs_ink ink)
{
    if (region.x < 0 || region.y < 0 || region.width < 0 || region.height < 0 || region.x > page.width - region.width ||
        region.y > page.height - region.height)
        return tecs_fail("the character %u, of %dx%d pixels at (%d, %d), does not lie in its image, which is %dx%d",
                         glyph->code, region.width, region.height, region.x, region.y, page.width, page.height);
    tecs_bitmap_font *font = face->bitmaps;
    font->pixel_count += (size_t)region.width * (size_t)region.height;
    if (font->pixel_count > (size_t)MAX_MEGAPIXELS * 1000 * 1000)
        return tecs_fail("its characters have more than the limit of %d million pixels", MAX_MEGAPIXELS);
    tecs_glyph_image *image = &glyph->image;
    image->width = region.width;
    image->height = region.height;
    if (!tecs_glyph_allocate(image))
        return false;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            uint8_t *pixel = glyph_pixel(image, x, y);
            read_pixel(page, region.x + x, region.y + y, ink, pixel);
            font->soft |= pixel[3] > 0 && pixel[3] < UINT8_MAX;
        }
    return true;
}

static uint64_t pair_key(uint32_t left, uint32_t right)
{
    return (uint64_t)left << 32 | right;
}

bool tecs_bitmap_font_kern(tecs_face *face, uint32_t left, uint32_t right, int16_t amount)
{
    tecs_index *kerning = &face->bitmaps->kerning;
    return tecs_index_find(kerning, pair_key(left, right)) ||
           tecs_index_add(kerning, pair_key(left, right), (uint32_t)(amount + KERNING_SHIFT));
}

// ---- What HarfBuzz asks ----

static hb_bool_t find_glyph(hb_font_t *shaper, void *font, hb_codepoint_t code, hb_codepoint_t *index, void *user)
{
    (void)shaper, (void)user;
    *index = tecs_index_find(&((tecs_bitmap_font *)font)->by_code, code);
    return *index != 0;
}

// A character that no font has leaves a gap.
static hb_position_t find_advance(hb_font_t *shaper, void *font, hb_codepoint_t index, void *user)
{
    (void)user;
    int em;
    hb_font_get_scale(shaper, &em, NULL);
    const tecs_bitmap_glyph *glyph = glyph_at(font, index);
    return glyph ? glyph->advance : em / 2;
}

static hb_position_t find_kerning(hb_font_t *shaper, void *font, hb_codepoint_t left_index, hb_codepoint_t right_index,
                                  void *user)
{
    (void)shaper, (void)user;
    const tecs_bitmap_glyph *left = glyph_at(font, left_index), *right = glyph_at(font, right_index);
    uint32_t found =
        left && right ? tecs_index_find(&((tecs_bitmap_font *)font)->kerning, pair_key(left->code, right->code)) : 0;
    return found ? (hb_position_t)found - KERNING_SHIFT : 0;
}

// Fonts often leave out the space, since it has no pixels.
static bool add_space(tecs_face *face)
{
    if (tecs_index_find(&face->bitmaps->by_code, ' ') || face->bitmaps->glyphs.count == MAX_GLYPHS)
        return true;
    tecs_bitmap_glyph *space = tecs_bitmap_font_add(face, ' ');
    if (space)
        space->advance = (int)(face->em + 2) / 3;
    return space != NULL;
}

bool tecs_bitmap_font_finish(tecs_face *face)
{
    if (!add_space(face))
        return false;
    face->pixel = face->bitmaps->soft ? 0 : 1;
    hb_face_t *tables = hb_face_create(hb_blob_get_empty(), 0);
    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(functions, find_glyph, NULL, NULL);
    hb_font_funcs_set_glyph_h_advance_func(functions, find_advance, NULL, NULL);
    hb_font_funcs_set_glyph_h_kerning_func(functions, find_kerning, NULL, NULL);
    face->shaper = hb_font_create(tables);
    hb_font_set_funcs(face->shaper, functions, face->bitmaps, NULL);
    hb_font_set_scale(face->shaper, (int)face->em, (int)face->em);
    bool made =
        tables != hb_face_get_empty() && functions != hb_font_funcs_get_empty() && face->shaper != hb_font_get_empty();
    hb_font_funcs_destroy(functions);
    hb_face_destroy(tables);
    return (made || tecs_out_of_memory(NULL)) && tecs_plain_prepare(face, NULL);
}

bool tecs_bitmap_font_render(const tecs_face *face, const tecs_glyph_key *key, tecs_glyph_image *image)
{
    const tecs_bitmap_glyph *glyph = glyph_at(face->bitmaps, key->index);
    float scale = (float)key->pixel_size / face->em;
    return !glyph || !glyph->image.pixels ||
           tecs_glyph_scale(&glyph->image, scale, face->pixel > 0 && scale >= 1, image);
}
