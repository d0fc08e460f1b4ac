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

static int frame_at_step(const tecs_sheet_tag *tag, int step)
{
    int along = step < tag->count ? step : 2 * (tag->count - 1) - step;
    bool backwards = tag->direction == TECS_REVERSE || tag->direction == TECS_PINGPONG_REVERSE;
    return tag->first + (backwards ? tag->count - 1 - along : along);
}

bool tecs_sheet_add_reel(tecs_sheet_content *content, const char *sheet, const tecs_sheet_tag *tag)
{
    int length = (int)content->frames.count;
    const tecs_sheet_tag whole = {.name = "", .count = length};
    if (!length)
        return tecs_fail("%s: the sheet has no frames", sheet);
    tag = tag ? tag : &whole;
    if (tag->first < 0 || tag->count < 1 || tag->count > length - tag->first)
        return tecs_fail("%s: the tag \"%s\" is empty, or reaches past the sheet's %d frames", sheet, tag->name,
                         length);

    bool returns = tag->direction >= TECS_PINGPONG && tag->count > 1;
    tecs_reel reel = {.name = tecs_arena_text(&content->memory, tag->name),
                      .count = returns ? 2 * (tag->count - 1) : tag->count};
    reel.steps = tecs_arena_alloc(&content->memory, reel.count * sizeof *reel.steps, _Alignof(double));
    if (!reel.name || !reel.steps)
        return false;
    double end = 0;
    for (int step = 0; step < reel.count; step++) {
        int frame = frame_at_step(tag, step);
        end += content->frames.at[frame].seconds;
        reel.steps[step] = (struct tecs_reel_step){frame, end};
    }
    return ARRAY_PUSH(content->reels, reel);
}

void tecs_sheet_free(tecs_sheet_content *content)
{
    free(content->frames.at);
    free(content->reels.at);
    tecs_arena_free(&content->memory);
    *content = (tecs_sheet_content){0};
}

uint32_t tecs_sheet_store(const char *name, tecs_sheet_content *content)
{
    uint32_t id = tecs_asset_reserve(&tecs_sheets, name);
    tecs_sheet_record *sheet = tecs_asset_at(&tecs_sheets, id);
    if (sheet) {
        tecs_sheet_free(&sheet->content);
        sheet->content = *content;
        *content = (tecs_sheet_content){0};
    }
    return id;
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
    tecs_frame frame = {.width = grid->frame_width,
                        .height = grid->frame_height,
                        .seconds = grid->frame_seconds != 0 ? grid->frame_seconds : 0.1};
    if (frame.width < 1 || frame.height < 1 || grid->margin < 0 || grid->spacing < 0)
        return tecs_fail("%s: frames need a width and height above 0, and no negative margin or spacing", name);
    if (!isfinite(frame.seconds) || frame.seconds < 0)
        return tecs_fail("%s: a frame cannot last %g seconds", name, frame.seconds);

    for (int64_t y = grid->margin; y + frame.height <= image.height; y += (int64_t)frame.height + grid->spacing)
        for (int64_t x = grid->margin; x + frame.width <= image.width; x += (int64_t)frame.width + grid->spacing) {
            frame.x = (int)x;
            frame.y = (int)y;
            if (!ARRAY_PUSH(content->frames, frame))
                return false;
        }
    bool ok = tecs_sheet_add_reel(content, name, NULL);
    for (int i = 0; ok && i < TECS_MAX_GRID_TAGS && grid->tags[i].name; i++)
        ok = tecs_sheet_add_reel(content, name, &grid->tags[i]);
    return ok;
}

tecs_sheet tecs_sheet_grid_raw(tecs_world *world, const tecs_sheet_options *options)
{
    tecs_image_info image = tecs_image_describe(options->image);
    const char *name = options->name ? options->name : image.name;
    tecs_sheet_content content = {.image = options->image};
    uint32_t id = 0;
    if (!image.pixels)
        tecs_fail("tecs_sheet_grid: the image is missing, or has no pixels");
    else if (cut(&content, name, options))
        id = tecs_sheet_store(name, &content);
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
