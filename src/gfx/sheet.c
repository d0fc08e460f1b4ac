// Sheets in memory, and sheets cut from a grid.
#include "gfx/sheet.h"

#include <math.h>
#include <string.h>

tecs_assets tecs_sheets = {.record_size = sizeof(tecs_sheet_record)};

static void free_sheet(void *record)
{
    tecs_sheet_free(&((tecs_sheet_record *)record)->content);
}

__attribute__((destructor(101))) static void free_sheets(void)
{
    tecs_assets_free(&tecs_sheets, free_sheet);
}

bool tecs_sheet_add_frame(tecs_sheet_content *content, const char *sheet, tecs_frame region, double seconds)
{
    uint32_t count = content->frames.count;
    if (count == MOST_FRAMES)
        return tecs_fail("%s: a sheet may have at most %d frames", sheet, MOST_FRAMES);
    region.start = count ? content->frames.at[count - 1].end : 0;
    region.end = region.start + seconds;
    return ARRAY_PUSH(content->frames, region) || tecs_fail("%s: %s", sheet, tecs_error());
}

static bool add_reel(tecs_sheet_content *content, const char *sheet, const tecs_sheet_tag *tag)
{
    int count = (int)content->frames.count;
    if (tag->first < 0 || tag->count < 1 || tag->count > count - tag->first)
        return tecs_fail("%s: the tag \"%s\" is empty, or reaches past the sheet's %d frames", sheet, tag->name, count);

    tecs_reel reel = {.name = tecs_arena_text(&content->memory, tag->name),
                      .first = tag->first,
                      .last = tag->first + tag->count - 1,
                      .backwards = tag->direction == TECS_REVERSE || tag->direction == TECS_PINGPONG_REVERSE};
    const tecs_frame *first = &content->frames.at[reel.first], *last = &content->frames.at[reel.last];
    reel.length = reel.turn = last->end - first->start;
    if (tag->direction >= TECS_PINGPONG && tag->count > 2)
        reel.length += last->start - first->end;
    return (reel.name && ARRAY_PUSH(content->reels, reel)) || tecs_fail("%s: %s", sheet, tecs_error());
}

bool tecs_sheet_add_reels(tecs_sheet_content *content, const char *sheet, const tecs_sheet_tag *tags, size_t count)
{
    if (!content->frames.count)
        return tecs_fail("%s: the sheet has no frames", sheet);
    bool ok = add_reel(content, sheet, &(tecs_sheet_tag){.name = "", .count = (int)content->frames.count});
    for (size_t i = 0; ok && i < count; i++)
        ok = add_reel(content, sheet, &tags[i]);
    return ok;
}

void tecs_sheet_free(tecs_sheet_content *content)
{
    free(content->frames.at);
    free(content->reels.at);
    tecs_arena_free(&content->memory);
    *content = (tecs_sheet_content){0};
}

void tecs_sheet_store(tecs_sheet_record *sheet, tecs_sheet_content *content)
{
    tecs_sheet_free(&sheet->content);
    sheet->content = *content;
    *content = (tecs_sheet_content){0};
    tecs_asset_touch(&tecs_sheets, &sheet->asset);
}

const tecs_reel *tecs_sheet_reel(const tecs_sheet_record *sheet, const char *tag)
{
    if (!sheet) {
        tecs_fail("there is no sheet");
        return NULL;
    }
    ARRAY_EACH (reel, sheet->content.reels)
        if (strcmp(reel->name, tag ? tag : "") == 0)
            return reel;
    tecs_fail("%s has no tag \"%s\"", sheet->asset.name, tag ? tag : "");
    return NULL;
}

static bool cut(tecs_sheet_content *content, const char *name, const tecs_sheet_options *grid)
{
    tecs_image_info image = tecs_image_describe(grid->image);
    tecs_frame frame = {.width = grid->frame_width, .height = grid->frame_height};
    double seconds = grid->frame_seconds != 0 ? grid->frame_seconds : 0.1;
    if (frame.width < 1 || frame.height < 1 || grid->margin < 0 || grid->spacing < 0)
        return tecs_fail("%s: frames need a width and height above 0, and no negative margin or spacing", name);
    if (!isfinite(seconds * MOST_FRAMES * 2) || seconds < 0)
        return tecs_fail("%s: a frame cannot last %g seconds", name, seconds);

    for (int64_t y = grid->margin; y + frame.height <= image.height; y += (int64_t)frame.height + grid->spacing)
        for (int64_t x = grid->margin; x + frame.width <= image.width; x += (int64_t)frame.width + grid->spacing) {
            frame.x = (int)x;
            frame.y = (int)y;
            if (!tecs_sheet_add_frame(content, name, frame, seconds))
                return false;
        }
    size_t tags = 0;
    while (tags < TECS_MAX_GRID_TAGS && grid->tags[tags].name)
        tags++;
    return tecs_sheet_add_reels(content, name, grid->tags, tags);
}

tecs_sheet tecs_sheet_grid_raw(tecs_world *world, const tecs_sheet_options *options)
{
    tecs_image_info image = tecs_image_describe(options->image);
    const char *name = options->name ? options->name : image.name;
    tecs_sheet_content content = {.image = options->image};
    uint32_t id = 0;
    if (!image.pixels)
        tecs_fail("tecs_sheet_grid: the image is missing, or has no pixels");
    else if (cut(&content, name, options) && (id = tecs_asset_reserve(&tecs_sheets, name)))
        tecs_sheet_store(tecs_asset_at(&tecs_sheets, id), &content);
    tecs_sheet_free(&content);
    return (tecs_sheet){id ? id : tecs_asset_report(world)};
}

int tecs_sheet_length(tecs_sheet sheet)
{
    const tecs_sheet_record *record = tecs_asset_at(&tecs_sheets, sheet.id);
    return record ? (int)record->content.frames.count : 0;
}

Sprite tecs_sheet_sprite(tecs_sheet sheet, int frame)
{
    if (frame < 0 || frame >= tecs_sheet_length(sheet))
        return (Sprite){0};
    const tecs_sheet_record *record = tecs_asset_at(&tecs_sheets, sheet.id);
    const tecs_frame *region = &record->content.frames.at[frame];
    return (Sprite){record->content.image, region->x, region->y, region->width, region->height, false, false, false};
}

const char *tecs_sheet_name(uint32_t id, void *world)
{
    (void)world;
    return tecs_asset_name(&tecs_sheets, id);
}

// A sheet that came from no JSON file is one that the game cuts from a grid, now or later.
uint32_t tecs_sheet_named(const char *name, void *world)
{
    bool is_file = strcmp(tecs_path_extension(name), ".json") == 0 && tecs_root_has(tecs_asset_root(world), name);
    return is_file ? tecs_sheet_read(world, name) : tecs_asset_reserve(&tecs_sheets, name);
}
