// The atlas's textures, and finding room in them by shelf packing.
#include "base/assert.h"
#include "base/geometry.h"
#include "render/scene/atlas.h"

#include <string.h>

enum {
    FIRST_SIDE = 256,
    SHARED_SIDE = 8192, // a page grows beyond this only for one image that needs it
};

static bool make_neutral(tecs_atlas *atlas, tecs_gpu_texture *texture, int plane, int width, int height)
{
    if (!tecs_gpu_texture_fit(atlas->device, texture, plane == PLANE_HEIGHT ? GPU_R16F : GPU_RGBA8, width, height))
        return false;
    tecs_gpu_begin_pass(atlas->device, &(tecs_gpu_pass){.colors = {texture}});
    tecs_gpu_clear(0, NEUTRAL_TEXELS[plane]);
    return true;
}

static bool resize(tecs_atlas *atlas, tecs_atlas_page *page, int width, int height)
{
    for (int plane = 0; plane < PAGE_PLANES; plane++) {
        if (!page->has_plane[plane])
            continue;
        tecs_gpu_texture old = page->planes[plane];
        if (!make_neutral(atlas, &atlas->spare, plane, width, height))
            return false;
        tecs_gpu_begin_pass(atlas->device, &(tecs_gpu_pass){.colors = {&old}});
        tecs_gpu_copy(atlas->device, 0, (tecs_rect){0, 0, old.width, page->used_height}, &atlas->spare);
        page->planes[plane] = atlas->spare;
        atlas->spare = old;
        if (!tecs_gpu_texture_fit(atlas->device, &atlas->spare, GPU_RGBA8, 1, 1))
            return false;
    }
    page->width = width;
    page->height = height;
    return true;
}

// Returns the shelf that would take the rectangle if the page were `side_x` by `side_y`. One past the last shelf means
// a new one, and -1 that there is no room.
static int shelf_for(const tecs_atlas_page *page, int width, int height, int side_x, int side_y)
{
    for (uint32_t i = 0; i < page->shelves.count; i++) {
        const tecs_shelf *shelf = &page->shelves.at[i];
        if (height <= shelf->height && shelf->height <= 2 * height + 4 && shelf->used_width + width <= side_x)
            return (int)i;
    }
    return width <= side_x && page->used_height + height <= side_y ? (int)page->shelves.count : -1;
}

static bool allocate_in(tecs_atlas *atlas, tecs_atlas_page *page, int limit, tecs_atlas_rect *rect)
{
    int side_x = larger_int(page->width, FIRST_SIDE), side_y = larger_int(page->height, FIRST_SIDE), found;
    while ((found = shelf_for(page, rect->width, rect->height, side_x, side_y)) < 0) {
        bool widen = rect->width > side_x || (side_x < side_y && page->shelves.count) || side_y >= limit;
        int *side = widen && side_x < limit ? &side_x : &side_y;
        *side = smaller_int(*side * 2, limit);
    }
    if ((side_x != page->width || side_y != page->height) && !resize(atlas, page, side_x, side_y))
        return false;
    if (found == (int)page->shelves.count) {
        if (!ARRAY_PUSH(page->shelves, (tecs_shelf){page->used_height, rect->height, 0}))
            return false;
        page->used_height += rect->height;
    }
    tecs_shelf *shelf = &page->shelves.at[found];
    rect->x = (uint16_t)shelf->used_width;
    rect->y = (uint16_t)shelf->top;
    shelf->used_width += rect->width;
    ASSERT(shelf->used_width <= page->width && rect->height <= shelf->height && page->used_height <= page->height);
    atlas->allocated_texels += (size_t)rect->width * rect->height;
    return true;
}

bool tecs_pages_allocate(tecs_atlas *atlas, int width, int height, tecs_atlas_rect *rect)
{
    int largest = smaller_int(atlas->device->largest_texture, LARGEST_IMAGE);
    if (width > largest || height > largest)
        return tecs_fail("is %dx%d, and the largest image that can be drawn is %dx%d", width, height, largest, largest);
    *rect = (tecs_atlas_rect){.width = (uint16_t)width, .height = (uint16_t)height};
    for (;; rect->page++) {
        if (rect->page == atlas->pages.count && !ARRAY_PUSH(atlas->pages, (tecs_atlas_page){0}))
            return false;
        tecs_atlas_page *page = &atlas->pages.at[rect->page];
        int limit = page->shelves.count ? smaller_int(SHARED_SIDE, largest) : largest;
        if (shelf_for(page, width, height, limit, limit) >= 0)
            return allocate_in(atlas, page, limit, rect);
    }
}

bool tecs_pages_write(tecs_atlas *atlas, tecs_atlas_rect rect, int plane, const void *texels)
{
    tecs_atlas_page *page = &atlas->pages.at[rect.page];
    ASSERT(rect.x + rect.width <= page->width && rect.y + rect.height <= page->height);
    if (!page->has_plane[plane] && !make_neutral(atlas, &page->planes[plane], plane, page->width, page->height))
        return false;
    page->has_plane[plane] = true;
    tecs_gpu_texture_write(&page->planes[plane], (tecs_rect){rect.x, rect.y, rect.width, rect.height}, texels);
    atlas->uploaded_bytes += (size_t)rect.width * rect.height * 4;
    return true;
}

bool tecs_pages_reset(tecs_atlas *atlas)
{
    ARRAY_EACH (page, atlas->pages) {
        for (int plane = 0; plane < PAGE_PLANES; plane++) {
            if (page->has_plane[plane] && !tecs_gpu_texture_fit(atlas->device, &page->planes[plane], GPU_RGBA8, 1, 1))
                return false;
            page->has_plane[plane] = false;
        }
        page->width = page->height = page->used_height = 0;
        page->shelves.count = 0;
    }
    for (int plane = 0; plane < PAGE_PLANES; plane++)
        if (!make_neutral(atlas, &atlas->neutral[plane], plane, 1, 1))
            return false;

    uint8_t white[3 * 3 * 4]; // with WHITE_TEXEL in its middle
    tecs_atlas_rect rect;
    memset(white, UINT8_MAX, sizeof white);
    return tecs_pages_allocate(atlas, 3, 3, &rect) && tecs_pages_write(atlas, rect, PLANE_COLOR, white);
}

void tecs_atlas_bind(const tecs_atlas *atlas, int page, bool smooth)
{
    const tecs_atlas_page *bound = &atlas->pages.at[page];
    for (int plane = 0; plane < PAGE_PLANES; plane++)
        tecs_gpu_texture_bind(atlas->device, SAMPLER_COLOR + plane,
                              &(bound->has_plane[plane] ? bound->planes : atlas->neutral)[plane], smooth);
}
