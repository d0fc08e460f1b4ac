#include "render/scene/atlas.h"

#include "assets/font.h"
#include "base/buffer.h"
#include "base/geometry.h"
#include "base/hash.h"
#include "base/memory.h"
#include "render/shader_features.h"

enum {
    SPARE_TEXELS = 1 << 22 // zooming leaves glyphs of sizes that are no longer used
};

static uint8_t *scratch_texels(tecs_atlas *atlas, tecs_patch patch)
{
    atlas->scratch.size = 0;
    return tecs_buffer_extend(&atlas->scratch, (size_t)patch.width * patch.height * 4);
}

static bool is_opaque(const tecs_image_record *image, int left, int top, int width, int height)
{
    for (int y = top; y < top + height; y++) {
        const uint8_t *row = image->pixels + ((size_t)y * (size_t)image->width + (size_t)left) * 4;
        for (size_t x = 0; x < (size_t)width; x++)
            if (row[x * 4 + 3] != UINT8_MAX)
                return false;
    }
    return true;
}

static bool write_premultiplied(tecs_atlas *atlas, tecs_patch patch, tecs_plane plane, const uint8_t *pixels)
{
    uint8_t *texels = scratch_texels(atlas, patch);
    if (!texels)
        return false;
    for (size_t i = 0; i < atlas->scratch.size; i += 4) {
        unsigned alpha = texels[i + 3] = pixels[i + 3];
        for (size_t channel = i; channel < i + 3; channel++)
            texels[channel] = (uint8_t)((pixels[channel] * alpha + 127) / 255);
    }
    return tecs_pages_write(atlas, patch, plane, texels);
}

static void note_revisions(const tecs_image_record *image, tecs_resident *resident)
{
    resident->revision = resident->form_revision = 0;
    for (tecs_plane plane = 0; image && plane < PLANE_COUNT; plane++) {
        const tecs_image_record *map = plane == PLANE_COLOR ? image : tecs_asset_at(&tecs_images, image->maps[plane]);
        if (map && map->asset.revision > resident->revision)
            resident->revision = map->asset.revision;
        if (map && map->form_revision > resident->form_revision)
            resident->form_revision = map->form_revision;
    }
}

static bool upload(tecs_atlas *atlas, const tecs_image_record *image, tecs_resident *resident)
{
    static const uint32_t features[PLANE_COUNT] = {0, FEATURE_NORMALS, FEATURE_EMISSION, FEATURE_ORM};
    resident->features = (is_opaque(image, 0, 0, image->width, image->height) ? 0 : FEATURE_TRANSLUCENT) |
                         (image->filter == TECS_LINEAR ? FEATURE_SMOOTH : 0);
    for (tecs_plane plane = 0; plane < PLANE_COUNT; plane++) {
        const tecs_image_record *map = tecs_image_plane(image, plane);
        if (!map)
            continue;
        resident->features |= features[plane];
        if (plane == PLANE_COLOR || plane == PLANE_EMISSION
                ? !write_premultiplied(atlas, resident->patch, plane, map->pixels)
                : !tecs_pages_write(atlas, resident->patch, plane, map->pixels))
            return false;
    }
    return true;
}

const tecs_resident *tecs_atlas_admit(tecs_atlas *atlas, tecs_image handle)
{
    tecs_image_record *image = tecs_asset_at(&tecs_images, handle.id);
    uint32_t id = image ? handle.id : 0;
    if (!ARRAY_COVER(atlas->residents, id))
        return NULL;
    tecs_resident *resident = &atlas->residents.at[id];
    if (resident->known)
        return resident;
    if (image && !tecs_asset_revive(atlas->world, &image->asset))
        tecs_asset_report(atlas->world); // and it draws white
    *resident = (tecs_resident){.patch = WHITE_PATCH, .known = true, .white = true};
    note_revisions(image, resident);
    if (!image || !image->pixels)
        return resident;

    tecs_resident filled = *resident;
    filled.white = false;
    if (!tecs_pages_allot(atlas, image->width, image->height, &filled.patch) || !upload(atlas, image, &filled)) {
        tecs_fail("%s: %s", image->asset.name, tecs_error());
        return NULL;
    }
    *resident = filled;
    return resident;
}

static bool cut_into_tiles(tecs_atlas *atlas, tecs_tileset *tileset, tecs_patch patch)
{
    const struct tecs_cut *cut = &tileset->cut;
    const tecs_image_record *image = tecs_asset_at(&tecs_images, cut->image);
    int64_t step_x = (int64_t)cut->width + cut->spacing, step_y = (int64_t)cut->height + cut->spacing;
    int64_t rows = ((int64_t)image->height - cut->margin + cut->spacing) / step_y;
    tileset->count = rows > 0 ? (uint32_t)(rows * cut->columns + 1) : 1;
    if (!(tileset->tiles = tecs_calloc(tileset->count, sizeof *tileset->tiles)))
        return tecs_fail("%s: out of memory", image->asset.name);

    int64_t across = ((int64_t)image->width - cut->margin + cut->spacing) / step_x;
    across = across < cut->columns ? across : cut->columns;
    for (int64_t i = 0; rows > 0 && i < rows * across; i++) {
        int64_t index = i / across * cut->columns + i % across;
        int64_t x = cut->margin + i % across * step_x, y = cut->margin + i / across * step_y;
        tecs_patch first = {(uint16_t)(patch.x + x), (uint16_t)(patch.y + y), 1, 1, patch.page};
        tileset->tiles[index + 1] = (((uint32_t)first.y << POSITION_BITS | first.x) + 1) |
                                    (is_opaque(image, (int)x, (int)y, cut->width, cut->height) ? TILE_OPAQUE : 0);
        if (index < image->occluders.count && image->occluders.at[index] > 0 &&
            !tecs_pages_write(atlas, first, PLANE_HEIGHT, &image->occluders.at[index]))
            return false;
    }
    return true;
}

const tecs_tileset *tecs_atlas_tileset(tecs_atlas *atlas, const TileChunk *chunk)
{
    struct tecs_cut cut = {chunk->tileset.id, chunk->tile_width, chunk->tile_height,
                           chunk->columns,    chunk->spacing,    chunk->margin};
    uint64_t hash = tecs_hash(&cut, sizeof cut);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&atlas->tilesets_by_cut, hash, &probe));)
        if (memcmp(&atlas->tilesets.at[found - 1].cut, &cut, sizeof cut) == 0)
            return &atlas->tilesets.at[found - 1];

    if (!ARRAY_PUSH(atlas->tilesets, (tecs_tileset){.cut = cut}))
        return NULL;
    tecs_tileset *tileset = &atlas->tilesets.at[atlas->tilesets.count - 1];
    tecs_resident *resident = &atlas->residents.at[cut.image];
    resident->cut_into_tiles = true;
    return cut_into_tiles(atlas, tileset, resident->patch) &&
                   tecs_index_add(&atlas->tilesets_by_cut, hash, atlas->tilesets.count)
               ? tileset
               : NULL;
}

static bool draw_letter(tecs_atlas *atlas, const tecs_glyph_bitmap *bitmap, tecs_letter *letter)
{
    *letter = (tecs_letter){.left = (int16_t)(bitmap->left - 1), .top = (int16_t)(bitmap->top - 1)};
    if (!bitmap->width || !bitmap->height)
        return true;
    uint8_t *texels = NULL;
    if (!tecs_pages_allot(atlas, bitmap->width + 2, bitmap->height + 2, &letter->patch) ||
        !(texels = scratch_texels(atlas, letter->patch)))
        return false;
    memset(texels, 0, atlas->scratch.size);
    for (ptrdiff_t y = 0; y < bitmap->height; y++)
        for (ptrdiff_t x = 0; x < bitmap->width; x++)
            memset(texels + ((y + 1) * letter->patch.width + x + 1) * 4, bitmap->coverage[y * bitmap->pitch + x], 4);
    atlas->letter_texels += atlas->scratch.size / 4;
    return tecs_pages_write(atlas, letter->patch, PLANE_COLOR, texels);
}

const tecs_letter *tecs_atlas_letter(tecs_atlas *atlas, tecs_font font, uint32_t glyph, int pixel_size, int quarters)
{
    uint64_t key = (uint64_t)font.id << 40 | (uint64_t)glyph << 16 | (uint64_t)pixel_size << 2 | (uint64_t)quarters;
    uint32_t found = tecs_index_find(&atlas->letters_by_glyph, key);
    if (found)
        return &atlas->letters.at[found - 1];
    tecs_glyph_bitmap bitmap;
    tecs_letter letter;
    if (!tecs_glyph_render(font, glyph, pixel_size, (float)quarters / 4, &bitmap) ||
        !draw_letter(atlas, &bitmap, &letter) || !ARRAY_PUSH(atlas->letters, letter) ||
        !tecs_index_add(&atlas->letters_by_glyph, key, atlas->letters.count))
        return NULL;
    return &atlas->letters.at[atlas->letters.count - 1];
}

// New pixels go where the old ones were, if they fit. Returns whether all that was handed out still holds.
static bool update_images(tecs_atlas *atlas)
{
    bool holds = true;
    for (uint32_t id = 1; id < atlas->residents.count; id++) {
        tecs_resident *resident = &atlas->residents.at[id], old = *resident;
        if (!old.known)
            continue;
        const tecs_image_record *image = tecs_asset_at(&tecs_images, id);
        note_revisions(image, resident);
        if (resident->revision == old.revision)
            continue;
        if (resident->form_revision != old.form_revision || old.white || !upload(atlas, image, resident)) {
            atlas->wasted_texels += (size_t)old.patch.width * old.patch.height;
            resident->known = false;
        }
        holds &= resident->known && !old.cut_into_tiles && resident->features == old.features;
    }
    return holds;
}

static void forget_letters(tecs_atlas *atlas)
{
    atlas->wasted_texels += atlas->letter_texels;
    atlas->letter_texels = atlas->letter_texels_in_use = atlas->letters.count = 0;
    tecs_index_clear(&atlas->letters_by_glyph);
}

static void forget_tilesets(tecs_atlas *atlas)
{
    ARRAY_EACH (tileset, atlas->tilesets)
        tecs_free(tileset->tiles);
    atlas->tilesets.count = 0;
    tecs_index_clear(&atlas->tilesets_by_cut);
}

bool tecs_atlas_refresh(tecs_atlas *atlas)
{
    if (!atlas->letter_texels_in_use)
        atlas->letter_texels_in_use = atlas->letter_texels;
    bool images_hold = atlas->images_revision == tecs_images.revision || update_images(atlas);
    bool letters_hold = atlas->fonts_revision == tecs_fonts.revision &&
                        atlas->letter_texels < 2 * atlas->letter_texels_in_use + SPARE_TEXELS;
    atlas->images_revision = tecs_images.revision;
    atlas->fonts_revision = tecs_fonts.revision;
    if (images_hold && letters_hold && atlas->allotted_texels)
        return true;

    atlas->generation++;
    forget_tilesets(atlas);
    if (!letters_hold)
        forget_letters(atlas);
    if (atlas->allotted_texels && atlas->wasted_texels < atlas->allotted_texels / 2)
        return true;
    forget_letters(atlas);
    atlas->residents.count = atlas->allotted_texels = atlas->wasted_texels = 0;
    return tecs_pages_reset(atlas);
}

void tecs_atlas_free(tecs_atlas *atlas)
{
    forget_tilesets(atlas);
    ARRAY_EACH (page, atlas->pages)
        tecs_free(page->shelves.at);
    tecs_free(atlas->pages.at);
    tecs_free(atlas->residents.at);
    tecs_free(atlas->tilesets.at);
    tecs_free(atlas->letters.at);
    tecs_index_free(&atlas->tilesets_by_cut);
    tecs_index_free(&atlas->letters_by_glyph);
    tecs_buffer_free(&atlas->scratch);
}
