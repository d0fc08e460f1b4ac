// The save of a game that uses all parts is refused, or it gives a game that runs on and can be saved again.
#include "ecs/snapshot/format.h"
#include "fuzz.h"
#include "support/fair.h"

#include <string.h>

static tecs_app *start(void)
{
    tecs_app *app = tecs_app_create(&(tecs_config){.root = TECS_SOURCE_DIR "/tests/lua/assets"});
    REQUIRE(app && fair_install(tecs_app_world(app)));
    tecs_on_error(tecs_app_world(app), NULL, NULL);
    tecs_on_restore_note(tecs_app_world(app), NULL, NULL);
    return app;
}

static void play(tecs_world *world, int frames)
{
    for (int frame = 0; frame < frames; frame++)
        tecs_update(world, 1.0 / 60);
}

// The input is a list of changes to a good save, so that it stays short and outlives the format: each is two bytes for
// the place, and four to write there.
static void spoil(tecs_buffer *save, const uint8_t *changes, size_t size)
{
    size_t places = save->size - SNAPSHOT_HEADER_SIZE - 4;
    REQUIRE(places <= UINT16_MAX);
    for (; size >= 6; changes += 6, size -= 6)
        memcpy(save->data + SNAPSHOT_HEADER_SIZE + (changes[0] | changes[1] << 8) % places, changes + 2, 4);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tecs_app *app = start();
    tecs_world *world = tecs_app_world(app);
    tecs_buffer save = {0};
    REQUIRE(tecs_tiled_spawn(world, tecs_tiled_load(world, "room.tmx"), &(tecs_tiled_options){.collision = true}));
    REQUIRE(fair_spawn(world, (tecs_vec2){16, 8}, 9));
    play(world, 2);
    REQUIRE(tecs_save(world, &save, NULL) && !tecs_stats(world).errors);

    spoil(&save, data, size);
    REQUIRE(tecs_restore(world, save.data, save.size) || size >= 6);
    play(world, 3);
    REQUIRE(tecs_save(world, &save, NULL));
    tecs_buffer_free(&save);
    tecs_app_destroy(app);
    return 0;
}
