// The atlas packs the images and glyphs in use into as few textures as possible, so that drawing them in any order
// breaks no batch. A page grows as it fills, and what lies in it never moves.
#pragma once

#include "assets/image.h"
#include "assets/text/face.h"
#include "base/array.h"
#include "base/index.h"
#include "render/scene/padded_sprites.h"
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

// A row of rectangles of about one height.
typedef struct tecs_shelf {
    int top, height, used_width;
} tecs_shelf;

typedef struct tecs_atlas_page {
    int width, height, used_height;
    ARRAY(tecs_shelf) shelves;
    tecs_gpu_texture planes[PAGE_PLANES];
    bool has_plane[PAGE_PLANES];
} tecs_atlas_page;

typedef struct tecs_atlas_image {
    tecs_atlas_rect rect;
    bool known; // the rest is filled in
    bool white; // the image has no pixels, and is drawn as WHITE_TEXEL
    bool cut_into_tiles;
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
    uint32_t *tiles; // by tile id: its position in the page plus one, with TILE_OPAQUE; 0 if outside the image
    uint32_t count;
} tecs_tileset;

typedef struct tecs_atlas_glyph {
    tecs_atlas_rect rect; // includes a transparent border; empty for a blank
    int16_t left, top;
    bool colored;
} tecs_atlas_glyph;

typedef struct tecs_atlas {
    tecs_device *device;
    tecs_world *world; // an image that was evicted is read again from this world's files
    ARRAY(tecs_atlas_page) pages;
    ARRAY(tecs_atlas_image) images; // by the id of the handle
    ARRAY(tecs_tileset) tilesets;
    ARRAY(tecs_atlas_glyph) glyphs;
    tecs_index tilesets_by_cut, glyphs_by_key;
    tecs_gpu_texture spare;                // takes the place of a plane as it grows
    tecs_gpu_texture neutral[PAGE_PLANES]; // are bound for the planes that a page lacks
    tecs_gpu_texture shape_masks;          // see shape_masks.h
    tecs_padded_sprites padded;
    tecs_buffer scratch;
    uint32_t images_revision, fonts_revision;
    uint32_t generation;                    // rises when rectangles or features given out earlier become invalid
    size_t allocated_texels, wasted_texels; // once half is wasted, all pages are cleared
    size_t glyph_texels;
    size_t glyph_texels_in_use; // as many as the first frame with these glyphs needed
    size_t uploaded_bytes;
} tecs_atlas;

static const float NEUTRAL_TEXELS[PAGE_PLANES][4] = {
    [PLANE_NORMAL] = {128 / 255.0F, 128 / 255.0F, 1, 1}, [PLANE_ORM] = {1, 128 / 255.0F, 0, 1}};
static const tecs_atlas_rect WHITE_TEXEL = {1, 1, 1, 1, 0};

// Applies changes to images and fonts. It comes before any other use of the atlas in a frame.
bool tecs_atlas_refresh(tecs_atlas *atlas);
void tecs_atlas_free(tecs_atlas *atlas);
void tecs_atlas_bind(const tecs_atlas *atlas, int page, bool smooth);

// These add what is not there yet. They return NULL after tecs_fail, or a pointer that is valid until the next call.
const tecs_atlas_image *tecs_atlas_add_image(tecs_atlas *atlas, tecs_image handle);
const tecs_tileset *tecs_atlas_find_tileset(tecs_atlas *atlas, const TileChunk *chunk);
const tecs_atlas_glyph *tecs_atlas_find_glyph(tecs_atlas *atlas, const tecs_face *face, const tecs_glyph_key *key);

// In atlas_pages.c. A texel is four bytes of RGBA, or one float in PLANE_HEIGHT.
bool tecs_pages_reset(tecs_atlas *atlas);
bool tecs_pages_allocate(tecs_atlas *atlas, int width, int height, tecs_atlas_rect *rect);
bool tecs_pages_write(tecs_atlas *atlas, tecs_atlas_rect rect, int plane, const void *texels);

// Does what tecs_atlas_add_image does, without a call if the image is there already.
static inline const tecs_atlas_image *tecs_atlas_find_image(tecs_atlas *atlas, tecs_image handle)
{
    bool known = handle.id < atlas->images.count && atlas->images.at[handle.id].known;
    return known ? &atlas->images.at[handle.id] : tecs_atlas_add_image(atlas, handle);
}
