// Putting images, tilesets and glyphs into the atlas, and keeping them current as assets are reloaded.
#include "render/scene/atlas.h"

#include "base/buffer.h"
#include "base/geometry.h"
#include "base/hash.h"
#include "base/memory.h"
#include "render/shader_features.h"

#include <string.h>

enum {
    SPARE_GLYPH_TEXELS = 1 << 22, // zooming leaves unused glyphs behind; beyond this margin, all are dropped
    STRIP_TEXELS = 1 << 17,
};

static uint8_t *scratch_texels(tecs_atlas *atlas, tecs_atlas_rect rect)
{
    atlas->scratch.size = 0;
    return tecs_buffer_extend(&atlas->scratch, (size_t)rect.width * rect.height * 4);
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

// In strips, which stay in the processor's cache and spare a large image a second copy.
static bool write_premultiplied(tecs_atlas *atlas, tecs_atlas_rect rect, tecs_plane plane, const uint8_t *pixels)
{
    int rows = STRIP_TEXELS / rect.width;
    for (int top = 0; top < rect.height; top += rows) {
        tecs_atlas_rect strip = rect;
        strip.y = (uint16_t)(rect.y + top);
        strip.height = (uint16_t)smaller_int(rows, rect.height - top);
        uint8_t *texels = scratch_texels(atlas, strip);
        if (!texels)
            return false;
        size_t size = atlas->scratch.size;
        memcpy(texels, pixels + (size_t)top * rect.width * 4, size);
        for (size_t i = 0; i < size; i += 4)
            premultiply(texels + i);
        if (!tecs_pages_write(atlas, strip, plane, texels))
            return false;
    }
    return true;
}

static void read_revisions(const tecs_image_record *image, tecs_atlas_image *entry)
{
    entry->revision = entry->form_revision = 0;
    for (tecs_plane plane = 0; image && plane < PLANE_COUNT; plane++) {
        const tecs_image_record *map = plane == PLANE_COLOR ? image : tecs_asset_at(&tecs_images, image->maps[plane]);
        if (map && map->asset.revision > entry->revision)
            entry->revision = map->asset.revision;
        if (map && map->form_revision > entry->form_revision)
            entry->form_revision = map->form_revision;
    }
}

static bool upload(tecs_atlas *atlas, const tecs_image_record *image, tecs_atlas_image *entry)
{
    static const uint32_t features[PLANE_COUNT] = {0, FEATURE_NORMALS, FEATURE_EMISSION, FEATURE_ORM};
    entry->features = (is_opaque(image, 0, 0, image->width, image->height) ? 0 : FEATURE_TRANSLUCENT) |
                      (image->filter == TECS_LINEAR ? FEATURE_SMOOTH : 0);
    for (tecs_plane plane = 0; plane < PLANE_COUNT; plane++) {
        const tecs_image_record *map = tecs_image_plane(image, plane);
        if (!map)
            continue;
        entry->features |= features[plane];
        bool has_alpha = plane == PLANE_COLOR ? entry->features & FEATURE_TRANSLUCENT : plane == PLANE_EMISSION;
        if (has_alpha ? !write_premultiplied(atlas, entry->rect, plane, map->pixels)
                      : !tecs_pages_write(atlas, entry->rect, plane, map->pixels))
            return false;
    }
    return true;
}

const tecs_atlas_image *tecs_atlas_add_image(tecs_atlas *atlas, tecs_image handle)
{
    tecs_image_record *image = tecs_asset_at(&tecs_images, handle.id);
    uint32_t id = image ? handle.id : 0;
    if (!ARRAY_COVER(atlas->images, id))
        return NULL;
    tecs_atlas_image *entry = &atlas->images.at[id];
    if (entry->known)
        return entry;
    if (image && !tecs_asset_revive(atlas->world, &image->asset))
        tecs_asset_report(atlas->world); // the image is then drawn white
    *entry = (tecs_atlas_image){.rect = WHITE_TEXEL, .known = true, .white = true};
    read_revisions(image, entry);
    if (!image || !image->pixels)
        return entry;

    tecs_atlas_image added = *entry;
    added.white = false;
    if (!tecs_pages_allocate(atlas, image->width, image->height, &added.rect) || !upload(atlas, image, &added)) {
        tecs_wrap_error("%s", image->asset.name);
        return NULL;
    }
    *entry = added;
    return entry;
}

static bool cut_into_tiles(tecs_atlas *atlas, tecs_tileset *tileset, tecs_atlas_rect rect)
{
    const struct tecs_cut *cut = &tileset->cut;
    const tecs_image_record *image = tecs_asset_at(&tecs_images, cut->image);
    int64_t step_x = (int64_t)cut->width + cut->spacing, step_y = (int64_t)cut->height + cut->spacing;
    int64_t rows = ((int64_t)image->height - cut->margin + cut->spacing) / step_y;
    tileset->count = rows > 0 ? (uint32_t)(rows * cut->columns + 1) : 1;
    if (!(tileset->tiles = tecs_calloc(tileset->count, sizeof *tileset->tiles)))
        return tecs_out_of_memory(image->asset.name);

    int64_t across = ((int64_t)image->width - cut->margin + cut->spacing) / step_x;
    across = across < cut->columns ? across : cut->columns;
    for (int64_t i = 0; rows > 0 && i < rows * across; i++) {
        int64_t index = i / across * cut->columns + i % across;
        int64_t x = cut->margin + i % across * step_x, y = cut->margin + i / across * step_y;
        tecs_atlas_rect first = {(uint16_t)(rect.x + x), (uint16_t)(rect.y + y), 1, 1, rect.page};
        tileset->tiles[index + 1] = (((uint32_t)first.y << POSITION_BITS | first.x) + 1) |
                                    (is_opaque(image, (int)x, (int)y, cut->width, cut->height) ? TILE_OPAQUE : 0);
        if (index < image->occluders.count && image->occluders.at[index] > 0 &&
            !tecs_pages_write(atlas, first, PLANE_HEIGHT, &image->occluders.at[index]))
            return false;
    }
    return true;
}

const tecs_tileset *tecs_atlas_find_tileset(tecs_atlas *atlas, const TileChunk *chunk)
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
    tecs_atlas_image *entry = &atlas->images.at[cut.image];
    entry->cut_into_tiles = true;
    return cut_into_tiles(atlas, tileset, entry->rect) &&
                   tecs_index_add(&atlas->tilesets_by_cut, hash, atlas->tilesets.count)
               ? tileset
               : NULL;
}

static bool bake_glyph(tecs_atlas *atlas, const tecs_glyph_image *image, tecs_atlas_glyph *baked)
{
    *baked = (tecs_atlas_glyph){.left = (int16_t)image->left, .top = (int16_t)image->top, .colored = image->colored};
    atlas->glyph_texels += (size_t)image->width * (size_t)image->height;
    return !image->pixels || (tecs_pages_allocate(atlas, image->width, image->height, &baked->rect) &&
                              tecs_pages_write(atlas, baked->rect, PLANE_COLOR, image->pixels));
}

const tecs_atlas_glyph *tecs_atlas_find_glyph(tecs_atlas *atlas, const tecs_face *face, const tecs_glyph_key *key)
{
    uint64_t packed = (uint64_t)face->font.id << 40 | (uint64_t)key->index << 24 | (uint64_t)key->pixel_size << 14 |
                      (uint64_t)key->outline << 3 | (uint64_t)key->silhouette << 2 | key->shift;
    uint32_t found = tecs_index_find(&atlas->glyphs_by_key, packed);
    if (found)
        return &atlas->glyphs.at[found - 1];
    tecs_glyph_image image;
    tecs_atlas_glyph baked;
    bool ok = tecs_glyph_render(face, key, &image) && bake_glyph(atlas, &image, &baked) &&
              ARRAY_PUSH(atlas->glyphs, baked) && tecs_index_add(&atlas->glyphs_by_key, packed, atlas->glyphs.count);
    tecs_free(image.pixels);
    return ok ? &atlas->glyphs.at[atlas->glyphs.count - 1] : NULL;
}

// Writes changed pixels over the old ones where the image's size and maps are the same. Returns whether the rectangles,
// features and tilesets given out earlier are all still valid.
static bool update_images(tecs_atlas *atlas)
{
    bool valid = true;
    for (uint32_t id = 1; id < atlas->images.count; id++) {
        tecs_atlas_image *entry = &atlas->images.at[id], old = *entry;
        if (!old.known)
            continue;
        const tecs_image_record *image = tecs_asset_at(&tecs_images, id);
        read_revisions(image, entry);
        if (entry->revision == old.revision)
            continue;
        tecs_padded_sprites_clear(&atlas->padded);
        if (entry->form_revision != old.form_revision || old.white || !upload(atlas, image, entry)) {
            atlas->wasted_texels += (size_t)old.rect.width * old.rect.height;
            entry->known = false;
        }
        valid &= entry->known && !old.cut_into_tiles && entry->features == old.features;
    }
    return valid;
}

static void drop_glyphs(tecs_atlas *atlas)
{
    atlas->wasted_texels += atlas->glyph_texels;
    atlas->glyph_texels = atlas->glyph_texels_in_use = atlas->glyphs.count = 0;
    tecs_index_clear(&atlas->glyphs_by_key);
}

static void drop_tilesets(tecs_atlas *atlas)
{
    ARRAY_EACH (tileset, atlas->tilesets)
        tecs_free(tileset->tiles);
    atlas->tilesets.count = 0;
    tecs_index_clear(&atlas->tilesets_by_cut);
}

static bool drop_outdated(tecs_atlas *atlas)
{
    if (!atlas->glyph_texels_in_use)
        atlas->glyph_texels_in_use = atlas->glyph_texels;
    bool images_valid = atlas->images_revision == tecs_images.revision || update_images(atlas);
    bool glyphs_valid = atlas->fonts_revision == tecs_fonts.revision &&
                        atlas->glyph_texels < 2 * atlas->glyph_texels_in_use + SPARE_GLYPH_TEXELS;
    atlas->images_revision = tecs_images.revision;
    atlas->fonts_revision = tecs_fonts.revision;
    if (images_valid && glyphs_valid && atlas->allocated_texels)
        return true;

    atlas->generation++;
    tecs_padded_sprites_clear(&atlas->padded);
    drop_tilesets(atlas);
    if (!glyphs_valid)
        drop_glyphs(atlas);
    if (atlas->allocated_texels && atlas->wasted_texels < atlas->allocated_texels / 2)
        return true;
    drop_glyphs(atlas);
    atlas->images.count = atlas->allocated_texels = atlas->wasted_texels = 0;
    return tecs_pages_reset(atlas);
}

// An image that does not fit fails again when it is drawn, and is reported then.
static void add_preloaded(tecs_atlas *atlas, uint32_t since)
{
    ARRAY_EACH (record, tecs_images.records) {
        const tecs_image_record *image = (const tecs_image_record *)*record;
        if (image->wanted_on_gpu > since && image->pixels)
            tecs_atlas_add_image(atlas, (tecs_image){image->asset.id});
    }
}

bool tecs_atlas_refresh(tecs_atlas *atlas)
{
    uint32_t seen = atlas->images_revision;
    if (!drop_outdated(atlas))
        return false;
    if (seen != tecs_images.revision && tecs_pixels_uploaded_ahead())
        add_preloaded(atlas, seen);
    return true;
}

void tecs_atlas_free(tecs_atlas *atlas)
{
    drop_tilesets(atlas);
    ARRAY_EACH (page, atlas->pages)
        tecs_free(page->shelves.at);
    tecs_free(atlas->pages.at);
    tecs_free(atlas->images.at);
    tecs_free(atlas->tilesets.at);
    tecs_free(atlas->glyphs.at);
    tecs_index_free(&atlas->tilesets_by_cut);
    tecs_index_free(&atlas->glyphs_by_key);
    tecs_padded_sprites_free(&atlas->padded);
    tecs_buffer_free(&atlas->scratch);
}
