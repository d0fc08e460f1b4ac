// The images and glyphs that are in use, packed into as few textures as possible so that order does not break batches.
// A page grows as it fills, and what lies in it never moves.
#pragma once

#include "assets/image.h"
#include "base/array.h"
#include "base/index.h"
#include "render/shader_bindings.h"

#include <tecs/gfx.h>

enum {
    PLANE_HEIGHT = PLANE_COUNT, // holds the occluder height of each tile, in the tile's first texel
    PAGE_PLANES,
    POSITION_BITS = 14, // of x and of y in a page
};

_Static_assert(LARGEST_IMAGE <= 1 << POSITION_BITS, "a cell holds any position in a page");

typedef struct tecs_atlas_rect {
    uint16_t x, y, width, height, page;
} tecs_atlas_rect;

typedef struct tecs_shelf {
    int top, height, used;
} tecs_shelf;

typedef struct tecs_atlas_page {
    int width, height, used_height;
    ARRAY(tecs_shelf) shelves;
    tecs_gpu_texture planes[PAGE_PLANES];
    bool has_plane[PAGE_PLANES];
} tecs_atlas_page;

typedef struct tecs_atlas_image {
    tecs_atlas_rect rect;
    bool known, white, cut_into_tiles;
    uint32_t features;
    uint32_t revision, form_revision; // the latest among the image and its maps
} tecs_atlas_image;

#define TILE_OPAQUE 0x80000000U

// An image, cut into tiles.
typedef struct tecs_tileset {
    struct tecs_cut {
        uint32_t image;
        int32_t width, height, columns, spacing, margin;
    } cut;
    uint32_t *tiles; // by id: 0 if outside the image, or else its position in the page plus one, and TILE_OPAQUE
    uint32_t count;
} tecs_tileset;

typedef struct tecs_atlas_glyph {
    tecs_atlas_rect rect; // with a clear border; of no size for a blank
    int16_t left, top;
} tecs_atlas_glyph;

typedef struct tecs_atlas {
    tecs_device *device;
    tecs_world *world; // whose files evicted images are read from again
    ARRAY(tecs_atlas_page) pages;
    ARRAY(tecs_atlas_image) images; // by image
    ARRAY(tecs_tileset) tilesets;
    ARRAY(tecs_atlas_glyph) glyphs;
    tecs_index tilesets_by_cut, glyphs_by_key;
    tecs_gpu_texture spare, neutral[PAGE_PLANES];
    tecs_buffer scratch;
    uint32_t images_revision, fonts_revision;
    uint32_t generation;                    // rises when what the atlas has handed out no longer holds
    size_t allocated_texels, wasted_texels; // once half is wasted, the pages start afresh
    size_t glyph_texels, glyph_texels_in_use;
    size_t uploaded_bytes;
} tecs_atlas;

static const float NEUTRAL_TEXELS[PAGE_PLANES][4] = {
    [PLANE_NORMAL] = {128 / 255.0F, 128 / 255.0F, 1, 1}, [PLANE_ORM] = {1, 128 / 255.0F, 0, 1}};
static const tecs_atlas_rect WHITE_TEXEL = {1, 1, 1, 1, 0};

bool tecs_atlas_refresh(tecs_atlas *atlas); // takes in changes to images and fonts; call it before the rest
void tecs_atlas_free(tecs_atlas *atlas);
void tecs_atlas_bind(const tecs_atlas *atlas, int page, bool smooth);

// The pointers are good until the next call. NULL follows tecs_fail.
const tecs_atlas_image *tecs_atlas_add_image(tecs_atlas *atlas, tecs_image handle);
const tecs_tileset *tecs_atlas_find_tileset(tecs_atlas *atlas, const TileChunk *chunk);
const tecs_atlas_glyph *tecs_atlas_find_glyph(tecs_atlas *atlas, tecs_font font, uint32_t glyph, int pixel_size,
                                              int quarters);

// In page.c.
bool tecs_pages_reset(tecs_atlas *atlas);
bool tecs_pages_allocate(tecs_atlas *atlas, int width, int height, tecs_atlas_rect *rect);
bool tecs_pages_write(tecs_atlas *atlas, tecs_atlas_rect rect, int plane,
                      const void *texels); // RGBA, or a float height

// As tecs_atlas_add_image, and quick for an image that is there already.
static inline const tecs_atlas_image *tecs_atlas_find_image(tecs_atlas *atlas, tecs_image handle)
{
    bool known = handle.id < atlas->images.count && atlas->images.at[handle.id].known;
    return known ? &atlas->images.at[handle.id] : tecs_atlas_add_image(atlas, handle);
}
