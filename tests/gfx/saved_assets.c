// What a restore makes of images, sheets, fonts and materials, in a process that has not loaded them.
#include "assets/font.h"
#include "assets/image.h"
#include "assets/sheet.h"
#include "assets/snapshot.h"
#include "fixture.h"
#include "render/material.h"

#include <stdio.h>

static tecs_buffer snapshot;

static void save(void)
{
    assert_true(tecs_save(world, &snapshot, NULL));
}

static void restore(void)
{
    assert_true(tecs_restore(world, snapshot.data, snapshot.size));
}

// Forgets all assets, and shifts the ids of those that come.
static void start_new_process(void)
{
    assert_int_equal(close_world(NULL), 0);
    tecs_assets *stores[] = {&tecs_images, &tecs_sheets, &tecs_fonts, &tecs_materials};
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        tecs_assets_free(stores[i]);
        tecs_asset_reserve(stores[i], "other");
    }
    assert_int_equal(open_world(NULL), 0);
    tecs_on_restore_note(world, NULL, NULL);
}

static int finish(void **state)
{
    tecs_buffer_free(&snapshot);
    start_new_process();
    return close_world(state);
}

// The report has these lines, in any order, and no others.
#define assert_notes(...) check_notes((const char *[]){__VA_ARGS__, NULL})
static void check_notes(const char *const *parts)
{
    size_t count = 0;
    for (; parts[count]; count++) {
        const char *line;
        for (size_t i = 0; (line = tecs_restore_note_at(world, i)) && !strstr(line, parts[count]); i++)
            continue;
        if (!line)
            fail_msg("no line has: %s", parts[count]);
    }
    assert_null(tecs_restore_note_at(world, count));
}

static void write_trimmed_sheet(const char *path, const char *image)
{
    char text[256];
    snprintf(
        text, sizeof text,
        "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 2}, \"sourceSize\": {\"w\": 3, \"h\": 2}}],"
        "\"meta\": {\"image\": \"%s\"}}",
        image);
    write_text(path, text);
}

static tecs_entity place(int slot, tecs_value drawable)
{
    return tecs_spawn(world, TECS(Transform2D, .x = 10 + 20 * (float)slot, .y = 20, .scale_x = 4, .scale_y = 4),
                      drawable);
}

static void what_code_made_looks_the_same_in_a_new_process(void **state)
{
    (void)state;
    write_png("hero.png", RED, 8, 2);
    write_trimmed_sheet("hero.json", "hero.png");
    write_font("caption.ttf");
    frame();
    tecs_image strip = image_of("strip \x02 é", 4, 1, (uint32_t[]){RED, GREEN, 0x000100ff, BLUE});
    tecs_image named = tecs_image_load_as(world, "hero.png", "hero");
    tecs_image_set_material_maps(world, strip, (tecs_material_maps){.emission = gradient(4, 1)});
    tecs_image_set_sampling(world, named, TECS_LINEAR, TECS_REPEAT);
    tecs_image_set_occluders(world, named, (float[]){0, 3}, 2);
    tecs_sheet grid = tecs_sheet_grid(world, .name = "blink", .image = strip, .frame_width = 1, .frame_height = 1,
                                      .frame_seconds = 1 / 60.0, .tags = {{"back", 1, 3, TECS_REVERSE}});
    place(0, TECS(Animation, .sheet = grid, .tag = "back"));
    tecs_set(world, place(1, TECS(Sprite, .image = named, .width = 3, .height = 5)),
             TECS(Material,
                  .id = tecs_material_create(world, "tint", "void material(inout Surface s) { s.color.b = 1.0; }")));
    Sprite still = tecs_sheet_sprite(tecs_sheet_load(world, "hero.json"), 0);
    place(2, TECS_FROM(Sprite, &still));
    place(4, TECS(Text, .text = "Hi", .size = 6, .font = tecs_font_load(world, "caption.ttf")));
    save();
    uint64_t pictures[3];
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        frame();
        pictures[i] = picture_hash();
    }
    assert_true(pictures[0] != pictures[1]);

    start_new_process();
    restore();
    assert_notes(NULL);
    tecs_buffer again = {0};
    assert_true(tecs_save(world, &again, NULL));
    assert_int_equal(again.size, snapshot.size);
    assert_memory_equal(again.data, snapshot.data, again.size);
    tecs_buffer_free(&again);
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        frame();
        assert_true(picture_hash() == pictures[i]);
    }
    const tecs_image_record *hero = tecs_asset_find(&tecs_images, "hero");
    assert_true(hero->filter == TECS_LINEAR && hero->occluders.count == 2 && hero->occluders.at[1] == 3);
    assert_non_null(((tecs_asset *)tecs_asset_find(&tecs_fonts, "caption.ttf"))->path);
}

static tecs_sheet cut_into(int side)
{
    return tecs_sheet_grid(world, .name = "foes", .image = tecs_image_load(world, "foes.png"), .frame_width = side,
                           .frame_height = side);
}

static void an_update_of_files_and_of_the_plugin_shows(void **state)
{
    (void)state;
    write_png("foes.png", RED, 8, 8);
    place(0, TECS(Animation, .sheet = cut_into(4)));
    place(1, TECS(Sprite, .image = tecs_image_load_as(world, "foes.png", "boss"), .width = 1, .height = 1));
    place(2, TECS(Sprite, .image = image_of("dot", 1, 1, (uint32_t[]){RED})));
    save();

    start_new_process();
    write_png("foes.png", GREEN, 8, 8);
    cut_into(2);
    image_of("dot", 1, 1, (uint32_t[]){BLUE});
    restore();
    frame();
    assert_int_equal(count_of(GREEN), (2 * 2 + 1) * 16);
    assert_int_equal(count_of(BLUE), 16);
}

static void what_play_has_changed_comes_back(void **state)
{
    (void)state;
    write_png("foes.png", RED, 8, 8);
    cut_into(2);
    place(1, TECS(Sprite, .image = image_of("fog", 1, 1, (uint32_t[]){BLUE})));
    frame();
    place(0, TECS(Animation, .sheet = cut_into(4)));
    image_of("fog", 1, 1, (uint32_t[]){GREEN});
    save();

    for (int process = 0; process < 2; process++) {
        cut_into(2);
        image_of("fog", 1, 1, (uint32_t[]){BLUE});
        restore();
        frame();
        assert_int_equal(count_of(RED), 4 * 4 * 16);
        assert_int_equal(count_of(GREEN), 16);
        restore();
        assert_int_equal(frame().image_bytes, 0); // a rollback leaves alone what is the same
        start_new_process();
    }
}

static void the_plugins_large_images_do_not_swell_a_save(void **state)
{
    (void)state;
    static uint32_t noise[512 * 512];
    for (size_t i = 0; i < COUNT_OF(noise); i++)
        noise[i] = random_below(UINT32_MAX);
    tecs_image_options atlas = {.name = "atlas", .width = 512, .height = 512, .pixels = noise};
    place(0, TECS(Sprite, .image = tecs_image_upload_raw(world, &atlas)));
    save();
    assert_in_range(snapshot.size, 1, 4000);
    start_new_process();
    restore();
    assert_notes("is missing: its pixels were left for the game's plugin to upload");
    tecs_image_upload_raw(world, &atlas);
    restore();
    assert_notes(NULL);
}

static void write_art(void)
{
    write_png("gone.png", RED, 4, 2);
    write_trimmed_sheet("gone.json", "gone.png");
    write_text("gone.glsl", "void material(inout Surface s) { s.color.b = 1.0; }");
    write_font("gone.ttf");
}

static void missing_files_are_noted_and_keep_their_names(void **state)
{
    (void)state;
    write_art();
    tecs_image image = tecs_image_load_as(world, "gone.png", "own name");
    tecs_sheet grid = tecs_sheet_grid(world, .name = "grid", .image = image, .frame_width = 2, .frame_height = 2);
    tecs_entity waiting = place(0, TECS(Animation, .sheet = grid, .speed = 0));
    tecs_set(world, place(1, TECS(Animation, .sheet = tecs_sheet_load(world, "gone.json"))),
             TECS(Material, .id = tecs_material_load(world, "gone.glsl")));
    place(3, TECS(Text, .text = "Hi", .size = 6, .font = tecs_font_load(world, "gone.ttf")));
    save();
    frame();
    uint64_t whole = picture_hash();

    start_new_process();
    assert_false(remove("gone.png") || remove("gone.json") || remove("gone.glsl") || remove("gone.ttf"));
    restore();
    assert_notes("the image \"own name\" is missing: gone.png: ", "the sheet \"grid\" is missing",
                 "the sheet \"gone.json\" is missing", "the material \"gone.glsl\" is missing",
                 "the font \"gone.ttf\" is missing");
    frame();
    assert_false(tecs_play(world, waiting, NULL));
    save();

    write_art(); // as under tecs dev
    assert_true(tecs_gfx_reload(world, "gone.png") > 0);
    frame();
    assert_true(picture_hash() == whole);

    start_new_process();
    restore();
    assert_notes(NULL);
    frame();
    assert_true(picture_hash() == whole);
}

static void a_definition_that_is_cut_short_is_noted(void **state)
{
    (void)state;
    tecs_image image = image_of("dots", 2, 1, (uint32_t[]){RED, BLUE});
    tecs_image_set_material_maps(world, image, (tecs_material_maps){.normal = image});
    tecs_image_set_occluders(world, image, (float[]){1, 2}, 2);
    tecs_sheet_grid(world, .name = "grid", .image = image, .frame_width = 1, .frame_height = 1,
                    .tags = {{"a", .count = 2}});
    char *text = strdup(tecs_asset_saved_name(tecs_asset_find(&tecs_sheets, "grid")));
    start_new_process();
    for (size_t length = strlen(text) - 1; length > strlen("grid"); length--) {
        text[length] = 0;
        assert_non_null(tecs_asset_restore(world, &tecs_sheets, text));
        assert_non_null(tecs_restore_note_at(world, 0));
    }
    assert_int_equal(((tecs_asset *)tecs_asset_find(&tecs_sheets, "grid"))->state, ASSET_EMPTY);
    free(text);
}

static const char *image_of_entity(const char *key)
{
    tecs_image_info image = tecs_image_describe(tecs_get(world, tecs_by_key(world, key), Sprite)->image);
    return image.pixels ? image.name : "none";
}

// Version 0.1.0 wrote the file.
static void names_of_format_1_resolve(void **state)
{
    (void)state;
    start_new_process();
    write_png("old.png", RED, 8, 2);
    write_trimmed_sheet("old.json", "old.png");
    write_text("old.glsl", "void material(inout Surface s) {}");
    write_font("old.ttf");
    assert_true(tecs_restore_file(world, TECS_SOURCE_DIR "/tests/gfx/version1.snapshot"));
    assert_notes("the image \"drawn\" is missing", "the sheet \"old.png\" is missing");
    frame();
    assert_string_equal(image_of_entity("file"), "old.png");
    assert_string_equal(image_of_entity("keyed"), "old.png#ff00ff");
    assert_string_equal(image_of_entity("trimmed"), "old.json#0");

    // It had no definitions, so these two wait for the game.
    image_of("drawn", 1, 1, (uint32_t[]){RED});
    tecs_sheet_grid(world, .image = tecs_image_load(world, "old.png"), .frame_width = 2, .frame_height = 2);
    frame_of(0.1);
    assert_string_equal(image_of_entity("uploaded"), "drawn");
    assert_int_equal(tecs_get(world, tecs_by_key(world, "grid"), Sprite)->x, 2);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, open_world, finish)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(what_code_made_looks_the_same_in_a_new_process),
        CASE(an_update_of_files_and_of_the_plugin_shows),
        CASE(what_play_has_changed_comes_back),
        CASE(the_plugins_large_images_do_not_swell_a_save),
        CASE(missing_files_are_noted_and_keep_their_names),
        CASE(a_definition_that_is_cut_short_is_noted),
        CASE(names_of_format_1_resolve),
    };
    return RUN_TESTS(tests);
}
