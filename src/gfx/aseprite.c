// Sheets from the JSON that Aseprite exports.
#include "gfx/geometry.h"
#include "gfx/image.h"
#include "gfx/sheet.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <yajl/yajl_parse.h>
#include <yajl/yajl_tree.h>

enum {
    MAX_SIDE = 16384, // pixels, of the image that trimmed frames are restored into
    MAX_NUMBER = 1 << 24,
};

// A frame as the file has it: `packed` lies in the image, and goes to (left, top) of a frame of the whole size.
typedef struct cel {
    tecs_frame packed;
    int left, top, width, height;
} cel;

typedef struct reader {
    const char *path;
    ARRAY(cel) cels;
    bool trimmed;
    tecs_sheet_content content;
} reader;

// The tree parser does not say where it stopped, so a second one finds that out.
static void explain_syntax(const char *path, const char *text)
{
    yajl_handle parser = yajl_alloc(NULL, NULL, NULL);
    if (!parser) {
        tecs_fail("%s: out of memory", path);
        return;
    }
    size_t stop = strlen(text), line = 1;
    if (yajl_parse(parser, (const uint8_t *)text, stop) == yajl_status_ok)
        yajl_complete_parse(parser);
    else
        stop = yajl_get_bytes_consumed(parser);
    for (size_t i = 0; i < stop; i++)
        line += text[i] == '\n';
    char *cause = (char *)yajl_get_error(parser, false, NULL, 0);
    tecs_fail("%s:%zu: %.*s", path, line, cause ? (int)strcspn(cause, "\n") : 0, cause ? cause : "");
    yajl_free_error(parser, (uint8_t *)cause);
    yajl_free(parser);
}

static yajl_val member(yajl_val object, const char *name, yajl_type type)
{
    return yajl_tree_get(object, (const char *[]){name, NULL}, type);
}

static const char *text_of(yajl_val object, const char *name)
{
    yajl_val value = member(object, name, yajl_t_string);
    return value ? value->u.string : "";
}

// A missing member is `otherwise`, and one that is not a whole number in range is -1.
static int number_of(yajl_val object, const char *name, int otherwise)
{
    yajl_val value = member(object, name, yajl_t_any);
    if (!value)
        return otherwise;
    double number = YAJL_IS_INTEGER(value) ? (double)value->u.number.i : YAJL_IS_DOUBLE(value) ? value->u.number.d : -1;
    return number >= 0 && number < MAX_NUMBER && number == floor(number) ? (int)number : -1;
}

static bool fits(int x, int y, const tecs_frame *size, int width, int height)
{
    return x >= 0 && y >= 0 && x + size->width <= width && y + size->height <= height;
}

static bool read_frame(reader *r, yajl_val json, const tecs_image_info *image)
{
    yajl_val region = member(json, "frame", yajl_t_object), size = member(json, "sourceSize", yajl_t_object);
    yajl_val place = member(json, "spriteSourceSize", yajl_t_object);
    tecs_frame packed = {number_of(region, "x", -1), number_of(region, "y", -1), number_of(region, "w", -1),
                         number_of(region, "h", -1), number_of(json, "duration", 100) / 1000.0};
    cel c = {packed, number_of(place, "x", 0), number_of(place, "y", 0), 0, 0};
    // Inner padding makes a packed frame larger than its source.
    c.width = larger_int(number_of(size, "w", 0), c.left + packed.width);
    c.height = larger_int(number_of(size, "h", 0), c.top + packed.height);

    if (member(json, "rotated", yajl_t_true))
        return tecs_fail("%s: frame %u is rotated; pack the sheet without rotation", r->path, r->cels.count);
    if (packed.x < 0 || packed.y < 0 || packed.width < 1 || packed.height < 1)
        return tecs_fail("%s: frame %u needs whole numbers for x, y, w and h, and a size above 0", r->path,
                         r->cels.count);
    if (!fits(packed.x, packed.y, &packed, image->width, image->height) ||
        !fits(c.left, c.top, &packed, c.width, c.height))
        return tecs_fail("%s: frame %u does not lie inside %s, which is %dx%d", r->path, r->cels.count, image->name,
                         image->width, image->height);
    if (packed.seconds <= 0)
        return tecs_fail("%s: frame %u needs a duration of 1 millisecond or more", r->path, r->cels.count);
    r->trimmed |= c.width != packed.width || c.height != packed.height;
    return ARRAY_PUSH(r->cels, c) && ARRAY_PUSH(r->content.frames, packed);
}

static bool read_frames(reader *r, yajl_val frames)
{
    tecs_image_info image = tecs_image_describe(r->content.image);
    bool is_hash = frames->type == yajl_t_object;
    const yajl_val *values = is_hash ? frames->u.object.values : frames->u.array.values;
    for (size_t i = 0; i < (is_hash ? frames->u.object.len : frames->u.array.len); i++)
        if (!read_frame(r, values[i], &image))
            return false;
    return tecs_sheet_add_reel(&r->content, r->path, NULL);
}

static bool read_tags(reader *r, yajl_val tags)
{
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    for (size_t i = 0; tags && i < tags->u.array.len; i++) {
        yajl_val json = tags->u.array.values[i];
        tecs_sheet_tag tag = {.name = text_of(json, "name"), .first = number_of(json, "from", -1)};
        tag.count = number_of(json, "to", -1) - tag.first + 1;
        for (size_t direction = 0; direction < COUNT_OF(directions); direction++)
            if (strcmp(text_of(json, "direction"), directions[direction]) == 0)
                tag.direction = (tecs_direction)direction;
        if (!tecs_sheet_add_reel(&r->content, r->path, &tag))
            return false;
    }
    return true;
}

// Copies one plane of the packed image into a new image, in which the frames lie where `r->content` says.
static tecs_image restore_plane(const reader *r, const tecs_image_record *from, tecs_plane plane, int width, int height)
{
    char name[sizeof(tecs_path) + 16];
    snprintf(name, sizeof name, "%s#%d", r->path, plane);
    uint32_t *pixels = calloc((size_t)width * height, sizeof *pixels);
    if (!pixels)
        return (tecs_image){tecs_fail("%s: out of memory", r->path)};
    for (uint32_t i = 0; i < r->cels.count; i++) {
        const cel *c = &r->cels.at[i];
        const tecs_frame *to = &r->content.frames.at[i];
        for (size_t row = 0; row < (size_t)c->packed.height; row++)
            memcpy(&pixels[(to->y + c->top + row) * width + to->x + c->left],
                   &from->pixels[((c->packed.y + row) * from->width + c->packed.x) * sizeof *pixels],
                   c->packed.width * sizeof *pixels);
    }
    tecs_image image = tecs_image_upload(NULL, .name = name, .width = width, .height = height, .pixels = pixels,
                                         .filter = from->filter);
    free(pixels);
    return image;
}

// Gives trimmed frames their margins back, so that pivots, flips and sorting see frames of one size.
static bool untrim(reader *r)
{
    int width = 1, height = 1, columns = (int)ceil(sqrt(r->cels.count));
    ARRAY_EACH (c, r->cels) {
        width = larger_int(width, c->width);
        height = larger_int(height, c->height);
    }
    if (larger_int(width, height) > MAX_SIDE / columns)
        return tecs_fail("%s: untrimmed, the frames do not fit into %dx%d pixels", r->path, MAX_SIDE, MAX_SIDE);
    int count = (int)r->cels.count, rows = (count + columns - 1) / columns;
    for (int i = 0; i < count; i++) {
        const cel *c = &r->cels.at[i];
        r->content.frames.at[i] =
            (tecs_frame){i % columns * width, i / columns * height, c->width, c->height, c->packed.seconds};
    }

    tecs_image planes[PLANE_COUNT] = {0};
    for (tecs_plane plane = 0; plane < PLANE_COUNT; plane++) {
        const tecs_image_record *from = tecs_image_plane(tecs_asset_at(&tecs_images, r->content.image.id), plane);
        if (from && !(planes[plane] = restore_plane(r, from, plane, columns * width, rows * height)).id)
            return false;
    }
    r->content.image = planes[PLANE_COLOR];
    return tecs_image_set_material_maps(
        NULL, r->content.image, (tecs_material_maps){planes[PLANE_NORMAL], planes[PLANE_EMISSION], planes[PLANE_ORM]});
}

// Aseprite may have written the path that the image had on the artist's machine; then it is looked for beside the JSON.
static bool read_image(reader *r, tecs_world *world, const char *written)
{
    tecs_path path;
    if (!tecs_path_beside(&path, r->path, written))
        return false;
    if (!tecs_root_has(tecs_asset_root(world), path.text) && !tecs_path_beside(&path, r->path, tecs_path_name(written)))
        return false;
    if (!tecs_root_has(tecs_asset_root(world), path.text))
        return tecs_fail("%s: its image %s does not exist", r->path, path.text);
    r->content.image.id = tecs_image_named(path.text, world);
    return r->content.image.id || tecs_fail("%s: %s", r->path, tecs_error());
}

static uint32_t read_sheet(tecs_world *world, const char *path)
{
    reader r = {.path = path};
    tecs_buffer file = {0};
    yajl_val json = NULL;
    uint32_t id = 0;
    if (!tecs_root_read(tecs_asset_root(world), path, &file))
        goto cleanup;
    const char *text = (const char *)file.data;
    text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json = yajl_tree_parse(text, NULL, 0);
    if (!json) {
        explain_syntax(path, text);
        goto cleanup;
    }

    yajl_val meta = member(json, "meta", yajl_t_object), frames = member(json, "frames", yajl_t_any);
    if (!*text_of(meta, "image") || !(YAJL_IS_OBJECT(frames) || YAJL_IS_ARRAY(frames))) {
        tecs_fail("%s: is not a sheet from Aseprite: it lacks \"frames\" or \"meta.image\"", path);
        goto cleanup;
    }
    if (!read_image(&r, world, text_of(meta, "image")))
        goto cleanup;
    tecs_image packed = r.content.image;
    if (!read_frames(&r, frames) || !read_tags(&r, member(meta, "frameTags", yajl_t_array)) ||
        (r.trimmed && !untrim(&r)))
        goto cleanup;

    id = tecs_sheet_store(path, &r.content);
    tecs_sheet_record *sheet = tecs_asset_at(&tecs_sheets, id);
    if (sheet && tecs_asset_set_origin(&sheet->asset, world, path))
        sheet->trimmed = r.trimmed ? packed : (tecs_image){0};
    else
        id = 0;

cleanup:
    tecs_sheet_free(&r.content);
    free(r.cels.at);
    yajl_tree_free(json);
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
