// Each allocation of the loaders fails in turn: there is an error, all stays as it was, and the next try works.
#include "app/app.h"
#include "child.h"
#include "hosts/sdl/host.h"
#include "os/os.h"
#include "support/allocations.h"

#include <stb_image_write.h>
#include <tecs/tecs.h>
#include <unistd.h>

static tecs_sdl_host native;
static tecs_world *world;

static void no_game(tecs_world *unused)
{
    (void)unused;
}

static int open_host(void **state)
{
    (void)state;
    setenv("TECS_HEADLESS", "1", 1);
    if (!tecs_sdl_open(&native, &(tecs_config){.game = no_game, .root = ".", .window = {.width = 8, .height = 8}}, 0,
                       NULL))
        return 1;
    tecs_on_error(world = native.world, NULL, NULL);
    return 0;
}

static int close_host(void **state)
{
    (void)state;
    return tecs_sdl_close(&native);
}

static const char *named(const char *stem, size_t number, const char *ending)
{
    static char name[64];
    snprintf(name, sizeof name, "%s%zu%s", stem, number, ending);
    return name;
}

// A loader reads each path once, so each round has a number, and files of its own. `check` is told whether it worked.
static void fail_each(void (*prepare)(size_t round), bool (*attempt)(size_t round),
                      void (*check)(size_t round, bool done))
{
    static size_t round;
    for (int lasting = 0; lasting < 2; lasting++) {
        size_t n = 0, refusals = 0;
        for (bool failed = true; failed;) {
            prepare(++round);
            tecs_fail("nothing");
            (lasting ? fail_allocations_from : fail_allocation)(++n);
            bool done = attempt(round);
            failed = stop_failing();
            if (!done && !(failed && tecs_error_code() == TECS_ERROR_OUT_OF_MEMORY))
                fail_msg("allocation %zu: %s", n, tecs_error());
            refusals += !done;
            check(round, done);
            if (!done) {
                assert_true(attempt(round));
                check(round, true);
            }
        }
        assert_true(refusals || !lasting);
    }
}

static void copy_file(const char *from, const char *to)
{
    remove(to);
    assert_int_equal(symlink(from, to), 0);
}

static void write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    assert_true(file && fputs(text, file) >= 0 && !fclose(file));
}

// ---- Images ----

static const uint8_t *grey(int level)
{
    static uint8_t pixels[8 * 8 * 3];
    return memset(pixels, level, sizeof pixels);
}

static void write_images(size_t round)
{
    assert_true(stbi_write_png(named("art", round, ".png"), 8, 8, 3, grey(10), 0));
    assert_true(stbi_write_png(named("art", round, "_n.png"), 8, 8, 3, grey(20), 0));
    assert_true(stbi_write_jpg(named("art", round, ".jpg"), 8, 8, 3, grey(10), 100));
    assert_true(stbi_write_bmp(named("art", round, ".bmp"), 8, 8, 3, grey(10)));
}

static const char *const image_endings[] = {".png", ".jpg", ".bmp"};

static bool load_images(size_t round)
{
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(image_endings); i++)
        done = tecs_image_load(world, named("art", round, image_endings[i])).id;
    return done;
}

static void check_images(size_t round, bool done)
{
    for (size_t i = 0; done && i < COUNT_OF(image_endings); i++) {
        tecs_image_info image = tecs_image_describe(tecs_image_find(named("art", round, image_endings[i])));
        assert_in_range(image.pixels[0], 9, 11);
        assert_int_equal(tecs_image_describe(image.maps.normal).pixels[0], 20);
    }
}

static void images_load(void **state)
{
    (void)state;
    fail_each(write_images, load_images, check_images);
}

// ---- Sheets ----

static void write_sheet(size_t round, int width)
{
    char text[512];
    snprintf(
        text, sizeof text,
        "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 2}, \"sourceSize\": {\"w\": %d, \"h\": 2}}],"
        "\"meta\": {\"image\": \"art%zu.png\", \"frameTags\": [{\"name\": \"a\", \"from\": 0, \"to\": 0}]}}",
        width, round);
    write_text(named("sheet", round, ".json"), text);
}

static void write_new_sheet(size_t round)
{
    write_images(round);
    write_sheet(round, 5);
}

static bool load_sheet(size_t round)
{
    return tecs_sheet_load(world, named("sheet", round, ".json")).id;
}

static void assert_width(size_t round, int width)
{
    Sprite sprite = tecs_sheet_sprite(tecs_sheet_load(world, named("sheet", round, ".json")), 0);
    tecs_image_info image = tecs_image_describe(sprite.image);
    assert_int_equal(sprite.width, width);
    assert_int_equal(image.width, width);
    assert_int_equal(tecs_image_describe(image.maps.normal).width, width);
}

static void check_new_sheet(size_t round, bool done)
{
    if (done)
        assert_width(round, 5);
}

static void save_sheet_again(size_t round)
{
    write_new_sheet(round);
    assert_width(round, 5);
    write_sheet(round, 7);
}

static bool reload_sheet(size_t round)
{
    return tecs_gfx_reload(world, named("sheet", round, ".json")) == 1;
}

static void check_saved_sheet(size_t round, bool done)
{
    assert_width(round, done ? 7 : 5);
}

static bool cut_sheet(size_t round)
{
    tecs_image image = tecs_image_load(world, named("art", round, ".png"));
    return image.id && tecs_sheet_length(tecs_sheet_grid(world, .image = image, .frame_width = 1, .frame_height = 1,
                                                         .tags = {{"a", .count = 2}})) == 64;
}

static void check_nothing(size_t round, bool done)
{
    (void)round, (void)done;
}

static void sheets_load_reload_and_are_cut(void **state)
{
    (void)state;
    fail_each(write_new_sheet, load_sheet, check_new_sheet);
    fail_each(save_sheet_again, reload_sheet, check_saved_sheet);
    fail_each(write_images, cut_sheet, check_nothing);
}

// ---- Fonts and sounds ----

static void copy_font_and_sounds(size_t round)
{
    copy_file(TECS_FONT, named("font", round, ".ttf"));
    copy_file(TECS_SOURCE_DIR "/tests/native/tone.ogg", named("sound", round, ".ogg"));
    copy_file(TECS_SOURCE_DIR "/examples/glimmer/assets/sounds/coin.wav", named("sound", round, ".wav"));
}

static bool load_font_and_sounds(size_t round)
{
    return tecs_font_load(world, named("font", round, ".ttf")).id &&
           tecs_sound_load(world, named("sound", round, ".ogg")).id &&
           tecs_sound_load(world, named("sound", round, ".wav")).id &&
           tecs_music_play(world, named("sound", round, ".ogg"));
}

static void check_music(size_t round, bool done)
{
    (void)round;
    assert_int_equal(tecs_music_playing(world), done);
    tecs_music_stop(world);
}

static void fonts_and_sounds_load(void **state)
{
    (void)state;
    fail_each(copy_font_and_sounds, load_font_and_sounds, check_music);
}

// ---- Recordings ----

static void write_old_recording(size_t round)
{
    (void)round;
    write_text("run.rec", "old");
}

static bool record_and_open(size_t round)
{
    static const char long_text[] =
        "longer than the room that a buffer has at first, so that it has to grow on the way";
    tecs_recorder recorder;
    tecs_recording recording = {0};
    bool done = tecs_recorder_start(&recorder, "run.rec", round) &&
                tecs_recorder_put_event(&recorder, TECS(TextInput, .text = long_text)) &&
                tecs_recorder_put_frame(&recorder, 0.5) && tecs_recording_open(&recording, "run.rec");
    tecs_recorder_stop(&recorder);
    tecs_recording_close(&recording);
    return done;
}

static void check_recording(size_t round, bool done)
{
    tecs_recording recording;
    if (tecs_recording_open(&recording, "run.rec"))
        assert_true(recording.seed == round && recording.frames == 1);
    else
        assert_true(!done && !strcmp((const char *)recording.bytes.data, "old"));
    tecs_recording_close(&recording);
}

static void recordings_are_written_and_read(void **state)
{
    (void)state;
    fail_each(write_old_recording, record_and_open, check_recording);
}

// ---- A whole start ----

static bool create_app(size_t round)
{
    (void)round;
    tecs_app *app = tecs_app_create(&(tecs_config){0});
    tecs_app_destroy(app);
    return app;
}

static void an_app_is_made(void **state)
{
    (void)state;
    fail_each(write_old_recording, create_app, check_nothing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_load),           cmocka_unit_test(sheets_load_reload_and_are_cut),
        cmocka_unit_test(fonts_and_sounds_load), cmocka_unit_test(recordings_are_written_and_read),
        cmocka_unit_test(an_app_is_made),
    };
    return cmocka_run_group_tests(tests, open_host, close_host);
}
