// Sheets, from grids and from Aseprite's JSON, and the animations that play them.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <string.h>
#include <tecs/ecs.h>
#include <tecs/gfx.h>

#define assert_error(part) assert_non_null(strstr(tecs_error(), part))

static int open_world(void **state)
{
    tecs_world *world = *state = tecs_world_create();
    tecs_on_error(world, NULL, NULL);
    return tecs_gfx_install(world, NULL) ? 0 : -1;
}

static int close_world(void **state)
{
    tecs_world_destroy(*state);
    return 0;
}

static void write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

// An image of 8x2 pixels, whose red counts up from `first`.
static void write_strip(const char *path, int first)
{
    uint8_t pixels[16][4];
    for (int i = 0; i < 16; i++)
        memcpy(pixels[i], (uint8_t[]){first + i, 0, 0, 255}, 4);
    assert_true(tecs_png_write(path, pixels[0], 8, 2));
}

// Four frames of 2x2 pixels and a tenth of a second.
static tecs_sheet four_frames(tecs_world *world)
{
    static const uint8_t pixels[8 * 2 * 4];
    tecs_image image = tecs_image_upload(world, .name = "four", .width = 8, .height = 2, .pixels = pixels);
    return tecs_sheet_grid(world, .image = image, .frame_width = 2, .frame_height = 2,
                           .tags = {{"forward", 1, 3, TECS_FORWARD},
                                    {"reverse", 1, 3, TECS_REVERSE},
                                    {"pingpong", 0, 4, TECS_PINGPONG},
                                    {"pongping", 1, 3, TECS_PINGPONG_REVERSE},
                                    {"still", 2, 1, TECS_PINGPONG}});
}

// The frames, as digits, that the sprite shows now and after each tenth of a second.
static void assert_plays(tecs_world *world, tecs_entity entity, const char *expected)
{
    char shown[16] = "";
    for (size_t i = 0; expected[i]; i++) {
        tecs_update(world, i ? 0.1 : 0);
        shown[i] = (char)('0' + tecs_get(world, entity, Sprite)->x / 2);
        assert_int_equal(tecs_get(world, entity, Animation)->frame, shown[i] - '0');
    }
    assert_string_equal(shown, expected);
}

static void a_grid_has_margins_and_spacing(void **state)
{
    static const uint8_t pixels[12 * 9 * 4];
    tecs_image image = tecs_image_upload(*state, .name = "grid", .width = 12, .height = 9, .pixels = pixels);
    tecs_sheet sheet =
        tecs_sheet_grid(*state, .image = image, .frame_width = 2, .frame_height = 3, .margin = 1, .spacing = 2);
    assert_int_equal(tecs_sheet_length(sheet), 6);
    Sprite last = tecs_sheet_sprite(sheet, 5);
    assert_int_equal(last.image.id, image.id);
    assert_memory_equal(((int[]){last.x, last.y, last.width, last.height}), ((int[]){9, 6, 2, 3}), sizeof(int[4]));
    assert_int_equal(tecs_sheet_sprite(sheet, 6).image.id, 0);

    tecs_sheet down = tecs_sheet_grid(*state, .name = "down", .image = image, .frame_width = 2, .frame_height = 3,
                                      .margin = 1, .spacing = 2, .by_columns = true);
    tecs_spawn(*state, TECS(Animation, .sheet = down));
    tecs_buffer saved = {0};
    assert_true(tecs_save(*state, &saved, NULL));
    tecs_sheet_unload(down);
    assert_true(tecs_restore(*state, saved.data, saved.size));
    tecs_buffer_free(&saved);
    assert_true(tecs_sheet_sprite(down, 3).x == 5 && tecs_sheet_sprite(down, 3).y == 6);

    assert_int_equal(tecs_sheet_grid(*state, .image = image, .frame_width = 2).id, 0);
    assert_error("grid: frames need a width and height");
    tecs_sheet_grid(*state, .image = image, .frame_width = 6, .frame_height = 9, .tags = {{.name = "run", .count = 3}});
    assert_error("\"run\" is empty, or reaches past the sheet's 2 frames");
    assert_int_equal(tecs_sheet_length(sheet), 6);
}

static void tags_play_in_their_direction(void **state)
{
    static const char *const cases[][2] = {{NULL, "012301"},          {"forward", "1231231"}, {"reverse", "3213213"},
                                           {"pingpong", "012321012"}, {"pongping", "321232"}, {"still", "222"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_plays(*state, tecs_spawn(*state, TECS(Animation, .sheet = four_frames(*state), .tag = cases[i][0])),
                     cases[i][1]);
}

static void hundreds_of_sheets_play_side_by_side(void **state)
{
    enum {
        SHEETS = 600
    };
    tecs_world *world = *state;
    tecs_image image = tecs_sheet_sprite(four_frames(world), 0).image;
    tecs_entity entities[2 * SHEETS];
    for (int i = 0; i < 2 * SHEETS; i++) {
        char name[16];
        snprintf(name, sizeof name, "sheet %d", i % SHEETS);
        tecs_sheet sheet = tecs_sheet_grid(world, .name = name, .image = image, .frame_width = 2, .frame_height = 2,
                                           .tags = {{"idle", i % 3, .count = 2}});
        entities[i] = tecs_spawn(world, TECS(Animation, .sheet = sheet, .tag = "idle"));
    }
    tecs_update(world, 0.1);
    for (int i = 0; i < 2 * SHEETS; i++)
        assert_int_equal(tecs_get(world, entities[i], Animation)->frame, i % 3 + 1);
}

static void speed_pauses_and_flips(void **state)
{
    tecs_world *world = *state;
    tecs_sheet sheet = four_frames(world);
    assert_plays(world, tecs_spawn(world, TECS(Animation, .sheet = sheet, .speed = 0.5F)), "0011223300");
    assert_plays(world, tecs_spawn(world, TECS(Animation, .sheet = sheet, .speed = -0.9F)), "032103");
    assert_plays(world, tecs_spawn(world, TECS(Animation, .sheet = sheet, .time = 0.2, .playing = false)), "222");
    assert_plays(world, tecs_spawn(world, TECS(Animation, .sheet = sheet, .tag = "reverse"), TECS(Paused)), "333");

    tecs_entity flipped = tecs_spawn(world, TECS(Animation, .sheet = sheet), TECS(Sprite, .flip_x = true));
    assert_plays(world, flipped, "012");
    assert_true(tecs_get(world, flipped, Sprite)->flip_x);
}

static void count(tecs_world *world, const void *event, void *user)
{
    (void)world;
    assert_string_equal(((const AnimationLooped *)event)->tag, "forward");
    ++*(int *)user;
}

static void ends_are_announced_once(void **state)
{
    tecs_world *world = *state;
    tecs_entity entity = tecs_spawn(world, TECS(Animation, .sheet = four_frames(world), .tag = "forward"));
    int looped = 0, completed = 0;
    tecs_observe(world, entity, AnimationLooped, .call = count, .user = &looped);
    tecs_observe(world, 0, AnimationCompleted, .call = count, .user = &completed);
    assert_plays(world, entity, "1231231");
    assert_int_equal(looped, 2);

    tecs_get_mut(world, entity, Animation)->loop = false;
    assert_plays(world, entity, "123333");
    assert_int_equal(looped, 2);
    assert_int_equal(completed, 1);
    assert_false(tecs_get(world, entity, Animation)->playing);
}

static void play_restarts_all_but_the_running_tag(void **state)
{
    tecs_world *world = *state;
    tecs_entity entity = tecs_spawn(world, TECS(Animation, .sheet = four_frames(world), .tag = "forward"));
    assert_plays(world, entity, "12");
    assert_true(tecs_play(world, entity, "forward"));
    assert_plays(world, entity, "23");
    assert_true(tecs_play(world, entity, "pingpong"));
    assert_plays(world, entity, "01");

    assert_false(tecs_play(world, entity, "jump"));
    assert_error("four has no tag \"jump\"");
    assert_plays(world, entity, "12");

    tecs_spawn(world, TECS(Animation, .sheet = four_frames(world), .tag = "swim"));
    assert_plays(world, entity, "232");
    assert_int_equal(tecs_stats(world).errors, 2);
}

static void aseprite_hashes_keep_their_order_and_durations(void **state)
{
    write_strip("h\xc3\xa9ro sheet.png", 0);
    write_text("hash.json", "\xef\xbb\xbf{\"frames\": {\r\n"
                            "\"z\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 2}, \"duration\": 200},\r\n"
                            "\"a\": {\"frame\": {\"x\": 2, \"y\": 0, \"w\": 2, \"h\": 2}, \"duration\": 100},\r\n"
                            "\"m\": {\"frame\": {\"x\": 4, \"y\": 0, \"w\": 2, \"h\": 2}, \"duration\": 300}},\r\n"
                            "\"meta\": {\"image\": \"C:\\\\Art\\\\h\\u00e9ro sheet.png\", \"frameTags\": [\r\n"
                            "{\"name\": \"back\", \"from\": 0, \"to\": 2, \"direction\": \"reverse\"}]}}\r\n");
    tecs_sheet sheet = tecs_sheet_load(*state, "hash.json");
    assert_int_equal(tecs_sheet_load(*state, "./hash.json").id, sheet.id);
    assert_plays(*state, tecs_spawn(*state, TECS(Animation, .sheet = sheet)), "0012220");
    assert_plays(*state, tecs_spawn(*state, TECS(Animation, .sheet = sheet, .tag = "back")), "2221002");
}

static const uint8_t *pixel_of(tecs_image image, const Sprite *frame, int x, int y)
{
    tecs_image_info info = tecs_image_describe(image);
    return info.pixels + ((size_t)(frame->y + y) * info.width + frame->x + x) * 4;
}

static void trimmed_frames_get_their_margins_back(void **state)
{
    write_strip("trimmed.png", 10);
    write_strip("trimmed_n.png", 100);
    write_text("trimmed.json", "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 2}},"
                               "{\"frame\": {\"x\": 5, \"y\": 1, \"w\": 3, \"h\": 1},"
                               " \"spriteSourceSize\": {\"x\": 1, \"y\": 2}, \"sourceSize\": {\"w\": 5, \"h\": 4}}],"
                               "\"meta\": {\"image\": \"trimmed.png\"}}");
    Sprite frame = tecs_sheet_sprite(tecs_sheet_load(*state, "trimmed.json"), 1);
    assert_int_equal(frame.width, 5);
    assert_int_equal(frame.height, 4);
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 5; x++)
            assert_int_equal(pixel_of(frame.image, &frame, x, y)[0], y == 2 && x >= 1 && x <= 3 ? 22 + x : 0);
    assert_int_equal(pixel_of(tecs_image_describe(frame.image).maps.normal, &frame, 1, 2)[0], 113);

    write_strip("trimmed.png", 50);
    assert_true(tecs_gfx_reload(*state, "trimmed.png") > 0);
    assert_int_equal(pixel_of(frame.image, &frame, 1, 2)[0], 63);
}

static void padding_is_cut_off_and_rotated_frames_stand_up(void **state)
{
    uint8_t pixels[8 * 4][4] = {0};
    for (int i = 0; i < 8 * 4; i++)
        pixels[i][0] = (uint8_t)i;
    assert_true(tecs_png_write("packed.png", pixels[0], 8, 4));
    write_text(
        "packed.json",
        "{\"frames\": {\"padded\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 3},"
        " \"spriteSourceSize\": {\"x\": 2, \"y\": 2, \"w\": 2, \"h\": 1}, \"sourceSize\": {\"w\": 4, \"h\": 3}},"
        "\"turned.png\": {\"frame\": {\"x\": 6, \"y\": 1, \"w\": 3, \"h\": 2}, \"rotated\": true,"
        " \"spriteSourceSize\": {\"x\": 1, \"y\": 0, \"w\": 3, \"h\": 2}, \"sourceSize\": {\"w\": 4, \"h\": 3}}},"
        "\"meta\": {\"image\": \"packed.png\"}}");
    static const uint8_t expected[2][12] = {{[10] = 9, 10}, {0, 15, 23, 31, 0, 14, 22, 30}};
    tecs_sheet sheet = tecs_sheet_load(*state, "packed.json");
    for (int i = 0; i < 2; i++) {
        Sprite frame = tecs_sheet_sprite(sheet, i);
        assert_true(frame.width == 4 && frame.height == 3);
        for (int at = 0; at < 12; at++)
            assert_int_equal(pixel_of(frame.image, &frame, at % 4, at / 4)[0], expected[i][at]);
    }
    assert_int_equal(tecs_sheet_find(sheet, "turned.png"), 1);
    assert_int_equal(tecs_sheet_find(sheet, "absent.png"), -1);
}

#define TAG(name, from, to, more) "{\"name\": \"" name "\", \"from\": " #from ", \"to\": " #to more "}"

// Up to four frames, whose names all have that ending.
static tecs_sheet load_export(tecs_world *world, const char *ending, const char *const names[4], const char *meta)
{
    char text[2048] = "{\"frames\": {";
    for (int i = 0; i < 4 && names[i]; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text),
                 "%s\"%s%s\": {\"frame\": {\"x\": %d, \"y\": 0, \"w\": 2, \"h\": 2}}", i ? "," : "", names[i], ending,
                 2 * i);
    snprintf(text + strlen(text), sizeof text - strlen(text),
             "}, \"meta\": {\"image\": \"export.png\", \"frameTags\": [%s]}}", meta);
    write_strip("export.png", 0);
    write_text("export.json", text);
    tecs_sheet sheet = tecs_sheet_load(world, "export.json");
    assert_int_not_equal(sheet.id, 0);
    return sheet;
}

// NULL if the sheet must lack the tag.
static void assert_tag_plays(tecs_world *world, tecs_sheet sheet, const char *tag, const char *expected)
{
    tecs_entity entity = tecs_spawn(world, TECS(Animation, .sheet = sheet));
    assert_int_equal(tecs_play(world, entity, tag), expected != NULL);
    if (expected)
        assert_plays(world, entity, expected);
    tecs_despawn(world, entity);
}

static void tags_find_their_frames_in_any_export(void **state)
{
    static const char both[] = TAG("idle", 0, 1, "") "," TAG("run", 2, 4, "");
    static const char nested[] = TAG("idle", 0, 2, "") "," TAG("run", 2, 2, "");
    static const char even[] = TAG("idle", 0, 1, "") "," TAG("run", 2, 3, "");
    static const struct {
        const char *ending, *names[4], *tags, *idle, *run;
    } cases[] = {
        {".aseprite", {"a #run 0", "a #run 1", "a #run 2"}, both, NULL, "0120"},           // one tag
        {".aseprite", {"a #run 0", "a #run 1"}, even, NULL, "010"},                        // as long as another
        {".aseprite", {"a 0", "a 1", "a 2"}, both, NULL, "0120"},                          // which is not named
        {".aseprite", {"a 1", "a 2", "a 4"}, both, "00", "121"},                           // Ignore Empty
        {".aseprite", {"a 0", "a 1", "a 2", "a 3"}, both, "010", "232"},                   // with the last one empty
        {".aseprite", {"a_idle 2", "a_idle 3", "a_idle 4"}, both, NULL, "0120"},           // with a whole tag empty
        {".ase", {"a #idle 0", "a #idle 1", "a #idle 2", "a #run"}, nested, "0120", "33"}, // Split Tags
        {".ase", {"a #idle 1", "a #run 0", "a #run 2"}, both, "00", "121"},                // and Ignore Empty
        {"", {"a_idle_0", "a_idle_1", "a_idle_2", "a_run_0"}, nested, "0120", "33"},       // and other names
        {".ase", {"a (x) 1", "a (x) 2", "a (y) 0", "a (y) 1"}, both, "00", "11"},          // Split Layers
        {".aseprite", {"a 1", "a 2", "a 3", "a 4"}, even, "010", "232"},                   // {frame1}
        {".ase",
         {"a 0", "a 1", "b 0", "b 1"},
         TAG("idle", 0, 1, "") "," TAG("run", 0, 1, ""),
         "010",
         "232"},                                                                // two sprites
        {".ase", {"level 2"}, TAG("idle", 0, 0, ""), "00", NULL},               // a number in the title
        {".png", {"b10", "b20", "b30", "b40"}, even, "010", "232"},             // tags written by hand
        {".png", {"run_09", "run_10", "idle_01", "idle_02"}, "", "232", "010"}, // TexturePacker
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tecs_sheet sheet = load_export(*state, cases[i].ending, cases[i].names, cases[i].tags);
        assert_tag_plays(*state, sheet, "idle", cases[i].idle);
        assert_tag_plays(*state, sheet, "run", cases[i].run);
        tecs_sheet_unload(sheet);
    }
}

static void slices_count_the_frames_of_the_sprite(void **state)
{
    tecs_sheet sheet = load_export(
        *state, ".aseprite", (const char *[4]){"a #run 0", "a #run 2"},
        TAG("run", 2, 4,
            "") "], \"slices\": [{\"name\": \"box\", \"keys\": ["
                "{\"frame\": 1, \"bounds\": {\"x\": -1, \"y\": 0, \"w\": 2, \"h\": 2}},"
                "{\"frame\": 4, \"bounds\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 2}, \"pivot\": {\"x\": 1, \"y\": 2},"
                " \"center\": {\"x\": 1, \"y\": 0, \"w\": 1, \"h\": 1}}]}");
    tecs_slice slice;
    assert_true(tecs_sheet_slice(sheet, "box", 0, &slice));
    assert_true(slice.bounds.x == -1 && slice.frame_pivot.x == 0 && slice.nine_slice.left == 0);
    assert_true(tecs_sheet_slice(sheet, "box", 1, &slice));
    assert_true(slice.sprite.x == 2 && slice.pivot.y == 1 && slice.nine_slice.left == 1 &&
                slice.nine_slice.bottom == 1);
    tecs_sheet_unload(sheet);
}

static void a_tag_repeats_as_often_as_it_says(void **state)
{
#define REPEAT(count, direction) TAG("forward", 0, 2, ", \"repeat\": \"" #count "\", \"direction\": \"" direction "\"")
    static const char *const cases[][2] = {
        {REPEAT(1, "forward"), "01222"},      {REPEAT(2, "reverse"), "21021000"},
        {REPEAT(1, "pingpong"), "01222"},     {REPEAT(2, "pingpong"), "0121000"},
        {REPEAT(3, "pingpong"), "012101222"}, {REPEAT(2, "pingpong_reverse"), "2101222"},
    };
    int completed = 0;
    tecs_observe(*state, 0, AnimationCompleted, .call = count, .user = &completed);
    for (int i = 0; i < (int)(sizeof cases / sizeof *cases); i++) {
        tecs_sheet sheet = load_export(*state, "", (const char *[4]){"a", "b", "c"}, cases[i][0]);
        assert_tag_plays(*state, sheet, "forward", cases[i][1]);
        assert_int_equal(completed, i + 1);
        tecs_sheet_unload(sheet);
    }
}

static void write_one_frame(const char *path, const char *frame, const char *meta)
{
    char text[256];
    snprintf(text, sizeof text, "{\"frames\": [\n{\"frame\": {\"y\": 0, \"w\": 2, \"h\": 2, %s}],\n\"meta\": {%s}}",
             frame, meta);
    write_text(path, text);
}

static void a_broken_save_is_named_and_changes_nothing(void **state)
{
    static const char image[] = "\"image\": \"one.png\"";
    static const char *const cases[][3] = {
        {"\"x\": 7}", image, "one.json: frame 0 does not lie inside one.png, which is 8x2"},
        {"\"x\": \"left\"}", image, "one.json: frame 0 needs whole numbers"},
        {"\"x\": 0, \"w\": 3}, \"rotated\": true", image, "one.json: frame 0 does not lie inside"},
        {"\"x\": 0}", "\"frameTags\": [{\"name\": \"a\", \"repeat\": \"x\"}]", "one.json:3: the tag \"a\" needs"},
        {"\"x\": 0}", "\"slices\": [{\"keys\": [{\"bounds\": {\"w\": 1.5}}]}]", "one.json:3: a slice needs"},
        {"\"x\": 0}, \"duration\": 0", image, "one.json: frame 0 needs a duration"},
        {"\"x\": 0}, \"sourceSize\": {\"w\": 9000000, \"h\": 9}", image, "one.json: untrimmed, the frames do not fit"},
        {"\"x\": 0},,", image, "one.json:2: parse error"},
        {"\"x\": 0}", "", "one.json: is not a sheet from Aseprite"},
        {"\"x\": 0}", "\"image\": \"none.png\"", "one.json: its image: none.png: "},
        {"\"x\": 0}", "\"image\": \"one.png\", \"frameTags\": [{\"name\": \"a\", \"from\": 0, \"to\": 1}]",
         "tag \"a\""},
    };
    write_strip("one.png", 0);
    write_one_frame("one.json", "\"x\": 2}", image);
    tecs_sheet sheet = tecs_sheet_load(*state, "one.json");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_one_frame("one.json", cases[i][0], cases[i][1]);
        assert_int_equal(tecs_gfx_reload(*state, "one.json"), -1);
        assert_error(cases[i][2]);
        assert_int_equal(tecs_sheet_sprite(sheet, 0).x, 2);
    }
    write_one_frame("one.json", "\"x\": 4.0}", image);
    assert_int_equal(tecs_gfx_reload(*state, "one.json"), 1);
    assert_int_equal(tecs_sheet_sprite(sheet, 0).x, 4);
}

static void write_row(const char *path, int width)
{
    static const uint8_t pixels[16 * 2 * 4];
    assert_true(tecs_png_write(path, pixels, width, 2));
}

// Frames of 2x2 in a row, which are trimmed if they are part of wider ones.
static void write_row_json(int frames, int whole_width, const char *image)
{
    char text[2048] = "{\"frames\": [";
    for (int i = 0; i < frames; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text),
                 "%s{\"frame\": {\"x\": %d, \"y\": 0, \"w\": 2, \"h\": 2}, \"sourceSize\": {\"w\": %d, \"h\": 2}}",
                 i ? "," : "", 2 * i, whole_width);
    snprintf(text + strlen(text), sizeof text - strlen(text), "], \"meta\": {\"image\": \"%s\"}}", image);
    write_text("row.json", text);
}

static void an_export_reloads_in_any_order(void **state)
{
    tecs_world *world = *state;
    static const char *const files[] = {"row.png", "row.json"};
    for (int variant = 0; variant < 16; variant++) {
        int first = variant & 1, frames = variant & 2 ? 4 : 2, whole_width = variant & 4 ? 3 : 2;
        bool together = variant & 8; // both are on disk by the first reload
        write_row("row.png", 6);
        write_row_json(3, whole_width, "row.png");
        tecs_sheet sheet = tecs_sheet_load(world, "row.json");
        for (int step = 0; step < 2; step++) {
            if (together || (first ^ step) == 0)
                write_row("row.png", 2 * frames);
            if (together || (first ^ step) == 1)
                write_row_json(frames, whole_width, "row.png");
            int outcome = tecs_gfx_reload(world, files[first ^ step]);
            if (together || step)
                assert_true(outcome > 0);
            else if (outcome < 0)
                assert_error("does not lie inside row.png");
        }
        assert_int_equal(tecs_sheet_length(sheet), frames);
        assert_int_equal(tecs_sheet_sprite(sheet, frames - 1).width, whole_width);
        tecs_sheet_unload(sheet);
    }
}

static void a_sheet_waits_for_an_image_under_a_new_name(void **state)
{
    remove("renamed.png");
    write_row("row.png", 4);
    write_row_json(2, 2, "row.png");
    tecs_sheet sheet = tecs_sheet_load(*state, "row.json");
    write_row_json(3, 2, "renamed.png");
    assert_int_equal(tecs_gfx_reload(*state, "row.json"), -1);
    assert_error("its image: renamed.png: ");
    assert_int_equal(tecs_gfx_reload(*state, "other.txt"), 0);
    write_row("renamed.png", 6);
    assert_int_equal(tecs_gfx_reload(*state, "renamed.png"), 1);
    assert_int_equal(tecs_sheet_length(sheet), 3);
    assert_null(tecs_image_describe(tecs_image_find("row.png")).pixels);
}

static void a_grid_follows_its_image(void **state)
{
    tecs_world *world = *state;
    write_row("cut.png", 6);
    tecs_sheet sheet = tecs_sheet_grid(world, .image = tecs_image_load_as(world, "cut.png", "cut"), .frame_width = 2,
                                       .frame_height = 2, .tags = {{"all", .count = 3}});
    write_row("cut.png", 10);
    assert_true(tecs_gfx_reload(world, "cut.png") > 0);
    assert_int_equal(tecs_sheet_length(sheet), 5);

    write_row("cut.png", 4);
    assert_int_equal(tecs_gfx_reload(world, "cut.png"), -1);
    assert_error("the tag \"all\" is empty, or reaches past the sheet's 2 frames");
    assert_int_equal(tecs_sheet_length(sheet), 5);

    tecs_image_upload(world, .name = "cut", .width = 8, .height = 2, .pixels = (uint8_t[8 * 2 * 4]){0});
    assert_int_equal(tecs_sheet_length(sheet), 4);
}

static void a_snapshot_resumes_the_animation(void **state)
{
    tecs_world *world = *state;
    tecs_entity entity = tecs_spawn(world, TECS(Animation, .sheet = four_frames(world), .tag = "pingpong"));
    assert_plays(world, entity, "01232");
    tecs_buffer snapshot = {0};
    assert_true(tecs_save(world, &snapshot, NULL));
    tecs_despawn(world, entity);
    assert_true(tecs_restore(world, snapshot.data, snapshot.size));
    tecs_buffer_free(&snapshot);
    assert_plays(world, entity, "2101");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_world, close_world)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_grid_has_margins_and_spacing),
        TEST(tags_play_in_their_direction),
        TEST(hundreds_of_sheets_play_side_by_side),
        TEST(speed_pauses_and_flips),
        TEST(ends_are_announced_once),
        TEST(play_restarts_all_but_the_running_tag),
        TEST(aseprite_hashes_keep_their_order_and_durations),
        TEST(trimmed_frames_get_their_margins_back),
        TEST(padding_is_cut_off_and_rotated_frames_stand_up),
        TEST(tags_find_their_frames_in_any_export),
        TEST(slices_count_the_frames_of_the_sprite),
        TEST(a_tag_repeats_as_often_as_it_says),
        TEST(a_broken_save_is_named_and_changes_nothing),
        TEST(an_export_reloads_in_any_order),
        TEST(a_sheet_waits_for_an_image_under_a_new_name),
        TEST(a_grid_follows_its_image),
        TEST(a_snapshot_resumes_the_animation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
