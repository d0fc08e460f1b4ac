// Aseprite's own files: how their layers are flattened, their tags and slices, and what is wrong with bad ones.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <string.h>
#include <tecs/ecs.h>
#include <tecs/gfx.h>
#include <zlib.h>

#define assert_error(part) assert_non_null(strstr(tecs_error(), part))

// ---- Writing a file ----

enum {
    VISIBLE = 1,
    BACKGROUND = 8,
    REFERENCE = 64,
    GROUP = 1,
    TILEMAP = 2,
    BLENDS_GROUPS = 2,
};

// Colours are written as 0xAABBGGRR, which is their order in memory.
static const uint32_t RED = 0xff0000ff, GREEN = 0xff00ff00, BLUE = 0xffff0000;

static struct {
    uint8_t bytes[1 << 16];
    size_t size, frame, chunk; // where the last frame and its last chunk start
} file;

static void set(size_t at, size_t size, uint32_t number)
{
    for (size_t i = 0; i < size; i++)
        file.bytes[at + i] = (uint8_t)(i < 4 ? number >> 8 * i : 0);
}

// Each digit of `sizes` writes the next number in that many bytes.
static void put_numbers(const char *sizes, const int *numbers)
{
    for (; *sizes; file.size += (size_t)(*sizes++ - '0'))
        set(file.size, (size_t)(*sizes - '0'), (uint32_t)*numbers++);
    set(file.frame, 4, (uint32_t)(file.size - file.frame));
    set(file.chunk, 4, (uint32_t)(file.size - file.chunk));
}
#define put(sizes, ...) put_numbers(sizes, (const int[]){__VA_ARGS__})

static void put_text(const char *text)
{
    put("2", (int)strlen(text));
    while (*text)
        put("1", *text++);
}

static void put_compressed(const void *data, size_t size)
{
    uint8_t packed[256];
    uLongf length = sizeof packed;
    assert_int_equal(compress(packed, &length, data, size), Z_OK);
    for (size_t i = 0; i < length; i++)
        put("1", packed[i]);
}

static void frame(int milliseconds)
{
    file.bytes[6]++;
    file.frame = file.chunk = file.size;
    put("42226", 0, 0xf1fa, 0, milliseconds, 0);
}

static void sprite(int width, int height, int depth, int flags)
{
    memset(&file, 0, sizeof file);
    put("4222224", 0, 0xa5e0, 0, width, height, depth, 1 | flags);
    file.size = 128;
    frame(100);
}

static void chunk(int type)
{
    file.bytes[file.frame + 6]++;
    file.chunk = file.size;
    put("42", 0, type);
}

static void layer(int flags, int type, int level, int blend, int opacity)
{
    chunk(0x2004);
    put("2224213", flags, type, level, 0, blend, opacity, 0);
    put_text("Layer");
    if (type == TILEMAP)
        put("4", 0);
}

static void cel(int on_layer, int x, int y, int opacity, int type, int z_index)
{
    chunk(0x2005);
    put("2221225", on_layer, x, y, opacity, type, z_index, 0);
}

// A cel of one row.
static void row(int on_layer, int x, int z_index, const void *pixels, int count)
{
    cel(on_layer, x, 0, 255, 2, z_index);
    put("22", count, 1);
    put_compressed(pixels, (size_t)count * file.bytes[12] / 8);
}

static void save(const char *path)
{
    FILE *out = fopen(path, "wb");
    assert_non_null(out);
    assert_int_equal(fwrite(file.bytes, 1, file.size, out), file.size);
    assert_int_equal(fclose(out), 0);
}

static tecs_sheet load(tecs_world *world, const char *path)
{
    save(path);
    return tecs_sheet_load(world, path);
}

static uint32_t pixel_of(Sprite shown, int x, int y)
{
    tecs_image_info image = tecs_image_describe(shown.image);
    assert_non_null(image.pixels);
    uint32_t color;
    memcpy(&color, image.pixels + ((size_t)(shown.y + y) * image.width + shown.x + x) * 4, 4);
    return color;
}

static void assert_pixels(tecs_sheet sheet, int index, const uint32_t *expected, size_t count)
{
    Sprite shown = tecs_sheet_sprite(sheet, index);
    assert_int_equal(shown.width * shown.height, count);
    for (int i = 0; i < (int)count; i++)
        assert_int_equal(pixel_of(shown, i % shown.width, i / shown.width), expected[i]);
}
#define assert_frame(sheet, index, ...) \
    assert_pixels(sheet, index, (const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

// ---- Layers ----

static void only_visible_layers_are_drawn_in_the_order_of_their_cels(void **state)
{
    sprite(3, 1, 32, 0);
    layer(VISIBLE, 0, 0, 0, 255);
    layer(VISIBLE, GROUP, 0, 0, 0); // whose opacity does not count without BLENDS_GROUPS
    layer(VISIBLE, 0, 1, 0, 255);
    layer(0, GROUP, 0, 0, 255);
    layer(VISIBLE, 0, 1, 0, 255);
    layer(VISIBLE | REFERENCE, 0, 0, 0, 255);
    row(0, -1, 0, (uint32_t[]){BLUE, RED, RED}, 3);
    row(2, 1, 0, (uint32_t[]){GREEN, GREEN, BLUE}, 3);
    row(4, 0, 0, &BLUE, 1);
    row(5, 0, 0, &BLUE, 1);
    for (int z_index = 1; z_index <= 2; z_index++) {
        frame(100);
        cel(0, 0, 0, 255, 1, z_index);
        put("2", 0);
        row(2, 1, 0, &GREEN, 1);
    }
    frame(100);
    tecs_sheet sheet = load(*state, "layers.aseprite");
    assert_frame(sheet, 0, RED, GREEN, GREEN);
    assert_frame(sheet, 1, BLUE, GREEN, RED);
    assert_frame(sheet, 2, BLUE, RED, RED);
    assert_frame(sheet, 3, 0, 0, 0);
}

static void a_group_is_blended_as_a_whole(void **state)
{
    sprite(2, 1, 32, BLENDS_GROUPS);
    layer(VISIBLE, GROUP, 0, 0, 128);
    layer(VISIBLE, 0, 1, 0, 255);
    layer(VISIBLE, 0, 1, 0, 255);
    row(1, 0, 0, (uint32_t[]){RED, RED}, 2);
    row(2, 1, 0, &GREEN, 1);
    assert_frame(load(*state, "group.aseprite"), 0, 0x800000ff, 0x8000ff00);
}

// The colour (100, 200, 30) over (200, 100, 50), worked out from the formulas of each mode.
static void each_blend_mode_mixes_its_way(void **state)
{
    static const int expected[][3] = {
        {100, 200, 30}, {78, 78, 6},    {222, 222, 74}, {188, 157, 12}, {100, 100, 30},  {200, 200, 50}, {255, 255, 57},
        {115, 57, 0},   {157, 188, 12}, {191, 134, 19}, {100, 100, 20}, {143, 143, 68},  {79, 167, 17},  {210, 97, 40},
        {73, 173, 3},   {227, 127, 77}, {255, 255, 80}, {100, 0, 20},   {255, 128, 255},
    };
    for (int mode = 0; mode < (int)(sizeof expected / sizeof *expected); mode++) {
        sprite(2, 1, 32, 0);
        layer(VISIBLE, 0, 0, 0, 255);
        layer(VISIBLE, 0, 0, mode, 255);
        row(0, 0, 0, &(uint32_t){0xff3264c8}, 1);
        row(1, 0, 0, (uint32_t[]){0xff1ec864, GREEN}, 2);
        tecs_sheet sheet = load(*state, "blend.aseprite");
        uint32_t mixed = pixel_of(tecs_sheet_sprite(sheet, 0), 0, 0);
        for (int i = 0; i < 3; i++)
            assert_in_range((mixed >> 8 * i & 0xff) + 1, expected[mode][i], expected[mode][i] + 2);
        assert_int_equal(pixel_of(tecs_sheet_sprite(sheet, 0), 1, 0), GREEN); // with nothing below
        tecs_sheet_unload(sheet);
    }
}

static void gray_cels_have_opacity(void **state)
{
    sprite(2, 1, 16, 0);
    layer(VISIBLE, 0, 0, 0, 255);
    layer(VISIBLE, 0, 0, 0, 128);
    row(0, 0, 0, (uint8_t[]){0, 255}, 1);
    cel(1, 0, 0, 128, 0, 0);
    put("221111", 2, 1, 255, 255, 255, 255);
    assert_frame(load(*state, "gray.ase"), 0, 0xff404040, 0x40ffffff);
}

static void indexed_cels_follow_the_palette_of_their_frame(void **state)
{
    sprite(3, 1, 8, 0);
    file.bytes[28] = 1; // the transparent index
    chunk(0x0004);
    put("211333", 1, 0, 3, 0x0000ff, 0x00ff00, 0xff0000);
    layer(VISIBLE | BACKGROUND, 0, 0, 0, 255);
    layer(VISIBLE, 0, 0, 0, 255);
    row(0, 0, 0, (uint8_t[]){1, 0, 0}, 3);
    row(1, 1, -5, (uint8_t[]){1, 2}, 2);
    frame(100);
    chunk(0x2019);
    put("444824", 3, 2, 2, 0, 0, 0x7f010203);
    row(1, 0, 0, (uint8_t[]){0, 1, 2}, 3);
    tecs_sheet sheet = load(*state, "indexed.aseprite");
    assert_frame(sheet, 0, GREEN, RED, BLUE);
    assert_frame(sheet, 1, RED, 0, 0x7f010203);
}

static void tiles_are_flipped(void **state)
{
    const uint32_t flip_x = 1U << 31, flip_y = 1U << 30, diagonal = 1U << 29;
    sprite(8, 2, 32, 0);
    chunk(0x2023);
    put("4442288", 0, 6, 2, 2, 2, 0, 0);
    put_text("Tiles");
    size_t length = file.size;
    put("4", 0);
    put_compressed((uint32_t[]){0, 0, 0, 0, RED, GREEN, BLUE, 0}, 32);
    set(length, 4, (uint32_t)(file.size - length - 4));
    layer(VISIBLE, TILEMAP, 0, 0, 255);
    cel(0, 0, 0, 255, 3, 0);
    put("222444482", 5, 1, 32, 0x1fffffff, (int)flip_x, (int)flip_y, (int)diagonal, 0, 0);
    put_compressed((uint32_t[]){1, 1 | flip_y, 1 | diagonal | flip_x, 9, 1}, 20);
    assert_frame(load(*state, "tiles.aseprite"), 0, RED, GREEN, BLUE, 0, BLUE, RED, 0, 0, //
                 BLUE, 0, RED, GREEN, 0, GREEN, 0, 0);
}

// ---- As a sheet ----

// Frames of 8x4 with one pixel, a tag that plays twice, and a slice that moves and then is hidden.
static void hero(uint32_t color, int frames)
{
    sprite(8, 4, 32, 0);
    layer(VISIBLE, 0, 0, 0, 255);
    chunk(0x2018);
    put("28221282", 1, 0, 1, 2, TECS_REVERSE, 2, 0, 0);
    put_text("hit");
    chunk(0x2022);
    put("444", 3, 3, 0);
    put_text("feet");
    put("44444444444", 0, 2, 0, 4, 4, 1, 1, 1, 2, 0, 4);
    put("44444444444", 1, -2, 0, 8, 4, 3, 1, 1, 2, 8, 1);
    put("44444444444", 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    for (int i = 0; i < frames; i++) {
        if (i)
            frame(100 * i);
        row(0, i, 0, &color, 1);
    }
}

static void tags_and_slices_are_read(void **state)
{
    tecs_world *world = *state;
    hero(RED, 3);
    tecs_sheet sheet = load(world, "hero.aseprite");
    tecs_entity entity = tecs_spawn(world, TECS(Animation, .sheet = sheet, .tag = "hit"));
    for (const char *expected = "22122111"; *expected; expected++) {
        tecs_update(world, 0);
        assert_int_equal(tecs_get(world, entity, Animation)->frame, *expected - '0');
        tecs_update(world, 0.1);
    }
    tecs_slice slice;
    assert_true(tecs_sheet_slice(sheet, "feet", 1, &slice));
    assert_true(slice.bounds.x == -2 && slice.sprite.x == 8 && slice.sprite.width == 6);
    assert_true(slice.nine_slice.left == 1 && slice.nine_slice.right == 4 && slice.nine_slice.bottom == 1);
    assert_true(slice.pivot.x == 1 && slice.frame_pivot.x == 0.75F && slice.frame_pivot.y == 0.25F);
    assert_false(tecs_sheet_slice(sheet, "feet", 2, &slice));
    assert_error("hero.aseprite has no slice \"feet\" in frame 2");
}

static void the_pivot_follows_a_slice(void **state)
{
    tecs_world *world = *state;
    hero(RED, 3);
    tecs_sheet sheet = load(world, "pivot.aseprite");
    tecs_entity entity = tecs_spawn(world, TECS(Animation, .sheet = sheet), TECS(AnimationPivot, .slice = "feet"));
    tecs_spawn(world, TECS(Animation, .sheet = sheet), TECS(AnimationPivot, .slice = "foot"));
    tecs_update(world, 0);
    assert_error("pivot.aseprite has no slice \"foot\"");
    assert_memory_equal(tecs_get(world, entity, Pivot), (&(Pivot){0.25F, 1}), sizeof(Pivot));
    tecs_get_mut(world, entity, Sprite)->flip_x = true;
    for (int i = 0; i < 2; i++) {
        tecs_update(world, 0.1);
        assert_memory_equal(tecs_get(world, entity, Pivot), (&(Pivot){0.25F, 0.25F}), sizeof(Pivot));
    }
    assert_int_equal(tecs_stats(world).errors, 1);
}

static void a_save_replaces_it_and_a_snapshot_loads_it(void **state)
{
    tecs_world *world = *state;
    hero(GREEN, 3);
    save("saved_e.aseprite");
    hero(RED, 3);
    tecs_sheet sheet = load(world, "saved.aseprite");
    Sprite still = tecs_sheet_sprite(sheet, 2);
    assert_int_equal(tecs_image_describe(still.image).maps.emission.id, tecs_image_find("saved_e.aseprite").id);
    hero(BLUE, 3);
    save("saved.aseprite");
    assert_true(tecs_gfx_reload(world, "saved.aseprite") > 0);
    assert_int_equal(pixel_of(still, 2, 0), BLUE);

    tecs_entity entity = tecs_spawn(world, TECS(Animation, .sheet = sheet, .tag = "hit"));
    tecs_buffer snapshot = {0};
    assert_true(tecs_save(world, &snapshot, NULL));
    tecs_sheet_unload(sheet);
    assert_null(tecs_image_describe(still.image).pixels);
    assert_true(tecs_restore(world, snapshot.data, snapshot.size));
    tecs_buffer_free(&snapshot);
    tecs_update(world, 0);
    assert_int_equal(pixel_of(*tecs_get(world, entity, Sprite), 2, 0), BLUE);
}

static void a_half_written_save_changes_nothing(void **state)
{
    hero(RED, 2);
    tecs_sheet sheet = load(*state, "cut.aseprite");
    hero(BLUE, 5);
    size_t whole = file.size;
    for (file.size = 0; file.size < whole; file.size += 7) {
        save("cut.aseprite");
        assert_int_equal(tecs_gfx_reload(*state, "cut.aseprite"), -1);
        assert_error("cut.aseprite: ");
        assert_int_equal(pixel_of(tecs_sheet_sprite(sheet, 1), 1, 0), RED);
    }
    file.size = whole;
    save("cut.aseprite");
    assert_true(tecs_gfx_reload(*state, "cut.aseprite") > 0);
    assert_int_equal(pixel_of(tecs_sheet_sprite(sheet, 4), 4, 0), BLUE);
}

static void assert_refused(tecs_world *world, const char *cause)
{
    assert_int_equal(load(world, "bad.aseprite").id, 0);
    assert_string_equal(tecs_error() + strlen("bad.aseprite: "), cause);
}

static void bad_and_boastful_files_are_refused(void **state)
{
    sprite(65535, 65535, 32, 0);
    assert_refused(*state, "its 1 frames of 65535x65535 do not fit into 60000000 pixels, 16384 a side");
    file.bytes[4] = 0;
    assert_refused(*state, "is not a file of Aseprite's");

    sprite(4, 4, 32, 0);
    layer(VISIBLE, 0, 0, 0, 255);
    row(0, 0, 0, &RED, 1);
    file.bytes[file.size - 1] ^= 1;
    assert_refused(*state, "frame 0: layer 0: its compressed pixels are damaged");
    set(file.chunk + 22, 4, 7000 << 16 | 7000);
    assert_refused(*state, "frame 0: a cel has too few bytes for its size of 7000x7000");

    sprite(1000, 1000, 32, BLENDS_GROUPS);
    for (int i = 0; i < 30; i++)
        layer(VISIBLE, GROUP, 0, 0, 255);
    for (int i = 0; i < 30; i++)
        frame(100);
    assert_refused(*state, "its visible layers have more than 500000000 pixels over all frames");
}

static int open_world(void **state)
{
    *state = tecs_world_create();
    tecs_on_error(*state, NULL, NULL);
    return !tecs_gfx_install(*state, NULL);
}

static int close_world(void **state)
{
    tecs_world_destroy(*state);
    return 0;
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_world, close_world)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(only_visible_layers_are_drawn_in_the_order_of_their_cels),
        TEST(a_group_is_blended_as_a_whole),
        TEST(each_blend_mode_mixes_its_way),
        TEST(gray_cels_have_opacity),
        TEST(indexed_cels_follow_the_palette_of_their_frame),
        TEST(tiles_are_flipped),
        TEST(tags_and_slices_are_read),
        TEST(the_pivot_follows_a_slice),
        TEST(a_save_replaces_it_and_a_snapshot_loads_it),
        TEST(a_half_written_save_changes_nothing),
        TEST(bad_and_boastful_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
