// Draws the layers of each frame of an .aseprite file into one image.
#include "assets/aseprite_document.h"

#include "base/buffer.h"
#include "base/geometry.h"

#include <libdeflate.h>

enum {
    MAX_DRAWN_PIXELS = 500 * 1000 * 1000, // in all cels and groups, in each frame that shows them
    LEAST_COST = 256,                     // pixels that even the smallest cel or group counts as
    MAX_KEPT_BYTES = 64 << 20,            // of linked cels that stay inflated
};

// A cel or a group, at its place in the order of one frame.
typedef struct item {
    int group, order, z_index, layer;
    const tecs_ase_cel *cel; // NULL for a group
} item;

// Where pixels go, and how. It has the size of a frame.
typedef struct canvas {
    tecs_rgba *pixels;
    size_t stride;
    tecs_layer_blend blend;
    int opacity;
    bool is_background;
} canvas;

typedef struct flattener {
    const tecs_ase *document;
    const tecs_rgba *palette; // of the frame that is being drawn
    ARRAY(int) groups;        // that are shown, and are blended by themselves
    ARRAY(item) items;        // sorted by group, and then from back to front
    uint32_t *first_items;    // of each group, by its layer plus one
    struct libdeflate_decompressor *inflater;
    tecs_buffer inflated;
    const uint8_t **kept_images, **kept_tilesets; // inflated, or NULL
    size_t kept_bytes;
    tecs_arena kept;
    tecs_rgba *row;
} flattener;

// ---- Checking, before any memory or time is spent ----

static const tecs_ase_tileset *tileset_of(const tecs_ase *document, const tecs_ase_layer *layer)
{
    return layer->tileset_id < document->tilesets.count ? &document->tilesets.at[layer->tileset_id] : NULL;
}

static bool plan(flattener *f)
{
    const tecs_ase *document = f->document;
    double area = (double)document->width * document->height, cost = 0;
    for (int i = 0; document->blends_groups && i < (int)document->layers.count; i++) {
        if (!document->layers.at[i].is_group || !document->layers.at[i].shown)
            continue;
        int depth = 0;
        for (int group = i; group != NO_GROUP; group = document->layers.at[group].group)
            depth++;
        if (area * depth > MAX_DOCUMENT_PIXELS)
            return tecs_fail("groups %d deep need more than %d pixels", depth, MAX_DOCUMENT_PIXELS);
        if (!ARRAY_PUSH(f->groups, i))
            return false;
        cost += (area + LEAST_COST) * document->frames.count;
    }
    ARRAY_EACH (cel, document->cels) {
        const tecs_ase_layer *layer = &document->layers.at[cel->layer];
        const tecs_ase_image *image = &document->images.at[cel->image];
        const tecs_ase_tileset *tileset = layer->is_tilemap ? tileset_of(document, layer) : NULL;
        if (layer->is_tilemap && (!tileset || !tileset->width || !tileset->height))
            return tecs_fail("layer %d uses tileset %u, which does not exist", cel->layer, layer->tileset_id);
        if (tileset && tileset->is_external)
            return tecs_fail("the tileset of layer %d is in another file, and only those inside are read", cel->layer);
        double tile_area = tileset ? (double)tileset->width * tileset->height : 1;
        cost += tile_area * image->width * image->height + (double)image->data.left + LEAST_COST;
    }
    return cost <= MAX_DRAWN_PIXELS ||
           tecs_fail("its visible layers have more than %d pixels over all frames", MAX_DRAWN_PIXELS);
}

// ---- Inflating ----

static const uint8_t *inflate(flattener *f, tecs_span data, size_t size, bool keep)
{
    f->inflated.size = 0;
    if (!keep && !tecs_buffer_extend(&f->inflated, size))
        return NULL;
    uint8_t *bytes = keep ? tecs_arena_alloc(&f->kept, size, 1) : f->inflated.data;
    if (!bytes)
        return NULL;
    f->kept_bytes += keep ? size : 0;
    if (libdeflate_zlib_decompress(f->inflater, data.at, data.left, bytes, size, NULL) == LIBDEFLATE_SUCCESS)
        return bytes;
    tecs_fail("its compressed pixels are damaged");
    return NULL;
}

static const uint8_t *bytes_of_image(flattener *f, uint32_t index, size_t cell_size)
{
    const tecs_ase_image *image = &f->document->images.at[index];
    if (!image->compressed)
        return image->data.at;
    if (f->kept_images[index])
        return f->kept_images[index];
    size_t size = (size_t)image->width * image->height * cell_size;
    bool keep = image->linked && f->kept_bytes + size <= MAX_KEPT_BYTES;
    const uint8_t *bytes = inflate(f, image->data, size, keep);
    f->kept_images[index] = keep ? bytes : NULL;
    return bytes;
}

// ---- Drawing ----

static tecs_rgba color_of(const flattener *f, const canvas *to, const uint8_t *pixel)
{
    switch (f->document->pixel_size) {
    case 1:
        return *pixel == f->document->transparent_index && !to->is_background ? (tecs_rgba){0} : f->palette[*pixel];
    case 2:
        return (tecs_rgba){{pixel[0], pixel[0], pixel[0], pixel[1]}};
    default:
        return (tecs_rgba){{pixel[0], pixel[1], pixel[2], pixel[3]}};
    }
}

// Draws the part of `area` that lies in the frame. Its first pixel is at `pixels`, and the steps to the next one in
// each direction are in bytes, which lets a tile be flipped.
static void draw(const flattener *f, const canvas *to, tecs_rect area, const uint8_t *pixels, ptrdiff_t step_x,
                 ptrdiff_t step_y)
{
    int left = larger_int(area.x, 0), count = smaller_int(area.x + area.width, f->document->width) - left;
    int bottom = smaller_int(area.y + area.height, f->document->height);
    for (int y = larger_int(area.y, 0); count > 0 && y < bottom; y++) {
        const uint8_t *from = pixels + (y - area.y) * step_y + (left - area.x) * step_x;
        bool is_ready = f->document->pixel_size == sizeof(tecs_rgba) && step_x == sizeof(tecs_rgba);
        for (int i = 0; !is_ready && i < count; i++)
            f->row[i] = color_of(f, to, from + i * step_x);
        tecs_blend_row(to->pixels + y * to->stride + left, is_ready ? (const tecs_rgba *)from : f->row, count,
                       to->blend, to->opacity);
    }
}

static void draw_tile(const flattener *f, const canvas *to, tecs_rect area, const uint8_t *pixels,
                      const tecs_ase_image *map, uint32_t cell)
{
    ptrdiff_t step_x = f->document->pixel_size, step_y = step_x * area.width;
    if (cell & map->flip_diagonal) { // of a tile that is not square, only the square part is left
        int side = smaller_int(area.width, area.height);
        step_x = step_y;
        step_y = f->document->pixel_size;
        area.x += cell & map->flip_x ? area.width - side : 0;
        area.y += cell & map->flip_y ? area.height - side : 0;
        area.width = area.height = side;
    }
    if (cell & map->flip_x) {
        pixels += (area.width - 1) * step_x;
        step_x = -step_x;
    }
    if (cell & map->flip_y) {
        pixels += (area.height - 1) * step_y;
        step_y = -step_y;
    }
    draw(f, to, area, pixels, step_x, step_y);
}

static bool draw_tilemap(flattener *f, const canvas *to, const tecs_ase_cel *cel, const tecs_ase_layer *layer)
{
    const tecs_ase_image *map = &f->document->images.at[cel->image];
    const tecs_ase_tileset *tileset = tileset_of(f->document, layer);
    if (!tileset->count)
        return true;
    size_t tile_size = (size_t)tileset->width * tileset->height * f->document->pixel_size;
    const uint8_t **tiles = &f->kept_tilesets[layer->tileset_id];
    if (!*tiles && !(*tiles = inflate(f, tileset->data, tile_size * tileset->count, true)))
        return tecs_wrap_error("tileset %u", layer->tileset_id);
    const uint8_t *cells = bytes_of_image(f, cel->image, sizeof(uint32_t));
    for (int i = 0; cells && i < map->width * map->height; i++) {
        uint32_t cell;
        memcpy(&cell, cells + i * sizeof cell, sizeof cell);
        uint32_t tile = cell & map->tile_mask;
        tecs_rect area = {cel->x + i % map->width * tileset->width, cel->y + i / map->width * tileset->height,
                          tileset->width, tileset->height};
        if (tile < tileset->count && (tile || !tileset->first_is_empty))
            draw_tile(f, to, area, *tiles + tile * tile_size, map, cell);
    }
    return cells;
}

static bool draw_cel(flattener *f, const canvas *to, const tecs_ase_cel *cel, const tecs_ase_layer *layer)
{
    const tecs_ase_image *image = &f->document->images.at[cel->image];
    if (!image->width || !image->height)
        return true;
    if (layer->is_tilemap)
        return draw_tilemap(f, to, cel, layer);
    ptrdiff_t size = f->document->pixel_size;
    const uint8_t *pixels = bytes_of_image(f, cel->image, (size_t)size);
    if (pixels)
        draw(f, to, (tecs_rect){cel->x, cel->y, image->width, image->height}, pixels, size, size * image->width);
    return pixels;
}

// NOLINTBEGIN(misc-no-recursion): groups lie at most MAX_GROUP_DEPTH deep

static bool draw_layers(flattener *f, canvas to, int group);

static bool draw_group(flattener *f, const canvas *to, int group)
{
    size_t width = (size_t)f->document->width, height = (size_t)f->document->height;
    canvas own = {tecs_calloc(width * height, sizeof(tecs_rgba)), .stride = width};
    bool ok = own.pixels ? draw_layers(f, own, group) : tecs_out_of_memory(NULL);
    for (size_t y = 0; ok && y < height; y++)
        tecs_blend_row(to->pixels + y * to->stride, own.pixels + y * width, (int)width, to->blend, to->opacity);
    tecs_free(own.pixels);
    return ok;
}

static bool draw_layers(flattener *f, canvas to, int group)
{
    for (uint32_t i = f->first_items[group + 1]; i < f->items.count && f->items.at[i].group == group; i++) {
        const item *next = &f->items.at[i];
        const tecs_ase_layer *layer = &f->document->layers.at[next->layer];
        to.blend = layer->blend;
        to.opacity = next->cel ? tecs_scale_byte(layer->opacity, next->cel->opacity) : layer->opacity;
        to.is_background = layer->is_background;
        if (!(next->cel ? draw_cel(f, &to, next->cel, layer) : draw_group(f, &to, next->layer)))
            return tecs_wrap_error("layer %d", next->layer);
    }
    return true;
}

// NOLINTEND(misc-no-recursion)

// ---- Frames ----

static int compare_items(const void *first, const void *second)
{
    const item *a = first, *b = second;
    return a->group != b->group       ? a->group - b->group
           : a->order != b->order     ? a->order - b->order
           : a->z_index != b->z_index ? a->z_index - b->z_index
                                      : a->layer - b->layer;
}

// A z-index moves a cel past that many layers, but never behind the background.
static bool add_item(flattener *f, int index, const tecs_ase_cel *cel)
{
    const tecs_ase_layer *layer = &f->document->layers.at[index];
    int z_index = cel ? cel->z_index : 0, order = layer->is_background ? INT16_MIN - 1 : layer->position + z_index;
    return ARRAY_PUSH(f->items, (item){layer->group, order, z_index, index, cel});
}

static bool draw_frame(flattener *f, const tecs_ase_frame *frame, canvas to)
{
    const tecs_ase *document = f->document;
    f->palette = document->palettes.at[frame->palette].colors;
    f->items.count = 0;
    for (uint32_t i = frame->first_cel; i < frame->end_cel; i++)
        if (!add_item(f, document->cels.at[i].layer, &document->cels.at[i]))
            return false;
    if (!f->items.count)
        return true;
    ARRAY_EACH (group, f->groups)
        if (!add_item(f, *group, NULL))
            return false;
    qsort(f->items.at, f->items.count, sizeof(item), compare_items);
    for (uint32_t i = f->items.count; i--;)
        f->first_items[f->items.at[i].group + 1] = i;
    return draw_layers(f, to, NO_GROUP);
}

static bool draw_frames(flattener *f, tecs_bitmap *bitmap)
{
    const tecs_ase *document = f->document;
    size_t width = (size_t)document->columns * document->width, height = (size_t)document->rows * document->height;
    *bitmap = (tecs_bitmap){tecs_calloc(width * height, sizeof(tecs_rgba)), (int)width, (int)height};
    f->inflater = libdeflate_alloc_decompressor();
    f->first_items = tecs_calloc(document->layers.count + 1, sizeof *f->first_items);
    f->kept_images = tecs_calloc(document->images.count + 1, sizeof *f->kept_images);
    f->kept_tilesets = tecs_calloc(document->tilesets.count + 1, sizeof *f->kept_tilesets);
    f->row = tecs_calloc((size_t)document->width, sizeof *f->row);
    if (!bitmap->pixels || !f->inflater || !f->first_items || !f->kept_images || !f->kept_tilesets || !f->row)
        return tecs_out_of_memory(NULL);
    for (size_t i = 0; i < document->frames.count; i++) {
        size_t x = i % document->columns * document->width, y = i / document->columns * document->height;
        if (!draw_frame(f, &document->frames.at[i],
                        (canvas){(tecs_rgba *)bitmap->pixels + y * width + x, .stride = width}))
            return tecs_wrap_error("frame %zu", i);
    }
    return true;
}

tecs_bitmap tecs_ase_flatten(const char *path, const void *file, size_t size)
{
    tecs_ase document = {0};
    flattener f = {.document = &document};
    tecs_bitmap bitmap = {0};
    if (!tecs_ase_parse(&document, file, size) || !plan(&f) || !draw_frames(&f, &bitmap)) {
        tecs_wrap_error("%s", path);
        tecs_free(bitmap.pixels);
        bitmap = (tecs_bitmap){0};
    }
    libdeflate_free_decompressor(f.inflater);
    tecs_free(f.groups.at);
    tecs_free(f.items.at);
    tecs_free(f.first_items);
    tecs_free(f.kept_images);
    tecs_free(f.kept_tilesets);
    tecs_free(f.row);
    tecs_buffer_free(&f.inflated);
    tecs_arena_free(&f.kept);
    tecs_ase_free(&document);
    return bitmap;
}
