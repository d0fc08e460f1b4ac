// Reads the input as an .aseprite file, and looks at each of its frames and slices.
#include "assets/sheet.h"
#include "folder.h"
#include "fuzz.h"

#include <string.h>
#include <tecs/ecs.h>
#include <tecs/gfx.h>

static void check_inside(Sprite sprite)
{
    tecs_image_info image = tecs_image_describe(sprite.image);
    REQUIRE(image.pixels && sprite.x >= 0 && sprite.y >= 0 && sprite.width > 0 && sprite.height > 0);
    REQUIRE(sprite.x + sprite.width <= image.width && sprite.y + sprite.height <= image.height);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static tecs_world *world;
    if (!world) {
        REQUIRE((world = tecs_world_create()) && tecs_set_root(world, in_memory("")));
        tecs_on_error(world, NULL, NULL);
    }
    write_input("sprite.ase", data, size);
    tecs_sheet sheet = tecs_sheet_load(world, "sprite.ase");
    if (!sheet.id) {
        REQUIRE(strncmp(tecs_error(), "sprite.ase: ", strlen("sprite.ase: ")) == 0);
        return 0;
    }
    const tecs_sheet_record *record = tecs_asset_at(&tecs_sheets, sheet.id);
    for (int frame = 0; frame < tecs_sheet_length(sheet); frame++) {
        check_inside(tecs_sheet_sprite(sheet, frame));
        tecs_slice slice;
        ARRAY_EACH (keys, record->content.slices.named)
            if (tecs_sheet_slice(sheet, keys->name, frame, &slice) && slice.sprite.image.id)
                check_inside(slice.sprite);
    }
    tecs_sheet_unload(sheet);
    return 0;
}
