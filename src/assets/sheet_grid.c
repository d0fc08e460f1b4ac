// Sheets that are cut from a grid.
#include "assets/image.h"
#include "assets/sheet.h"
#include "assets/snapshot.h"
#include "base/hash.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>
#include <tecs/ecs/embed.h>

static uint32_t tag_count(const tecs_sheet_options *grid)
{
    uint32_t count = 0;
    while (count < TECS_MAX_GRID_TAGS && grid->tags[count].name)
        count++;
    return count;
}

static uint64_t digest_of(const tecs_sheet_options *grid)
{
    double sizes[] = {grid->image.id, grid->frame_width,   grid->frame_height, grid->margin,
                      grid->spacing,  grid->frame_seconds, grid->by_columns};
    uint64_t digest = tecs_hash(sizes, sizeof sizes);
    for (const tecs_sheet_tag *tag = grid->tags, *end = tag + tag_count(grid); tag < end; tag++) {
        uint64_t words[] = {digest, tecs_hash_text(tag->name), tag->first, tag->count, tag->direction};
        digest = tecs_hash(words, sizeof words);
    }
    return digest;
}

static int64_t frames_along(const tecs_sheet_options *grid, int length, int64_t step)
{
    return length > grid->margin ? ((int64_t)length - grid->margin + grid->spacing) / step : 0;
}

static bool cut(tecs_sheet_content *content, const char *name, const tecs_sheet_options *grid)
{
    tecs_image_info image = tecs_image_describe(grid->image);
    tecs_frame frame = {.width = grid->frame_width, .height = grid->frame_height};
    double seconds = grid->frame_seconds != 0 ? grid->frame_seconds : 0.1;
    if (!image.pixels)
        return tecs_fail("%s: its image is not loaded", name);
    if (frame.width < 1 || frame.height < 1 || grid->margin < 0 || grid->spacing < 0)
        return tecs_fail("%s: frames need a width and height above 0, and no negative margin or spacing", name);
    if (!isfinite(seconds * MAX_FRAMES * 2) || seconds < 0)
        return tecs_fail("%s: a frame cannot last %g seconds", name, seconds);

    content->image = grid->image;
    int64_t step_x = (int64_t)frame.width + grid->spacing, step_y = (int64_t)frame.height + grid->spacing;
    int64_t columns = frames_along(grid, image.width, step_x), rows = frames_along(grid, image.height, step_y);
    for (int64_t i = 0; i < columns * rows; i++) {
        frame.x = (int)(grid->margin + step_x * (grid->by_columns ? i / rows : i % columns));
        frame.y = (int)(grid->margin + step_y * (grid->by_columns ? i % rows : i / columns));
        if (!tecs_sheet_add_frame(content, name, frame, seconds))
            return false;
    }
    return tecs_sheet_add_clips(content, name, grid->tags, tag_count(grid));
}

static void store_frames(tecs_sheet_record *sheet, tecs_sheet_content *content)
{
    tecs_image_info image = tecs_image_describe(content->image);
    sheet->grid->width = image.width;
    sheet->grid->height = image.height;
    tecs_sheet_store(sheet, content);
}

bool tecs_grid_cut(tecs_sheet_record *sheet)
{
    tecs_sheet_content content = {0};
    sheet->asset.failed = !cut(&content, sheet->asset.name, &sheet->grid->options);
    if (!sheet->asset.failed)
        store_frames(sheet, &content);
    tecs_sheet_free(&content);
    return !sheet->asset.failed;
}

static void free_cut(tecs_sheet_grid_source *grid)
{
    if (grid)
        tecs_arena_free(&grid->tag_names);
    tecs_free(grid);
}

void tecs_grid_free(tecs_sheet_record *sheet)
{
    free_cut(sheet->grid);
    sheet->grid = NULL;
}

// Keeps a copy of the options, to cut the sheet again when its image changes, and for snapshots.
static bool set_grid(tecs_sheet_record *sheet, const tecs_sheet_options *options)
{
    tecs_sheet_grid_source *grid = tecs_calloc(1, sizeof *grid);
    if (!grid)
        return tecs_out_of_memory(sheet->asset.name);
    grid->options = *options;
    grid->options.name = NULL;
    bool ok = true;
    for (uint32_t i = 0, count = tag_count(options); ok && i < count; i++)
        ok = (grid->options.tags[i].name = tecs_arena_text(&grid->tag_names, options->tags[i].name)) != NULL;
    tecs_asset_uses uses = {0};
    if (!ok || !tecs_asset_use(&uses, tecs_asset_at(&tecs_images, options->image.id))) {
        free_cut(grid);
        return tecs_out_of_memory(sheet->asset.name);
    }
    tecs_grid_free(sheet);
    sheet->grid = grid;
    tecs_asset_set_uses(&sheet->asset, &uses);
    return tecs_asset_set_origin(&sheet->asset, NULL, NULL);
}

// ---- Following the image ----

int tecs_grid_recut(tecs_sheet_record *sheet)
{
    tecs_image_info image = tecs_image_describe(sheet->grid->options.image);
    if (!image.pixels || (image.width == sheet->grid->width && image.height == sheet->grid->height))
        return 0;
    return tecs_grid_cut(sheet) ? 1 : -1;
}

bool tecs_grids_recut(tecs_image image)
{
    bool all = true;
    tecs_sheet_record *sheet;
    for (uint32_t id = 1; (sheet = tecs_asset_at(&tecs_sheets, id)); id++)
        if (sheet->grid && sheet->grid->options.image.id == image.id && tecs_grid_recut(sheet) < 0)
            all = false;
    return all;
}

// ---- Snapshots: a header, each tag with its name, and the image's saved name ----

typedef struct grid_header {
    double frame_seconds;
    int32_t frame_width, frame_height, margin, spacing;
    uint32_t tag_count, by_columns;
} grid_header;

typedef struct saved_tag {
    int32_t first, count, direction;
} saved_tag;

static bool put_grid(tecs_buffer *out, const tecs_sheet_options *grid)
{
    grid_header header = {grid->frame_seconds, grid->frame_width, grid->frame_height, grid->margin,
                          grid->spacing,       tag_count(grid),   grid->by_columns};
    bool ok = tecs_buffer_append(out, &header, sizeof header);
    for (const tecs_sheet_tag *tag = grid->tags; ok && tag < grid->tags + header.tag_count; tag++)
        ok =
            tecs_buffer_append(out, &(saved_tag){tag->first, tag->count, (int32_t)tag->direction}, sizeof(saved_tag)) &&
            tecs_append_text(out, tag->name);
    return ok;
}

bool tecs_grid_write_definition(void *record, tecs_buffer *out)
{
    const tecs_sheet_grid_source *grid = ((tecs_sheet_record *)record)->grid;
    return !grid || (put_grid(out, &grid->options) &&
                     tecs_definition_put_asset(out, tecs_asset_at(&tecs_images, grid->options.image.id)));
}

static bool take_grid(tecs_span *from, tecs_sheet_options *grid)
{
    grid_header header;
    if (!tecs_definition_take(from, &header, sizeof header))
        return false;
    *grid = (tecs_sheet_options){.frame_width = header.frame_width,
                                 .frame_height = header.frame_height,
                                 .margin = header.margin,
                                 .spacing = header.spacing,
                                 .by_columns = header.by_columns,
                                 .frame_seconds = header.frame_seconds};
    for (uint32_t i = 0; i < header.tag_count && i < TECS_MAX_GRID_TAGS; i++) {
        saved_tag tag;
        const char *name;
        if (!tecs_definition_take(from, &tag, sizeof tag) || !tecs_definition_take_text(from, &name))
            return false;
        grid->tags[i] = (tecs_sheet_tag){name, tag.first, tag.count, (tecs_direction)tag.direction};
    }
    return true;
}

// The grid is kept even if its image is missing, so the next save still has it.
bool tecs_grid_read_definition(tecs_world *world, void *record, tecs_span *from)
{
    tecs_sheet_options options;
    const char *image_name;
    if (!take_grid(from, &options) || !tecs_definition_take_text(from, &image_name))
        return false;
    const tecs_asset *image = tecs_asset_restore(world, &tecs_images, image_name);
    if (!image)
        return false;
    options.image.id = image->id;
    tecs_sheet_record *sheet = record;
    sheet->asset.digest = digest_of(&options);
    return set_grid(sheet, &options) && tecs_grid_cut(sheet);
}

// ---- The interface ----

static tecs_sheet_record *define(tecs_world *world, const char *name, const tecs_sheet_options *options)
{
    tecs_sheet_content content = {0};
    tecs_sheet_record *sheet = cut(&content, name, options) ? tecs_asset_reserve(&tecs_sheets, name) : NULL;
    bool made = sheet && set_grid(sheet, options);
    if (made) {
        store_frames(sheet, &content);
        tecs_asset_define(world, &sheet->asset, digest_of(options));
    }
    tecs_sheet_free(&content);
    return made ? sheet : NULL;
}

tecs_sheet tecs_sheet_grid_raw(tecs_world *world, const tecs_sheet_options *options)
{
    if (world && tecs_refuse_in_parallel(world, "tecs_sheet_grid"))
        return (tecs_sheet){0};
    tecs_asset *image = tecs_asset_at(&tecs_images, options->image.id);
    if (!image || !tecs_asset_revive(world, image) || image->state != ASSET_LOADED) {
        tecs_fail("tecs_sheet_grid: the image is missing, or has no pixels");
        return (tecs_sheet){tecs_asset_report(world)};
    }
    return (tecs_sheet){tecs_asset_hold(world, define(world, options->name ? options->name : image->name, options))};
}
