// Reads the input as Aseprite's JSON for a 64x64 image with a normal map, and then plays each of its tags.
#include "assets/sheet.h"
#include "animation/sheet_playback.h"
#include "folder.h"
#include "fuzz.h"

#include <string.h>
#include <tecs/ecs.h>
#include <tecs/gfx.h>

static tecs_world *world;

static void set_up(void)
{
    static const uint8_t pixels[64 * 64 * 4];
    REQUIRE(tecs_png_write(in_memory("a.png"), pixels, 64, 64) && tecs_png_write(in_memory("a_n.png"), pixels, 64, 64));
    REQUIRE((world = tecs_world_create()) && tecs_sheet_playback_install(world) && tecs_set_root(world, in_memory("")));
    tecs_on_error(world, NULL, NULL);
}

static void play(tecs_sheet sheet, const tecs_clip *clip, float speed)
{
    tecs_entity entity = tecs_spawn(world, TECS(Animation, .sheet = sheet, .speed = speed, .loop = speed > 0));
    REQUIRE(tecs_play(world, entity, clip->name));
    for (int step = 0; step < 6; step++) {
        tecs_update(world, step * 0.04);
        int frame = tecs_get(world, entity, Animation)->frame;
        const Sprite *sprite = tecs_get(world, entity, Sprite);
        tecs_image_info image = tecs_image_describe(sprite->image);
        REQUIRE(frame >= clip->first && frame <= clip->last && sprite->x == tecs_sheet_sprite(sheet, frame).x);
        REQUIRE(sprite->x >= 0 && sprite->width > 0 && sprite->x + sprite->width <= image.width);
        REQUIRE(sprite->y >= 0 && sprite->height > 0 && sprite->y + sprite->height <= image.height);
    }
    tecs_despawn(world, entity);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!world)
        set_up();
    write_input("sheet.json", data, size);
    const tecs_asset *known = tecs_asset_find(&tecs_sheets, "sheet.json");
    tecs_sheet sheet = {known ? known->id : 0};
    int length = tecs_sheet_length(sheet);
    if (length ? tecs_gfx_reload(world, "sheet.json") < 0 : !(sheet = tecs_sheet_load(world, "sheet.json")).id) {
        REQUIRE(strncmp(tecs_error(), "sheet.json:", strlen("sheet.json:")) == 0 && tecs_sheet_length(sheet) == length);
        return 0;
    }
    const tecs_sheet_record *record = tecs_asset_at(&tecs_sheets, sheet.id);
    for (uint32_t i = 0; i < record->content.clips.count && i < 8; i++)
        play(sheet, tecs_sheet_clip(record, record->content.clips.at[i].name), i % 2 ? -1.5F : 3);
    return 0;
}
