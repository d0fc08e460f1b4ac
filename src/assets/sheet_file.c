// Sheets that come from files.
#include "assets/aseprite_document.h"
#include "assets/image.h"
#include "base/geometry.h"
#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_FILE_MB = 64,                        // megabytes
    MAX_UNTRIMMED_PIXELS = 60 * 1000 * 1000, // pixels
};

typedef struct sheet_loader {
    const char *path;
    tecs_aseprite file;
    bool is_document; // an .aseprite file, which is its own image
    bool trimmed;     // or rotated
    tecs_sheet_content content;
    tecs_asset_uses images;
} sheet_loader;

static bool parse(sheet_loader *r, const tecs_buffer *file)
{
    r->is_document = tecs_has_aseprite_extension(r->path);
    return (r->is_document ? tecs_ase_describe : tecs_aseprite_parse)(&r->file, r->path, file);
}

// Aseprite may have written the path that the image had on the artist's machine; then it is looked for beside the JSON.
static bool read_image(sheet_loader *r, tecs_world *world)
{
    const tecs_root *root = tecs_asset_root(world);
    tecs_path path;
    if (!tecs_path_beside(&path, r->path, r->file.image) ||
        (!tecs_root_has(root, path.text) && !tecs_path_beside(&path, r->path, tecs_path_name(r->file.image))))
        return tecs_wrap_error("%s", r->path);
    if (!tecs_root_require(root, path.text))
        return tecs_wrap_error("%s: its image", r->path);
    tecs_image_record *image = tecs_asset_find(&tecs_images, path.text);
    if (!image || !image->uploaded)
        image = tecs_image_load_file(world, path.text);
    if (!image || !tecs_asset_use(&r->images, &image->asset))
        return !r->is_document && tecs_wrap_error("%s", r->path);
    r->content.image.id = image->asset.id;
    return true;
}

static bool lies_inside(const tecs_aseprite_frame *cel, int width, int height)
{
    return cel->x + (cel->rotated ? cel->height : cel->width) <= width &&
           cel->y + (cel->rotated ? cel->width : cel->height) <= height;
}

// Aseprite's inner padding is a transparent border, which it counts in the frame's size but not in its source's.
static void remove_padding(tecs_aseprite_frame *cel)
{
    int extra = cel->width - cel->unpadded_width;
    if (cel->unpadded_width < 1 || cel->unpadded_height < 1 || extra < 2 || extra % 2 ||
        extra != cel->height - cel->unpadded_height)
        return;
    cel->x += extra / 2;
    cel->y += extra / 2;
    cel->width -= extra;
    cel->height -= extra;
}

static bool add_frame(sheet_loader *r, tecs_aseprite_frame *cel, const tecs_image_info *image)
{
    uint32_t index = r->content.frames.count;
    if (cel->x < 0 || cel->y < 0 || cel->left < 0 || cel->top < 0 || cel->width < 1 || cel->height < 1)
        return tecs_fail("%s: frame %u needs whole numbers for x, y, w and h, and a size above 0", r->path, index);
    if (!lies_inside(cel, image->width, image->height))
        return tecs_fail("%s: frame %u does not lie inside %s, which is %dx%d", r->path, index, image->name,
                         image->width, image->height);
    if (cel->milliseconds < 1)
        return tecs_fail("%s: frame %u needs a duration of 1 millisecond or more", r->path, index);

    remove_padding(cel);
    cel->whole_width = larger_int(cel->whole_width, cel->left + cel->width);
    cel->whole_height = larger_int(cel->whole_height, cel->top + cel->height);
    r->trimmed |= cel->rotated || cel->whole_width != cel->width || cel->whole_height != cel->height;
    if (!ARRAY_PUSH(r->content.labels, cel->label))
        return tecs_wrap_error("%s", r->path);
    return tecs_sheet_add_frame(&r->content, r->path, (tecs_frame){cel->x, cel->y, cel->width, cel->height, 0, 0},
                                cel->milliseconds / 1000.0);
}

static bool add_frames_and_tags(sheet_loader *r)
{
    r->content.slices = r->file.slices;
    r->content.memory = r->file.texts; // which has the names of frames and slices
    r->file.slices = (tecs_slices){0};
    r->file.texts = (tecs_arena){0};

    tecs_image_info image = tecs_image_describe(r->content.image);
    ARRAY_EACH (cel, r->file.cels)
        if (!add_frame(r, cel, &image))
            return false;
    if (!tecs_sheet_add_clips(&r->content, r->path, NULL, 0))
        return false;
    ARRAY_EACH (tag, r->file.tags)
        if (!tecs_sheet_add_clip(&r->content, r->path, &tag->range, tag->repeats))
            return false;
    return true;
}

// ---- Giving packed frames their margins and their way up again, so that pivots, flips and sorting work ----

// Puts the whole frames in rows, and gives the size of the image that holds them.
static bool lay_out(sheet_loader *r, int *width, int *height)
{
    double area = 0;
    int widest = 0;
    ARRAY_EACH (cel, r->file.cels) {
        area += (double)cel->whole_width * cel->whole_height;
        widest = larger_int(widest, cel->whole_width);
    }
    int row_width = larger_int((int)fmin(sqrt(area), LARGEST_IMAGE), widest), x = 0, y = 0;
    *width = *height = 1;
    for (uint32_t i = 0; i < r->file.cels.count; i++) {
        const tecs_aseprite_frame *cel = &r->file.cels.at[i];
        tecs_frame *frame = &r->content.frames.at[i];
        if (x + cel->whole_width > row_width) {
            x = 0;
            y = *height;
        }
        *frame = (tecs_frame){x, y, cel->whole_width, cel->whole_height, frame->start, frame->end};
        x += frame->width;
        *width = larger_int(*width, x);
        *height = larger_int(*height, y + frame->height);
        if (larger_int(*width, *height) > LARGEST_IMAGE || *width * *height > MAX_UNTRIMMED_PIXELS)
            return tecs_fail("%s: untrimmed, the frames do not fit into %d pixels, %d a side", r->path,
                             MAX_UNTRIMMED_PIXELS, LARGEST_IMAGE);
    }
    return true;
}

static void copy_cels(const sheet_loader *r, const tecs_image_record *from, tecs_bitmap *to)
{
    for (uint32_t i = 0; i < r->file.cels.count; i++) {
        const tecs_aseprite_frame *cel = &r->file.cels.at[i];
        const tecs_frame *frame = &r->content.frames.at[i];
        const uint8_t *packed = from->pixels + ((size_t)cel->y * from->width + cel->x) * 4;
        for (size_t row = 0; row < (size_t)cel->height; row++) {
            uint8_t *line = to->pixels + ((frame->y + cel->top + row) * to->width + frame->x + cel->left) * 4;
            if (!cel->rotated)
                memcpy(line, packed + row * from->width * 4, (size_t)cel->width * 4);
            for (size_t x = 0; cel->rotated && x < (size_t)cel->width; x++)
                memcpy(line + x * 4, packed + (x * from->width + cel->height - 1 - row) * 4, 4);
        }
    }
}

// All that can fail comes before the first image changes, since the sheet as it was may be showing them.
static bool untrim(sheet_loader *r)
{
    const tecs_image_record *packed = tecs_asset_at(&tecs_images, r->content.image.id);
    tecs_bitmap bitmaps[PLANE_COUNT] = {0};
    tecs_image_record *planes[PLANE_COUNT] = {0};
    uint32_t ids[PLANE_COUNT] = {0};
    int width, height;
    bool ok = lay_out(r, &width, &height);
    for (tecs_plane plane = 0; ok && plane < PLANE_COUNT; plane++) {
        if (!tecs_image_plane(packed, plane))
            continue;
        char name[sizeof(tecs_path) + 16];
        snprintf(name, sizeof name, "%s#%d", r->path, plane);
        planes[plane] = tecs_asset_reserve(&tecs_images, name);
        bitmaps[plane] = (tecs_bitmap){tecs_calloc((size_t)width * height, 4), width, height};
        ok = (planes[plane] && bitmaps[plane].pixels && tecs_asset_use(&r->images, &planes[plane]->asset)) ||
             tecs_out_of_memory(r->path);
        if (!ok)
            break;
        copy_cels(r, tecs_image_plane(packed, plane), &bitmaps[plane]);
        if (plane == PLANE_COLOR)
            r->content.image.id = planes[plane]->asset.id;
        else
            ids[plane] = planes[plane]->asset.id;
    }
    ok = ok && planes[PLANE_COLOR] && tecs_image_put_maps(planes[PLANE_COLOR], ids);
    for (tecs_plane plane = 0; plane < PLANE_COUNT; plane++) {
        if (ok && planes[plane]) {
            tecs_image_set_pixels(planes[plane], bitmaps[plane]);
            tecs_image_put_sampling(planes[plane], packed->filter, TECS_CLAMP);
        } else {
            tecs_free(bitmaps[plane].pixels);
        }
    }
    return ok;
}

// An untrimmed image is named after its sheet and its plane, as in "hero.json#0".
bool tecs_sheet_of_untrimmed(tecs_world *world, const char *image_name)
{
    const char *mark = strrchr(image_name, '#');
    if (!mark || mark[1] < '0' || mark[1] >= '0' + PLANE_COUNT || mark[2])
        return false;
    tecs_path path;
    snprintf(path.text, sizeof path.text, "%.*s", (int)(mark - image_name), image_name);
    return tecs_asset_load(world, &tecs_sheets, path.text);
}

// ---- Loading and reloading ----

// An export saves the image and the JSON one after the other, so the image on disk may be newer than the one in memory.
static bool reread_image_if_too_small(const sheet_loader *r, tecs_world *world)
{
    tecs_image_record *image = tecs_asset_at(&tecs_images, r->content.image.id);
    ARRAY_EACH (cel, r->file.cels)
        if (!image->uploaded && !lies_inside(cel, image->width, image->height))
            return tecs_assets_reload(world, &tecs_images, image->asset.name) >= 0;
    return true;
}

bool tecs_sheet_read(tecs_world *world, void *record, const char *path)
{
    tecs_sheet_record *sheet = record;
    sheet_loader r = {.path = path};
    tecs_buffer file = {0};
    bool read = tecs_root_read_within(tecs_asset_root(world), path, MAX_FILE_MB, &file) && parse(&r, &file) &&
                read_image(&r, world) && (!sheet->content.frames.count || reread_image_if_too_small(&r, world)) &&
                add_frames_and_tags(&r);
    tecs_image source = r.content.image;
    read = read && (!r.trimmed || untrim(&r));
    if (read) {
        tecs_grid_free(sheet);
        tecs_sheet_store(sheet, &r.content);
        tecs_asset_set_uses(&sheet->asset, &r.images);
        sheet->source = source;
    }
    tecs_asset_drop(&r.images);
    tecs_sheet_free(&r.content);
    tecs_aseprite_free(&r.file);
    tecs_buffer_free(&file);
    return read;
}

tecs_sheet tecs_sheet_load(tecs_world *world, const char *path)
{
    return (tecs_sheet){tecs_asset_hold(world, tecs_asset_load(world, &tecs_sheets, path))};
}

bool tecs_sheet_depends_on(const tecs_sheet_record *sheet, const tecs_world *world, const char *path)
{
    const tecs_image_record *source = tecs_asset_at(&tecs_images, sheet->source.id);
    for (tecs_plane plane = 0; plane < PLANE_COUNT; plane++) {
        const tecs_image_record *image = tecs_image_plane(source, plane);
        if (image && tecs_asset_came_from(&image->asset, world, path))
            return true;
    }
    return false;
}
