// Whole runs that are recorded and replayed: with the saves that they had, and with word of where they depart.
#include "app/recording.h"
#include "app/save_folder.h"
#include "child.h"
#include "os/os.h"

#include <stdlib.h>
#include <tecs/tecs.h>
#include <unistd.h>

#define PLAYERS "replays/player"
#define REPLAYS "replays/tecs-replays/player"

TECS_COMPONENT(Team, (char, rank), (tecs_color, color), (tecs_tiled_cell, home), (tecs_string, motto));
TECS_COMPONENT(Poisoned, (int, turns), TECS_SPARSE);
TECS_RESOURCE(Purse, (int, coins), TECS_PERSISTENT);

typedef struct run {
    const char *recording; // TECS_RECORD=... or TECS_REPLAY=...
    tecs_system_fn *each_frame;
    int crowd;
    const char *identity;
} run;

static const run *current;

static void game(tecs_world *world)
{
    tecs_spawn_batch(world, current->crowd, NULL, TECS(Transform2D));
    tecs_spawn(world, TECS(Key, .value = "hero"), TECS(Team, .motto = "on"), TECS(Poisoned), TECS(Transform2D));
    tecs_set_resource(world, TECS(Purse));
    if (current->each_frame)
        tecs_add_system(world, .phase = TECS_UPDATE, .run = current->each_frame);
}

static int play(const void *argument)
{
    char data[4096];
    current = argument;
    setenv("TECS_HEADLESS", "1", true);
    setenv("TECS_FAST", "1", true);
    setenv("TECS_FRAMES", "60", true);
    setenv("XDG_DATA_HOME", realpath("replays", data), true);
    putenv((char *)current->recording);
    tecs_config config = {.game = game,
                          .root = ".",
                          .identity = current->identity ? current->identity : "player",
                          .window = {.width = 16, .height = 16}};
    return tecs_main(&config, 1, (char *[]){"game", NULL});
}

#define RECORD(...) in_child(play, &(run){.recording = "TECS_RECORD=replays/run.rec", __VA_ARGS__})
#define REPLAY(...) in_child(play, &(run){.recording = "TECS_REPLAY=replays/run.rec", __VA_ARGS__})

static int empty_the_folders(void **state)
{
    (void)state;
    return !tecs_save_folder_unpack("replays", NULL, 0) || !tecs_os_make_folder(PLAYERS);
}

static void write_file(const char *path, const char *text)
{
    assert_true(tecs_os_replace_file(path, text, strlen(text)));
}

static int first_byte(const char *path)
{
    tecs_buffer bytes = {0};
    int byte = path && tecs_os_read_file(path, &bytes) ? bytes.data[0] : 0;
    tecs_buffer_free(&bytes);
    return byte;
}

// ---- The save folder ----

// Exits with what the slot held, or with 1 if there is a stray file, and overwrites the slot.
static void load_and_save(tecs_world *world, float dt)
{
    (void)dt;
    tecs_quit(world, first_byte(tecs_save_path(world, "stray")) ? 1 : first_byte(tecs_save_path(world, "é s/slot")));
    tecs_os_replace_file(tecs_save_path(world, "é s/slot"), "z", 1);
}

static void a_replay_reads_the_saves_that_its_recording_had(void **state)
{
    (void)state;
    assert_true(tecs_os_make_folder(PLAYERS "/é s"));
    write_file(PLAYERS "/é s/slot", "a");
    assert_int_equal(RECORD(.each_frame = load_and_save), 'a');
    write_file(PLAYERS "/é s/slot", "b");
    write_file(PLAYERS "/stray", "x");
    assert_int_equal(REPLAY(.each_frame = load_and_save), 'a');

    write_file(REPLAYS "/stray", "x");
    assert_int_equal(symlink("../../player", REPLAYS "/link"), 0);
    assert_int_equal(REPLAY(.each_frame = load_and_save), 'a');
    assert_int_equal(first_byte(PLAYERS "/é s/slot"), 'b');
}

static void too_large_a_folder_is_copied_instead(void **state)
{
    (void)state;
    assert_true(tecs_os_make_folder(PLAYERS "/é s"));
    write_file(PLAYERS "/film", "");
    assert_int_equal(truncate(PLAYERS "/film", MAX_PACKED_MEGABYTES * 1000L * 1000 + 1), 0);
    assert_int_equal(RECORD(.each_frame = load_and_save), 0);
    assert_said("run.rec is recorded without the save folder");
    assert_int_equal(remove(PLAYERS "/film"), 0);
    write_file(PLAYERS "/é s/slot", "b");
    assert_int_equal(REPLAY(.each_frame = load_and_save), 'b');
    assert_int_equal(first_byte(PLAYERS "/é s/slot"), 'b');
}

static void a_path_that_leads_out_of_the_folder_is_refused(void **state)
{
    (void)state;
    const char *paths[] = {"../a", "a/../../b", "/a", "C:/a", "C:a", "..\\a", "", ".", "./", "a//b", "../"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        tecs_recorder recorder;
        tecs_buffer packed = {0};
        assert_true(tecs_buffer_append(&packed, paths[i], strlen(paths[i]) + 1) &&
                    tecs_buffer_append(&packed, &(uint64_t){0}, 8));
        assert_true(tecs_recorder_start(&recorder, "replays/run.rec", 1) &&
                    tecs_recorder_put_block(&recorder, BLOCK_SAVES, &packed) && tecs_recorder_put_frame(&recorder, 0));
        tecs_recorder_stop(&recorder);
        tecs_buffer_free(&packed);
        tecs_recording recording;
        assert_false(tecs_recording_open(&recording, "replays/run.rec"));
        assert_non_null(strstr(tecs_error(), "is no path within a save folder"));
        tecs_recording_close(&recording);
    }
}

static void ask_for_paths(tecs_world *world, float dt)
{
    (void)dt;
    tecs_quit(world, tecs_save_path(world, "C:/slot") || tecs_save_path(world, "c:slot") ? 1
                     : tecs_save_path(world, "slot")                                     ? 0
                                                                                         : 2);
}

static void no_drive_or_identity_leads_out_either(void **state)
{
    (void)state;
    write_file(PLAYERS "/slot", "a");
    assert_int_equal(RECORD(.each_frame = ask_for_paths), 0);
    assert_said("C:/slot lies outside the save folder");
    assert_int_equal(REPLAY(.each_frame = ask_for_paths, .identity = ".."), 2);
    assert_int_equal(first_byte(PLAYERS "/slot"), 'a');
}

// ---- Departures ----

static enum {
    FAITHFUL,
    COLOR,
    MOTTO,
    POISON,
    COINS,
    DICE,
    PLACE,
} slip;

static void wander(tecs_world *world, float dt)
{
    tecs_entity hero = tecs_by_key(world, "hero");
    tecs_get_mut(world, hero, Transform2D)->x += dt * tecs_random(world);
    if (tecs_time(world)->frames != 23)
        return;
    tecs_get_mut(world, hero, Team)->color.g += slip == COLOR;
    tecs_get_mut(world, hero, Team)->motto = tecs_intern(world, slip == MOTTO ? "back" : "on");
    tecs_get_mut(world, hero, Poisoned)->turns += slip == POISON;
    tecs_resource(world, Purse)->coins += slip == COINS;
    if (slip == DICE)
        tecs_random(world);
    if (slip == PLACE)
        tecs_get_mut(world, 1, Transform2D)->y++;
}

static void a_replay_says_where_it_departs(void **state)
{
    (void)state;
    const char *names[] = {
        [COLOR] = "Team", [MOTTO] = "Team", [POISON] = "Poisoned", [COINS] = "Purse", [DICE] = "tecs_random"};
    slip = FAITHFUL;
    assert_int_equal(RECORD(.each_frame = wander), 0);
    assert_int_equal(REPLAY(.each_frame = wander), 0);
    assert_did_not_say("departs");
    for (slip = COLOR; slip <= DICE; slip++) {
        char line[128];
        snprintf(line, sizeof line, "the replay departs from its recording at frame 23, in %s\n", names[slip]);
        assert_int_equal(REPLAY(.each_frame = wander), 0);
        assert_said(line);
    }
}

// Its two slices take turns, one in every tenth frame.
static void a_large_world_is_compared_a_slice_at_a_time(void **state)
{
    (void)state;
    slip = FAITHFUL;
    assert_int_equal(RECORD(.each_frame = wander, .crowd = 80000), 0);
    slip = PLACE;
    assert_int_equal(REPLAY(.each_frame = wander, .crowd = 80000), 0);
    assert_said("the replay departs from its recording by frame 30, in Transform2D\n");
}

// ---- The random generator ----

static void roll_twice(tecs_world *world, float dt)
{
    (void)dt;
    static tecs_buffer saved;
    static double first;
    if (tecs_time(world)->frames == 5 && !saved.size)
        tecs_save(world, &saved, NULL);
    if (tecs_time(world)->frames != 6)
        return;
    double roll = tecs_random(world);
    if (first)
        tecs_quit(world, roll == first && tecs_get(world, tecs_by_key(world, "hero"), Team) ? 7 : 1);
    else
        tecs_restore(world, saved.data, saved.size);
    first = roll;
}

static void a_restore_takes_the_random_generator_back(void **state)
{
    (void)state;
    assert_int_equal(RECORD(.each_frame = roll_twice), 7);
    assert_int_equal(REPLAY(.each_frame = roll_twice), 7);
    assert_did_not_say("departs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_replay_reads_the_saves_that_its_recording_had, empty_the_folders),
        cmocka_unit_test_setup(too_large_a_folder_is_copied_instead, empty_the_folders),
        cmocka_unit_test_setup(a_path_that_leads_out_of_the_folder_is_refused, empty_the_folders),
        cmocka_unit_test_setup(no_drive_or_identity_leads_out_either, empty_the_folders),
        cmocka_unit_test_setup(a_replay_says_where_it_departs, empty_the_folders),
        cmocka_unit_test_setup(a_large_world_is_compared_a_slice_at_a_time, empty_the_folders),
        cmocka_unit_test_setup(a_restore_takes_the_random_generator_back, empty_the_folders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
