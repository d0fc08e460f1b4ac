// Whole runs on a machine that lacks something: OpenGL, a display, room on the disk, or the time to finish a file.
#include "app/recording.h"
#include "child.h"
#include "os/os.h"
#include "support/opengl.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <tecs/tecs.h>
#include <unistd.h>

enum {
    ROOM = 2000 // bytes in a file
};

typedef struct run {
    const char *environment[3]; // NAME=value
    tecs_system_fn *each_frame;
    enum {
        ROOMY,
        FULL_DISK,
        KILLED, // in the midst of writing
    } disk;
} run;

static const run *current;

// Once the driver has started. The write that passes the limit is cut short, and the next fails or ends the process.
static void start(tecs_world *world, float dt)
{
    (void)dt;
    for (int i = 0; i < 1000; i++)
        tecs_spawn(world, TECS(Transform2D, .x = i % 40 - 20, .y = i / 40.0F - 12),
                   TECS(Rectangle, .width = 1, .height = 1),
                   TECS(Tint, .r = tecs_random(world), .g = tecs_random(world), .b = tecs_random(world)));
    signal(SIGXFSZ, current->disk == KILLED ? SIG_DFL : SIG_IGN);
    if (current->disk != ROOMY)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){ROOM, ROOM});
}

static void game(tecs_world *world)
{
    tecs_add_system(world, .phase = TECS_STARTUP, .run = start);
    if (current->each_frame)
        tecs_add_system(world, .phase = TECS_LAST, .run = current->each_frame);
}

static int play(const void *argument)
{
    current = argument;
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    setenv("TECS_HEADLESS", "1", true);
    setenv("TECS_FRAMES", "2", true);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", true); // its files would meet the limit too
    for (size_t i = 0; i < 3 && current->environment[i]; i++)
        putenv((char *)current->environment[i]);
    tecs_config config = {.game = game, .root = ".", .window = {.width = 64, .height = 48}, .hot_reload.enabled = true};
    return tecs_main(&config, 1, (char *[]){"game", "again", NULL});
}

#define PLAY(...) in_child(play, &(run){__VA_ARGS__})
#define IN_WINDOW "TECS_HEADLESS=0", "SDL_VIDEODRIVER=offscreen"

// ---- OpenGL ----

static void a_missing_display_or_driver_is_named(void **state)
{
    (void)state;
    assert_int_equal(PLAY(.environment = {IN_WINDOW}), 0);
    assert_int_equal(PLAY(.environment = {"TECS_HEADLESS=0"}), 1);
    assert_said("game: cannot open a window: ");
    assert_int_equal(PLAY(.environment = {"__EGL_VENDOR_LIBRARY_FILENAMES=none.json"}), 1);
    assert_said("game: cannot draw without a display: there is no EGL driver");
    assert_int_equal(PLAY(.environment = {IN_WINDOW, "__EGL_VENDOR_LIBRARY_FILENAMES=none.json"}), 1);
    assert_said("game: cannot open a window with OpenGL: ");
}

static void too_old_an_opengl_is_named(void **state)
{
    (void)state;
    assert_int_equal(PLAY(.environment = {"MESA_GL_VERSION_OVERRIDE=3.2"}), 1);
    assert_said("EGL has no OpenGL 3.3");
    assert_int_equal(PLAY(.environment = {IN_WINDOW, "MESA_GL_VERSION_OVERRIDE=2.1"}), 1);
    assert_said("the game needs OpenGL 3.3 or later");
    assert_int_equal(PLAY(.environment = {IN_WINDOW, "MESA_GL_VERSION_OVERRIDE=3.3"}), 0);
}

static void misuse_opengl(tecs_world *world, float dt)
{
    (void)world, (void)dt;
    tecs_gl.BindTexture(GL_TEXTURE_2D, 123456);
}

// The first run has the environment that ctest gives every test.
static void a_wrong_call_to_opengl_fails_a_test(void **state)
{
    (void)state;
    assert_int_equal(PLAY(.each_frame = misuse_opengl), 128 + SIGABRT);
    assert_said("OpenGL error: GL_INVALID_OPERATION");
    assert_int_equal(PLAY(.environment = {IN_WINDOW, "MESA_GL_VERSION_OVERRIDE=3.3"}, .each_frame = misuse_opengl),
                     128 + SIGABRT);
    assert_int_equal(PLAY(.environment = {"TECS_GL_DEBUG=0"}, .each_frame = misuse_opengl), 0);
}

// ---- The disk ----

static void write_old(const char *path)
{
    assert_true(tecs_os_replace_file(path, "old", 3));
}

static void assert_old(const char *path)
{
    tecs_buffer file = {0};
    assert_true(tecs_os_read_file(path, &file));
    assert_string_equal((const char *)file.data, "old");
    tecs_buffer_free(&file);
}

static void assert_kept(const char *path, run attempt, const char *message)
{
    write_old(path);
    attempt.disk = KILLED;
    assert_int_equal(in_child(play, &attempt), 128 + SIGXFSZ);
    assert_old(path);
    attempt.disk = FULL_DISK;
    assert_int_equal(in_child(play, &attempt), 1);
    assert_said(message);
    assert_old(path);
}

static void a_screenshot_is_whole_or_the_old_one(void **state)
{
    (void)state;
    assert_kept("shot.png", (run){.environment = {"TECS_SCREENSHOT=shot.png"}}, "shot.png: File too large");
    assert_int_equal(PLAY(.environment = {"TECS_SCREENSHOT=shot.png"}), 0);
    assert_int_equal(tecs_image_describe(tecs_image_load(NULL, "shot.png")).width, 64);
}

static void save(tecs_world *world, float dt)
{
    (void)dt;
    tecs_quit(world, !tecs_save_file(world, "game.save", NULL));
}

static void a_save_is_whole_or_the_old_one(void **state)
{
    (void)state;
    assert_kept("game.save", (run){.each_frame = save}, "game.save: File too large");
}

static void ask_for_restart(tecs_world *world, float dt)
{
    (void)world, (void)dt;
    tecs_os_replace_file(".tecs-hot-reload.snapshot", "old", 3);
    tecs_os_replace_file(".tecs-reload-stamp", "", 0);
}

static void a_restart_leaves_no_half_of_a_snapshot(void **state)
{
    (void)state;
    assert_kept(".tecs-hot-reload.snapshot", (run){.each_frame = ask_for_restart}, "the world could not be saved");
    remove(".tecs-hot-reload.snapshot");
}

static void a_recording_is_good_as_far_as_it_goes(void **state)
{
    (void)state;
    for (int disk = FULL_DISK; disk <= KILLED; disk++) {
        int status = PLAY(.environment = {"TECS_RECORD=run.rec", "TECS_FRAMES=300", "TECS_FAST=1"}, .disk = disk);
        assert_int_equal(status, disk == KILLED ? 128 + SIGXFSZ : 1);
        if (disk == FULL_DISK)
            assert_said("run.rec: the recording ends here: File too large");
        tecs_recording recording;
        assert_true(tecs_recording_open(&recording, "run.rec"));
        assert_in_range(recording.frames, ROOM / 30, ROOM / 9); // each has a time and a checkpoint
        tecs_recording_close(&recording);
    }
}

static int record_without_room(const void *argument)
{
    signal(SIGXFSZ, SIG_IGN);
    tecs_recorder recorder;
    return setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, 20}) || !tecs_recorder_start(&recorder, argument, 1) ||
                   tecs_recorder_put_frame(&recorder, 0)
               ? 2
               : 0;
}

static void a_recording_that_does_not_begin_leaves_the_old_one(void **state)
{
    (void)state;
    write_old("run.rec");
    assert_int_equal(in_child(record_without_room, "run.rec"), 0);
    assert_int_equal(PLAY(.environment = {"TECS_RECORD=run.rec", "TECS_REPLAY=run.rec"}), 1);
    assert_old("run.rec");
    assert_int_equal(PLAY(.environment = {"TECS_RECORD=no/run.rec"}), 1);
    assert_said("no/run.rec: No such file or directory");
}

static void ask_for_paths(tecs_world *world, float dt)
{
    (void)dt;
    char outside[4096];
    tecs_quit(world, !realpath("mine", outside) || tecs_save_path(world, outside) ||
                         tecs_save_path(world, "../../mine") || !tecs_save_path(world, "a/../..b"));
}

static void a_replay_touches_nothing_outside_its_save_folder(void **state)
{
    (void)state;
    write_old("mine");
    assert_int_equal(PLAY(.environment = {"TECS_RECORD=run.rec"}), 0);
    assert_int_equal(PLAY(.environment = {"TECS_REPLAY=run.rec", "XDG_DATA_HOME=."}, .each_frame = ask_for_paths), 0);
    assert_said("../../mine lies outside the save folder");
    assert_old("mine");
}

static void look_for_a_save(tecs_world *world, float dt)
{
    (void)dt;
    tecs_os_remove(tecs_save_path(world, "slots/é")); // from an earlier run of the tests
    tecs_os_remove(tecs_save_path(world, "slots"));
    bool before = tecs_save_exists(world, "slots/é");
    tecs_save_path(world, "slots/é");
    before |= access(tecs_save_path(world, "slots"), F_OK) == 0; // asking makes nothing
    tecs_make_save_folder(world, "slots");
    tecs_save_file(world, tecs_save_path(world, "slots/é"), NULL);
    tecs_quit(world, before || !tecs_save_exists(world, "slots/é") || tecs_save_exists(world, "slots"));
}

static void a_game_can_tell_whether_it_has_a_save(void **state)
{
    (void)state;
    assert_int_equal(PLAY(.environment = {"XDG_DATA_HOME=saves"}, .each_frame = look_for_a_save), 0);
}

int main(int argc, char **argv)
{
    if (argc > 1) // as the game that has restarted
        return strcmp(argv[1], "again") == 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_display_or_driver_is_named),
        cmocka_unit_test(too_old_an_opengl_is_named),
        cmocka_unit_test(a_wrong_call_to_opengl_fails_a_test),
        cmocka_unit_test(a_screenshot_is_whole_or_the_old_one),
        cmocka_unit_test(a_save_is_whole_or_the_old_one),
        cmocka_unit_test(a_restart_leaves_no_half_of_a_snapshot),
        cmocka_unit_test(a_recording_is_good_as_far_as_it_goes),
        cmocka_unit_test(a_recording_that_does_not_begin_leaves_the_old_one),
        cmocka_unit_test(a_replay_touches_nothing_outside_its_save_folder),
        cmocka_unit_test(a_game_can_tell_whether_it_has_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
