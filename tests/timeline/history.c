// The timeline's budget, with snapshots that only claim their size.
#include "devtools/timeline/history.h"

#include "base/hash.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static tecs_buffer input;
static tecs_history history;

static int set_up(void **state)
{
    (void)state;
    return !tecs_buffer_append(&input, "", 1) || !tecs_history_init(&history, &input);
}

static int tear_down(void **state)
{
    (void)state;
    tecs_history_free(&history);
    tecs_buffer_free(&input);
    return 0;
}

static void take_snapshot(uint64_t frame, size_t bytes, char contents)
{
    tecs_timeline_snapshot *snapshot = tecs_snapshot_create();
    snapshot->frame = frame;
    assert_true(tecs_buffer_append(&snapshot->contents->world, &contents, 1));
    tecs_history_make_room(&history, bytes, frame);
    assert_true(tecs_history_put_snapshot(&history, snapshot));
    snapshot->packed_size += bytes;
    history.snapshot_bytes += bytes;
}

// Each frame's input is its own number.
static void play(int seconds, int spacing, size_t bytes)
{
    for (int i = 0; i < seconds * 60; i++) {
        assert_true(tecs_history_add_frame(&history));
        uint64_t frame = tecs_history_last(&history);
        assert_true(tecs_buffer_append(&input, &frame, sizeof frame));
        tecs_history_time_last_frame(&history, 1.0 / 60);
        tecs_history_drop_old(&history, frame);
        if (spacing && frame % spacing == 0)
            take_snapshot(frame, bytes, 'a');
        assert_true(tecs_history_bytes(&history) <= TIMELINE_BUDGET + (1 << 20)); // the input grows in steps
    }
}

static double seconds_kept(void)
{
    return tecs_history_seconds(&history, tecs_history_last(&history)) -
           tecs_history_seconds(&history, history.snapshots.at[0]->frame);
}

static void a_small_world_is_kept_for_a_minute(void **state)
{
    (void)state;
    play(100, 1, 1000);
    assert_in_range(seconds_kept(), KEPT_SECONDS, KEPT_SECONDS + 1);
    uint64_t first = history.snapshots.at[0]->frame, read = 0;
    tecs_span next = tecs_history_input(&history, first, first + 1);
    assert_true(tecs_span_read(&next, &read, sizeof read) && !next.left);
    assert_int_equal(read, first + 1);
    assert_in_range(history.frames.count, 3600, 4000);
}

static void too_many_snapshots_are_thinned_out_and_the_promised_seconds_stay(void **state)
{
    (void)state;
    play(100, 3, 10 << 20);
    assert_true(seconds_kept() >= PROMISED_SECONDS);
    for (uint32_t i = 1; i < history.snapshots.count; i++)
        assert_in_range(history.snapshots.at[i]->frame - history.snapshots.at[i - 1]->frame, 3, 6 * 60);
}

static void a_lone_snapshot_is_given_up_in_the_end(void **state)
{
    (void)state;
    take_snapshot(0, 90 << 20, 'a');
    play(LONGEST_GAP_SECONDS - 1, 0, 0);
    assert_non_null(tecs_history_snapshot_before(&history, 1));
    play(10, 0, 0);
    assert_int_equal(history.snapshots.count, 0);
    assert_in_range(history.frames.count, 1, 300);
}

static void later_snapshots_stay_only_while_the_past_comes_out_the_same(void **state)
{
    (void)state;
    play(1, 10, 1000);
    take_snapshot(20, 1000, 'a');
    assert_int_equal(history.snapshots.count, 6);
    take_snapshot(30, 1000, 'b');
    assert_int_equal(history.snapshots.count, 3);
    assert_int_equal(tecs_history_last(&history), 60);
}

static void snapshots_that_differ_little_take_little_room_and_come_back_whole(void **state)
{
    (void)state;
    static uint64_t words[4096];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = tecs_hash_word(tecs_hash_word(i)); // which do not compress by themselves
    uint64_t hashes[600];
    play(10, 0, 0);
    for (uint64_t frame = 0; frame < COUNT_OF(hashes); frame++) {
        tecs_timeline_snapshot *snapshot = tecs_snapshot_create();
        snapshot->frame = frame;
        words[frame * 5] = tecs_hash_word(words[frame * 5]);
        hashes[frame] = tecs_hash(words, sizeof words);
        assert_true(tecs_buffer_append(&snapshot->contents->world, words, sizeof words));
        assert_true(tecs_history_put_snapshot(&history, snapshot));
    }
    assert_true(tecs_history_bytes(&history) < COUNT_OF(hashes) * sizeof words / 5);
    for (uint64_t frame = 0; frame < COUNT_OF(hashes); frame++) {
        const tecs_snapshot_contents *contents =
            tecs_snapshot_contents_of(&history.packer, tecs_history_snapshot_at(&history, frame));
        assert_int_equal(tecs_hash(contents->world.data, contents->world.size), hashes[frame]);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_small_world_is_kept_for_a_minute),
        TEST(too_many_snapshots_are_thinned_out_and_the_promised_seconds_stay),
        TEST(snapshots_that_differ_little_take_little_room_and_come_back_whole),
        TEST(a_lone_snapshot_is_given_up_in_the_end),
        TEST(later_snapshots_stay_only_while_the_past_comes_out_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
