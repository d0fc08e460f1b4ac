// Sheets in memory.
#include "assets/sheet.h"

#include "assets/aseprite.h"
#include "base/memory.h"

#include <string.h>

static void clear_sheet(void *record)
{
    tecs_sheet_record *sheet = record;
    tecs_sheet_free(&sheet->content);
    tecs_grid_free(sheet);
}

static bool recreate_sheet(tecs_world *world, void *record)
{
    tecs_sheet_record *sheet = record;
    if (sheet->grid)
        return tecs_grid_cut(sheet);
    // Snapshots of format 1 know a grid only by its name, which by default is its image's path.
    if (!sheet->asset.path && strcmp(tecs_path_extension(sheet->asset.name), ".json") != 0 &&
        !tecs_has_aseprite_extension(sheet->asset.name))
        return tecs_fail("the game has not loaded or cut it");
    return tecs_asset_read(world, &sheet->asset, sheet->asset.name);
}

static int sheet_after_reload(tecs_world *world, void *record, const char *path)
{
    tecs_sheet_record *sheet = record;
    if (sheet->grid)
        return tecs_grid_recut(sheet);
    if (!tecs_sheet_depends_on(sheet, world, path))
        return 0;
    return tecs_asset_recreate(world, &sheet->asset) ? 1 : -1;
}

static size_t bytes_of(const void *record)
{
    const tecs_sheet_content *content = &((const tecs_sheet_record *)record)->content;
    return content->frames.count * sizeof(tecs_frame) + content->clips.count * sizeof(tecs_clip);
}

static const tecs_asset_kind sheet_kind = {
    .noun = "sheet",
    .record_size = sizeof(tecs_sheet_record),
    .read = tecs_sheet_read,
    .clear = clear_sheet,
    .recreate = recreate_sheet,
    .after_reload = sheet_after_reload,
    .write_definition = tecs_grid_write_definition,
    .read_definition = tecs_grid_read_definition,
    .bytes = bytes_of,
};
tecs_assets tecs_sheets = {.kind = &sheet_kind};

__attribute__((destructor(101))) static void free_sheets(void)
{
    tecs_assets_free(&tecs_sheets);
}

bool tecs_sheet_add_frame(tecs_sheet_content *content, const char *sheet, tecs_frame region, double seconds)
{
    uint32_t count = content->frames.count;
    if (count == MAX_FRAMES)
        return tecs_fail("%s: a sheet may have at most %d frames", sheet, MAX_FRAMES);
    region.start = count ? content->frames.at[count - 1].end : 0;
    region.end = region.start + seconds;
    return ARRAY_PUSH(content->frames, region) || tecs_wrap_error("%s", sheet);
}

// In a ping-pong each way is one repeat, and the way back ends on the frame that the tag starts with.
static double duration_of(const tecs_clip *clip, const tecs_frame *opening, bool pingpong, int repeats)
{
    if (!pingpong || !repeats || clip->first == clip->last)
        return repeats * clip->length;
    int round_trips = repeats / 2;
    return round_trips * clip->length + (repeats % 2 ? clip->turn : opening->end - opening->start);
}

bool tecs_sheet_add_clip(tecs_sheet_content *content, const char *sheet, const tecs_sheet_tag *tag, int repeats)
{
    int count = (int)content->frames.count;
    if (tag->first < 0 || tag->count < 1 || tag->count > count - tag->first)
        return tecs_fail("%s: the tag \"%s\" is empty, or reaches past the sheet's %d frames", sheet, tag->name, count);

    tecs_clip clip = {.name = tecs_arena_text(&content->memory, tag->name),
                      .first = tag->first,
                      .last = tag->first + tag->count - 1,
                      .backwards = tag->direction == TECS_REVERSE || tag->direction == TECS_PINGPONG_REVERSE};
    const tecs_frame *first = &content->frames.at[clip.first], *last = &content->frames.at[clip.last];
    clip.length = clip.turn = last->end - first->start;
    if (tag->direction >= TECS_PINGPONG && tag->count > 2)
        clip.length += last->start - first->end;
    clip.duration = duration_of(&clip, clip.backwards ? last : first, tag->direction >= TECS_PINGPONG, repeats);
    return (clip.name && ARRAY_PUSH(content->clips, clip)) || tecs_wrap_error("%s", sheet);
}

bool tecs_sheet_add_clips(tecs_sheet_content *content, const char *sheet, const tecs_sheet_tag *tags, size_t count)
{
    if (!content->frames.count)
        return tecs_fail("%s: the sheet has no frames", sheet);
    bool ok =
        tecs_sheet_add_clip(content, sheet, &(tecs_sheet_tag){.name = "", .count = (int)content->frames.count}, 0);
    for (size_t i = 0; ok && i < count; i++)
        ok = tecs_sheet_add_clip(content, sheet, &tags[i], 0);
    return ok;
}

void tecs_sheet_free(tecs_sheet_content *content)
{
    tecs_free(content->frames.at);
    tecs_free(content->clips.at);
    tecs_free(content->labels.at);
    tecs_free(content->slices.named.at);
    tecs_free(content->slices.keys.at);
    tecs_arena_free(&content->memory);
    *content = (tecs_sheet_content){0};
}

void tecs_sheet_store(tecs_sheet_record *sheet, tecs_sheet_content *content)
{
    tecs_sheet_free(&sheet->content);
    sheet->content = *content;
    *content = (tecs_sheet_content){0};
    tecs_asset_set_loaded(&sheet->asset);
}

const tecs_clip *tecs_sheet_clip(const tecs_sheet_record *sheet, const char *tag)
{
    if (!sheet) {
        tecs_fail("there is no sheet");
        return NULL;
    }
    if (sheet->asset.state != ASSET_LOADED) {
        tecs_fail("the sheet %s is not loaded", sheet->asset.name);
        return NULL;
    }
    ARRAY_EACH (clip, sheet->content.clips)
        if (strcmp(clip->name, tag ? tag : "") == 0)
            return clip;
    tecs_fail("%s has no tag \"%s\"", sheet->asset.name, tag ? tag : "");
    return NULL;
}

void tecs_sheet_unload(tecs_sheet sheet)
{
    tecs_asset_unload(&tecs_sheets, sheet.id);
}

int tecs_sheet_length(tecs_sheet sheet)
{
    const tecs_sheet_record *record = tecs_asset_at(&tecs_sheets, sheet.id);
    return record ? (int)record->content.frames.count : 0;
}

int tecs_sheet_find(tecs_sheet sheet, const char *name)
{
    const tecs_sheet_record *record = tecs_asset_at(&tecs_sheets, sheet.id);
    for (uint32_t i = 0; record && name && *name && i < record->content.labels.count; i++)
        if (strcmp(record->content.labels.at[i].name, name) == 0)
            return (int)i;
    return -1;
}

Sprite tecs_sheet_sprite(tecs_sheet sheet, int frame)
{
    if (frame < 0 || frame >= tecs_sheet_length(sheet))
        return (Sprite){0};
    const tecs_sheet_record *record = tecs_asset_at(&tecs_sheets, sheet.id);
    const tecs_frame *region = &record->content.frames.at[frame];
    return (Sprite){record->content.image, region->x, region->y, region->width, region->height, false, false, false};
}
