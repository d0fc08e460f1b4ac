// Loading in the background: with threads, without them, and in replays.
#include "app/parts.h"
#include "assets/png_reader.h"
#include "os/jobs.h"
#include "os/os.h"

#include <png.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <tecs/tecs.h>

// cmocka needs the headers above.
#include <cmocka.h>

#include "support/allocations.h"

extern const tecs_part tecs_part_audio;

static tecs_app *app;
static tecs_world *world;
static char root[32]; // another for each game, since images belong to the process

// ---- Files ----

static const char *path_of(const char *name)
{
    static char path[128];
    snprintf(path, sizeof path, "%s/%s", root, name);
    return path;
}

static void write_text(const char *name, const char *text)
{
    assert_true(tecs_os_replace_file(path_of(name), text, strlen(text)));
}

static void write_png(const char *name, int side, int type, int depth, bool interlaced, bool transparent)
{
    FILE *file = fopen(path_of(name), "wb");
    assert_non_null(file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_compression_level(png, 1);
    png_set_IHDR(png, info, side, side, depth, type, interlaced, 0, 0);
    png_set_gAMA(png, info, 1);
    uint8_t bytes[4096];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = i < 16 ? 0 : (uint8_t)(i * 2654435761U >> 13);
    if (type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, (png_colorp)(bytes + 16), 1 << depth);
    if (transparent)
        png_set_tRNS(png, info, bytes + 20, 2, &(png_color_16){0});
    png_write_info(png, info);
    for (int passes = png_set_interlace_handling(png), row = 0; row < passes * side; row++)
        png_write_row(png, bytes + row % side);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static void write_image(const char *name, int side)
{
    write_png(name, side, PNG_COLOR_TYPE_RGB, 8, false, false);
}

// Half a second at 22,050 Hz.
static void write_sound(const char *name)
{
    static const uint8_t wav[44 + 22050] =
        "RIFF\x46\x56\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x22\x56\0\0\x44\xac\0\0\2\0\x10\0"
        "data\x22\x56\0\0";
    assert_true(tecs_os_replace_file(path_of(name), wav, sizeof wav));
}

#define MAP(content) "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>" content "</map>"
#define TILESET(image) "<tileset firstgid='1' tilewidth='8' tileheight='8'><image " image "/></tileset>"

static const char *const level[] = {"all.world", "hero.json", "old.json", "sky.png",
                                    "hit.wav",   "small.fnt", "text.ttf"};
enum {
    LEVEL_SIZE = sizeof level / sizeof *level
};

static void write_level(int side)
{
    static int count;
    snprintf(root, sizeof root, "game%d", count++);
    assert_true(tecs_os_make_folder(root));
    for (const char *const *name =
             (const char *const[]){"tiles.png", "tiles_n.png", "hero.png", "sky.png", "page.png", NULL};
         *name; name++)
        write_image(*name, side);
    write_text("all.world",
               "{\"maps\":[{\"fileName\":\"a.tmx\",\"x\":0,\"y\":0},{\"fileName\":\"b.tmx\",\"x\":8,\"y\":0}]}");
    write_text("a.tmx", MAP(TILESET("source='tiles.png'")));
    write_text(
        "b.tmx",
        MAP(TILESET("source='tiles.png' trans='000000'") "<imagelayer><image source='tiles.png'/></imagelayer>"));
    write_text(
        "old.json",
        "{\"height\":1,\"layers\":[],\"orientation\":\"orthogonal\",\"tileheight\":8,\"tilewidth\":8,\"width\":1}");
    write_text("hero.json", "{\"frames\":[{\"frame\":{\"x\":0,\"y\":0,\"w\":8,\"h\":8},\"duration\":100}],"
                            "\"meta\":{\"image\":\"hero.png\",\"layers\":[]}}");
    write_text("small.fnt", "info size=8\ncommon lineHeight=8 base=6\npage id=0 file=\"page.png\"\n"
                            "char id=65 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=5 page=0\n");
    write_sound("hit.wav");
    tecs_buffer font = {0};
    assert_true(tecs_os_read_file(TECS_FONT, &font) && tecs_os_replace_file(path_of("text.ttf"), font.data, font.size));
    tecs_buffer_free(&font);
}

static bool remove_file(const char *name, void *user)
{
    (void)user;
    return tecs_os_remove(path_of(name));
}

// ---- Games ----

// `option` is a variable of the environment, or NULL.
static void start(int threads, const char *option, const char *value)
{
    tecs_config config = {.fps = 10000, .root = root};
    tecs_jobs_set_threads(threads);
    setenv("TECS_HEADLESS", "1", 1);
    if (option)
        setenv(option, value, 1);
    assert_non_null(app = tecs_app_create(&config));
    if (option)
        unsetenv(option);
    assert_true(tecs_app_install_part(app, &tecs_part_audio, &config));
    world = tecs_app_world(app);
}

static void preload_level(void)
{
    for (int i = 0; i < LEVEL_SIZE; i++)
        assert_true(tecs_preload(world, level[i]));
}

static tecs_progress frame(void)
{
    tecs_app_begin_frame(app, false);
    tecs_value event;
    assert_false(tecs_app_replaying(app) && tecs_app_next_replayed(app, &event));
    tecs_app_end_frame(app);
    return tecs_preload_progress(world);
}

// Appends each frame's share to `shares`, if that is given.
static tecs_progress run_until_done(tecs_buffer *shares)
{
    tecs_progress progress = tecs_preload_progress(world);
    while (!progress.done) {
        float before = progress.share;
        progress = frame();
        assert_true(progress.share >= before && progress.share <= 1);
        assert_true(!shares || tecs_buffer_append(shares, &progress.share, sizeof progress.share));
    }
    return progress;
}

// ---- Tests ----

static void what_is_preloaded_needs_its_files_no_more(void **state)
{
    (void)state;
    for (int threads = 1; threads <= 4; threads += 3) {
        write_level(64);
        start(threads, NULL, NULL);
        assert_true(tecs_preload_progress(world).done);
        preload_level();
        assert_true(tecs_preload(world, ".\\sky.png"));
        assert_false(tecs_preload_progress(world).done);
        tecs_progress progress = run_until_done(NULL);
        assert_string_equal(progress.errors, "");
        assert_int_equal(progress.requested, LEVEL_SIZE);
        assert_int_equal(progress.loaded, LEVEL_SIZE);

        assert_true(tecs_os_list_folder(root, remove_file, NULL));
        assert_int_equal(tecs_tiled_data(world, tecs_tiled_load(world, "all.world"))->part_count, 2);
        assert_true(tecs_tiled_load(world, "b.tmx").id && tecs_tiled_load(world, "old.json").id);
        assert_true(tecs_sheet_load(world, "hero.json").id);
        assert_true(tecs_font_load(world, "small.fnt").id && tecs_font_load(world, "text.ttf").id);
        assert_true(tecs_sound_duration(world, tecs_sound_load(world, "hit.wav")) == 0.5);
        assert_int_equal(tecs_image_describe(tecs_image_load(world, "sky.png")).pixels[3], 255);
        assert_int_equal(tecs_image_describe(tecs_image_find("tiles.png#000000")).pixels[3], 0);
        assert_int_equal(tecs_image_describe(tecs_image_find("tiles.png")).maps.normal.id,
                         tecs_image_find("tiles_n.png").id);

        tecs_tiled_unload(world, tecs_tiled_load(world, "all.world"));
        assert_null(tecs_image_describe(tecs_image_find("tiles.png")).pixels);
        assert_int_equal(tecs_stats(world).errors, 0);
        tecs_app_destroy(app);
    }
}

static void a_failed_file_is_named_and_the_rest_goes_on(void **state)
{
    (void)state;
    write_level(16);
    write_text("tiles.png", "GIF89a\x10\x01\x10\x01 cut short");
    write_text("hit.wav", "silence");
    start(2, NULL, NULL);
    preload_level();
    assert_true(tecs_preload(world, "Sky.png"));
    tecs_progress progress = run_until_done(NULL);
    assert_int_equal(progress.failed, 3);
    assert_int_equal(progress.loaded, LEVEL_SIZE - 2);
    assert_non_null(strstr(progress.errors, "tiles.png: "));
    assert_non_null(strstr(progress.errors, "hit.wav: not a sound"));
    assert_non_null(strstr(progress.errors, "there is only sky.png"));

    assert_true(tecs_preload(world, "sky.png"));
    progress = run_until_done(NULL);
    assert_true(progress.requested == 1 && progress.loaded == 1 && !*progress.errors);
    tecs_app_destroy(app);
}

static tecs_buffer shares_of_run(int threads, const char *option, const char *value)
{
    tecs_buffer shares = {0};
    write_level(512);
    start(threads, option, value);
    preload_level();
    assert_int_equal(run_until_done(&shares).loaded, LEVEL_SIZE);
    tecs_app_destroy(app);
    return shares;
}

static void assert_alike(tecs_buffer a, tecs_buffer b)
{
    assert_int_equal(a.size, b.size);
    assert_memory_equal(a.data, b.data, a.size);
    tecs_buffer_free(&a);
    tecs_buffer_free(&b);
}

static void a_replay_advances_as_its_recording_did(void **state)
{
    (void)state;
    tecs_buffer recorded = shares_of_run(4, "TECS_RECORD", "run.rec");
    assert_alike(recorded, shares_of_run(1, "TECS_REPLAY", "run.rec"));
    recorded = shares_of_run(1, "TECS_RECORD", "run.rec");
    assert_alike(recorded, shares_of_run(4, "TECS_REPLAY", "run.rec"));
}

static void fixed_frames_spread_the_work_alike_each_time(void **state)
{
    (void)state;
    tecs_buffer first = shares_of_run(1, "TECS_FRAMES", "1000");
    assert_true(first.size / sizeof(float) > 2);
    assert_alike(first, shares_of_run(4, "TECS_FRAMES", "1000"));
}

static void loading_can_be_left_at_any_point(void **state)
{
    (void)state;
    for (int frames = 0; frames < 6; frames++) {
        write_level(256);
        start(frames % 2 ? 4 : 1, NULL, NULL);
        preload_level();
        assert_false(tecs_set_root(world, "."));
        for (int i = 0; i < frames; i++)
            frame();
        if (frames % 3 == 1) {
            tecs_preload_cancel(world);
            assert_true(tecs_preload_progress(world).done && tecs_set_root(world, root));
            preload_level();
            assert_true(tecs_tiled_load(world, "a.tmx").id); // before its turn
            assert_int_equal(run_until_done(NULL).loaded, LEVEL_SIZE);
        }
        tecs_app_destroy(app);
    }
}

static void a_file_that_is_saved_meanwhile_is_read_again(void **state)
{
    (void)state;
    write_level(16);
    write_png("large.png", 2048, PNG_COLOR_TYPE_GRAY, 1, false, false);
    start(1, "TECS_FRAMES", "1000");
    assert_true(tecs_preload(world, "large.png"));
    assert_false(frame().done);
    write_image("large.png", 8);
    tecs_app_reload_asset(app, "large.png");
    run_until_done(NULL);
    assert_int_equal(tecs_image_describe(tecs_image_find("large.png")).width, 8);
    tecs_app_destroy(app);
}

static void drop_log(const char *message, void *user)
{
    (void)message, (void)user;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    write_level(8);
    tecs_set_log(drop_log, NULL);
    bool failed = true;
    for (size_t n = 1; failed; n++) {
        start(1, "TECS_FRAMES", "1000");
        fail_allocation(n);
        int requested = tecs_preload(world, "a.tmx") + tecs_preload(world, "hit.wav");
        tecs_progress progress = run_until_done(NULL);
        failed = stop_failing();
        assert_int_equal(progress.loaded + progress.failed, requested);
        assert_true(failed || progress.loaded == 2);
        tecs_app_destroy(app);
    }
    tecs_set_log(NULL, NULL);
}

static void expect_same_pixels(int type, int depth, bool interlaced, bool transparent)
{
    tecs_buffer file = {0};
    tecs_png_reader reader = {0};
    write_png("any.png", 37, type, depth, interlaced, transparent);
    assert_true(tecs_os_read_file(path_of("any.png"), &file));
    tecs_image whole = tecs_image_upload(NULL, .name = "whole", .file = file.data, .file_size = file.size);
    while (tecs_png_read_slice(&reader, &file))
        continue;
    assert_true(whole.id && reader.bitmap.pixels);
    assert_memory_equal(reader.bitmap.pixels, tecs_image_describe(whole).pixels, (size_t)37 * 37 * 4);
    tecs_png_reader_free(&reader);

    file.size -= 20;
    while (tecs_png_read_slice(&reader, &file))
        continue;
    assert_null(reader.bitmap.pixels);
    tecs_buffer_free(&file);
}

static void every_kind_of_png_has_the_same_pixels_in_slices(void **state)
{
    (void)state;
    write_level(8);
    for (int variant = 0; variant < 4; variant++) {
        bool interlaced = variant & 1, transparent = variant & 2;
        for (int depth = 1; depth <= 16; depth *= 2) {
            expect_same_pixels(PNG_COLOR_TYPE_GRAY, depth, interlaced, transparent);
            if (depth <= 8)
                expect_same_pixels(PNG_COLOR_TYPE_PALETTE, depth, interlaced, transparent);
            if (depth < 8)
                continue;
            expect_same_pixels(PNG_COLOR_TYPE_RGB, depth, interlaced, transparent);
            expect_same_pixels(transparent ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_GA, depth, interlaced, false);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_preloaded_needs_its_files_no_more),
        cmocka_unit_test(a_failed_file_is_named_and_the_rest_goes_on),
        cmocka_unit_test(a_replay_advances_as_its_recording_did),
        cmocka_unit_test(fixed_frames_spread_the_work_alike_each_time),
        cmocka_unit_test(loading_can_be_left_at_any_point),
        cmocka_unit_test(a_file_that_is_saved_meanwhile_is_read_again),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(every_kind_of_png_has_the_same_pixels_in_slices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
