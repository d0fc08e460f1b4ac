// Sheets that come from Aseprite's files.
#include "gfx/aseprite.h"
#include "gfx/geometry.h"
#include "gfx/image.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    LARGEST_FILE = 64,                 // megabytes
    MOST_UNTRIMMED = 60 * 1000 * 1000, // pixels
};

typedef struct reader {
    const char *path;
    tecs_aseprite json;
    bool trimmed;
    tecs_sheet_content content;
} reader;

// Aseprite may have written the path that the image had on the artist's machine; then it is looked for beside the JSON.
static bool read_image(reader *r, tecs_world *world)
{
    const tecs_root *root = tecs_asset_root(world);
    tecs_path path;
    if (!tecs_path_beside(&path, r->path, r->json.image) ||
        (!tecs_root_has(root, path.text) && !tecs_path_beside(&path, r->path, tecs_path_name(r->json.image))))
        return tecs_fail("%s: %s", r->path, tecs_error());
    if (!tecs_root_has(root, path.text))
        return tecs_fail("%s: its image %s does not exist", r->path, path.text);
    r->content.image.id = tecs_image_named(path.text, world);
    return r->content.image.id || tecs_fail("%s: %s", r->path, tecs_error());
}

static bool add_frame(reader *r, tecs_cel *cel, const tecs_image_info *image)
{
    uint32_t index = r->content.frames.count;
    if (cel->x < 0 || cel->y < 0 || cel->left < 0 || cel->top < 0 || cel->width < 1 || cel->height < 1)
        return tecs_fail("%s: frame %u needs whole numbers for x, y, w and h, and a size above 0", r->path, index);
    if (cel->x + cel->width > image->width || cel->y + cel->height > image->height)
        return tecs_fail("%s: frame %u does not lie inside %s, which is %dx%d", r->path, index, image->name,
                         image->width, image->height);
    if (cel->milliseconds < 1)
        return tecs_fail("%s: frame %u needs a duration of 1 millisecond or more", r->path, index);

    // Inner padding makes a packed frame larger than its source.
    cel->whole_width = larger_int(cel->whole_width, cel->left + cel->width);
    cel->whole_height = larger_int(cel->whole_height, cel->top + cel->height);
    r->trimmed |= cel->whole_width != cel->width || cel->whole_height != cel->height;
    return tecs_sheet_add_frame(&r->content, r->path, (tecs_frame){cel->x, cel->y, cel->width, cel->height, 0, 0},
                                cel->milliseconds / 1000.0);
}

static bool add_frames_and_tags(reader *r)
{
    tecs_image_info image = tecs_image_describe(r->content.image);
    ARRAY_EACH (cel, r->json.cels)
        if (!add_frame(r, cel, &image))
            return false;
    return tecs_sheet_add_reels(&r->content, r->path, r->json.tags.at, r->json.tags.count);
}

// ---- Giving trimmed frames their margins back, so that pivots, flips and sorting see frames of one size ----

// Puts the whole frames in rows, and gives the size of the image that holds them.
static bool lay_out(reader *r, int *width, int *height)
{
    double area = 0;
    int widest = 0;
    ARRAY_EACH (cel, r->json.cels) {
        area += (double)cel->whole_width * cel->whole_height;
        widest = larger_int(widest, cel->whole_width);
    }
    int row_width = larger_int((int)fmin(sqrt(area), LARGEST_IMAGE), widest), x = 0, y = 0;
    *width = *height = 1;
    for (uint32_t i = 0; i < r->json.cels.count; i++) {
        const tecs_cel *cel = &r->json.cels.at[i];
        tecs_frame *frame = &r->content.frames.at[i];
        if (x + cel->whole_width > row_width) {
            x = 0;
            y = *height;
        }
        *frame = (tecs_frame){x, y, cel->whole_width, cel->whole_height, frame->start, frame->end};
        x += frame->width;
        *width = larger_int(*width, x);
        *height = larger_int(*height, y + frame->height);
        if (larger_int(*width, *height) > LARGEST_IMAGE || *width * *height > MOST_UNTRIMMED)
            return tecs_fail("%s: untrimmed, the frames do not fit into %d pixels, %d a side", r->path, MOST_UNTRIMMED,
                             LARGEST_IMAGE);
    }
    return true;
}

static void copy_cels(const reader *r, const tecs_image_record *from, tecs_bitmap *to)
{
    for (uint32_t i = 0; i < r->json.cels.count; i++) {
        const tecs_cel *cel = &r->json.cels.at[i];
        const tecs_frame *frame = &r->content.frames.at[i];
        for (size_t row = 0; row < (size_t)cel->height; row++)
            memcpy(to->pixels + ((frame->y + cel->top + row) * to->width + frame->x + cel->left) * 4,
                   from->pixels + ((cel->y + row) * from->width + cel->x) * 4, (size_t)cel->width * 4);
    }
}

// All that can fail comes before the first image changes, since the sheet as it was may be showing them.
static bool untrim(reader *r)
{
    const tecs_image_record *packed = tecs_asset_at(&tecs_images, r->content.image.id);
    tecs_bitmap bitmaps[PLANE_COUNT] = {0};
    tecs_image planes[PLANE_COUNT] = {0};
    int width, height;
    bool ok = lay_out(r, &width, &height);
    for (tecs_plane plane = 0; ok && plane < PLANE_COUNT; plane++) {
        if (!tecs_image_plane(packed, plane))
            continue;
        char name[sizeof(tecs_path) + 16];
        snprintf(name, sizeof name, "%s#%d", r->path, plane);
        planes[plane] = tecs_image_reserve(name);
        bitmaps[plane] = (tecs_bitmap){calloc((size_t)width * height, 4), width, height};
        ok = (planes[plane].id && bitmaps[plane].pixels) || tecs_fail("%s: out of memory", r->path);
        if (ok)
            copy_cels(r, tecs_image_plane(packed, plane), &bitmaps[plane]);
    }
    for (tecs_plane plane = 0; plane < PLANE_COUNT; plane++) {
        if (ok && planes[plane].id)
            tecs_image_take(tecs_asset_at(&tecs_images, planes[plane].id), bitmaps[plane], packed->filter, TECS_CLAMP);
        else
            free(bitmaps[plane].pixels);
    }
    r->content.image = planes[PLANE_COLOR];
    return ok && tecs_image_set_material_maps(
                     NULL, r->content.image,
                     (tecs_material_maps){planes[PLANE_NORMAL], planes[PLANE_EMISSION], planes[PLANE_ORM]});
}

// ---- Loading and reloading ----

static uint32_t read_sheet(tecs_world *world, const char *path)
{
    reader r = {.path = path};
    tecs_buffer file = {0};
    uint32_t id = 0;
    if (!tecs_root_read_within(tecs_asset_root(world), path, LARGEST_FILE, &file) ||
        !tecs_aseprite_parse(&r.json, path, &file) || !read_image(&r, world) || !add_frames_and_tags(&r))
        goto cleanup;
    tecs_image packed = r.content.image;
    uint32_t reserved = tecs_asset_reserve(&tecs_sheets, path);
    tecs_sheet_record *sheet = tecs_asset_at(&tecs_sheets, reserved);
    if (!sheet || (r.trimmed && !untrim(&r)))
        goto cleanup;
    tecs_sheet_store(sheet, &r.content);
    tecs_asset_set_origin(&sheet->asset, world, path);
    sheet->trimmed = r.trimmed ? packed : (tecs_image){0};
    id = reserved;

cleanup:
    tecs_sheet_free(&r.content);
    tecs_aseprite_free(&r.json);
    tecs_buffer_free(&file);
    return id;
}

uint32_t tecs_sheet_read(tecs_world *world, const char *path)
{
    tecs_path normal;
    if (!tecs_path_normalise(&normal, path))
        return 0;
    uint32_t id = tecs_asset_find(&tecs_sheets, normal.text);
    bool known = tecs_asset_came_from(tecs_asset_at(&tecs_sheets, id), world, normal.text);
    return known ? id : read_sheet(world, normal.text);
}

tecs_sheet tecs_sheet_load(tecs_world *world, const char *path)
{
    uint32_t id = path ? tecs_sheet_read(world, path) : tecs_fail("tecs_sheet_load: no path was given");
    return (tecs_sheet){id ? id : tecs_asset_report(world)};
}

static bool depends_on(const tecs_sheet_record *sheet, const tecs_world *world, const char *path)
{
    const tecs_image_record *packed = tecs_asset_at(&tecs_images, sheet->trimmed.id);
    for (tecs_plane plane = 0; packed && plane < PLANE_COUNT; plane++) {
        const tecs_image_record *image = tecs_image_plane(packed, plane);
        if (image && tecs_asset_came_from(&image->asset, world, path))
            return true;
    }
    return tecs_asset_came_from(&sheet->asset, world, path);
}

int tecs_sheets_reload(tecs_world *world, const char *path)
{
    int count = 0;
    for (uint32_t id = 1; id <= tecs_sheets.records.count; id++) {
        const tecs_sheet_record *sheet = tecs_asset_at(&tecs_sheets, id);
        if (!depends_on(sheet, world, path))
            continue;
        if (!read_sheet(world, sheet->asset.name))
            return -1;
        count++;
    }
    return count;
}
