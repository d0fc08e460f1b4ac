// What `make demo` and `make town` show, the town in C and in Lua, and that town as a place to walk in.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "os/os.h"

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>
#include <tecs/tecs.h>

// The shell gets the two trees from the environment, so their paths may hold anything.
static int shell(const char *command)
{
    setenv("SOURCE", TECS_SOURCE_DIR, true);
    setenv("BUILD", TECS_BUILD_DIR, true);
    setenv("XDG_DATA_HOME", TECS_BUILD_DIR "/tests/demo/saves", true); // and not the player's own settings
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("MAP");
    return system(command); // NOLINT(cert-env33-c)
}

static tecs_image_info picture(const char *path)
{
    tecs_image_info info = tecs_image_describe(tecs_image_load(NULL, path));
    assert_non_null(info.pixels);
    assert_int_equal(info.width, 1280);
    assert_int_equal(info.height, 720);
    return info;
}

static void assert_logged(const char *part)
{
    tecs_buffer log = {0};
    assert_true(tecs_os_read_file("log.txt", &log));
    assert_non_null(strstr((const char *)log.data, part));
    tecs_buffer_free(&log);
}

static void the_demo_is_the_game(void **state)
{
    (void)state;
    assert_int_equal(shell("\"$SOURCE/examples/play\" \"$BUILD\" glimmer >log.txt && cp \"$BUILD/demo.png\" game.png"),
                     0);
    assert_logged("ran headless and wrote");
    const uint8_t *logo = picture("game.png").pixels + ((size_t)105 * 1280 + 465) * 4;
    assert_memory_equal(logo, ((uint8_t[]){0xff, 0xf4, 0xb0}), 3);

    // It is also an ordinary project.
    assert_int_equal(shell("rm -rf glimmer && mkdir glimmer && cd \"$SOURCE/examples/glimmer\" && cp -RL assets src "
                           "\"$OLDPWD/glimmer\" && cd \"$OLDPWD\" && "
                           "\"$BUILD/bin/tecs\" run glimmer --headless --frames 10 --screenshot project.png && cmp "
                           "game.png project.png"),
                     0);
}

static void c_and_lua_draw_the_same_night(void **state)
{
    (void)state;
    assert_int_equal(shell("\"$SOURCE/examples/play\" \"$BUILD\" demo >log.txt && cp \"$BUILD/demo.png\" c.png"), 0);
    assert_logged("ran headless and wrote");
    assert_int_equal(shell("rm -rf lua && cp -RL \"$SOURCE/examples/demo-lua\" lua && "
                           "\"$BUILD/bin/tecs\" run lua --headless --frames 10 --screenshot lua.png"),
                     0);

    tecs_image_info c = picture("c.png"), lua = picture("lua.png");
    int pixels = c.width * c.height, different = 0, moonlit = 0, torchlit = 0;
    for (size_t i = 0; i < (size_t)pixels * 4; i += 4) {
        const uint8_t *a = &c.pixels[i], *b = &lua.pixels[i];
        different += abs(a[0] - b[0]) > 1 || abs(a[1] - b[1]) > 1 || abs(a[2] - b[2]) > 1;
        moonlit += a[0] < 60 && a[2] > a[0];
        torchlit += a[0] > 120 && a[0] > a[2] + 40;
    }
    assert_int_equal(different, 0);
    assert_in_range(moonlit, pixels / 4, pixels);
    assert_in_range(torchlit, pixels / 50, pixels);
}

static void another_map_is_shown_and_a_missing_one_named(void **state)
{
    (void)state;
    assert_int_equal(
        shell("cp \"$SOURCE/examples/demo/assets/terrain.png\" . && echo '"
              "<map orientation=\"orthogonal\" width=\"1\" height=\"1\" tilewidth=\"256\" tileheight=\"16\">"
              "<tileset firstgid=\"1\" tilewidth=\"256\" tileheight=\"16\"><image source=\"terrain.png\"/>"
              "</tileset><layer width=\"1\" height=\"1\"><data encoding=\"csv\">1</data></layer></map>"
              "' >'a strip.tmx' && MAP='a strip.tmx' \"$SOURCE/examples/play\" \"$BUILD\" glimmer >log.txt && "
              "cp \"$BUILD/demo.png\" strip.png"),
        0);
    // The map is smaller than the view, so it is centred, at twice its size; its first tile is plain grass.
    const uint8_t *grass = picture("strip.png").pixels + ((size_t)360 * 1280 + 400) * 4;
    assert_memory_equal(grass, ((uint8_t[]){0x55, 0x96, 0x48}), 3);

    assert_int_not_equal(shell("MAP=nowhere.tmx \"$SOURCE/examples/play\" \"$BUILD\" glimmer 2>log.txt"), 0);
    assert_logged("nowhere.tmx");
}

static Transform2D walk(tecs_world *world, float x, float y, float dx, float dy)
{
    Transform2D at = {.x = x, .y = y};
    Body2D body = {.width = 10, .height = 6, .offset_y = -3};
    assert_false(tecs_overlaps(world, x, y - 3, 10, 6));
    for (int step = 0; step < 100; step++)
        tecs_move_and_slide(world, &at, &body, dx / 100, dy / 100);
    return at;
}

static void the_town_is_solid_where_it_looks_so(void **state)
{
    (void)state;
    tecs_world *world = tecs_world_create();
    assert_true(tecs_set_root(world, TECS_SOURCE_DIR "/examples/demo") && tecs_tiled_install(world));
    tecs_map town = tecs_tiled_load(world, "assets/town.tmx");
    assert_true(tecs_tiled_spawn(world, town, &(tecs_tiled_options){.collision = true}));
    assert_int_equal(tecs_tiled_data(world, town)->problem_count, 0);

    assert_float_equal(walk(world, 512, 330, 250, 0).x, 762, 0.01);  // over the bridge
    assert_float_equal(walk(world, 512, 326, -100, 0).x, 499, 0.01); // into the fountain
    assert_float_equal(walk(world, 472, 290, 0, -100).y, 258, 0.01); // into the inn
    assert_float_equal(walk(world, 620, 390, 100, 0).x, 643, 0.01);  // into the river
    tecs_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_is_the_game),
        cmocka_unit_test(c_and_lua_draw_the_same_night),
        cmocka_unit_test(another_map_is_shown_and_a_missing_one_named),
        cmocka_unit_test(the_town_is_solid_where_it_looks_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
