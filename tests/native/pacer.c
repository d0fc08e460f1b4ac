#include "app/pacer.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// Runs frames that each take `work` seconds on a clock whose sleeps are a little late, and gives the last dt.
static double run_frames(tecs_pacer *pacer, double *now, int frames, double work, bool vsync)
{
    double dt = 0;
    for (int i = 0; i < frames; i++) {
        tecs_pace pace = tecs_pacer_next(pacer, *now, vsync);
        *now += (pace.wait > 0 ? pace.wait + 0.0005 : 0) + work;
        dt = pace.dt;
    }
    return dt;
}

static void without_vsync_frames_come_at_the_rate_asked_for(void **state)
{
    (void)state;
    tecs_pacer pacer = {.interval = 0.02};
    double now = 0;
    assert_float_equal(run_frames(&pacer, &now, 501, 0.003, false), 0.02, 1e-6);
    assert_float_equal(now, 10, 0.01);
}

static void with_vsync_frames_follow_the_display(void **state)
{
    (void)state;
    tecs_pacer pacer = {.interval = 1.0 / 60};
    double now = 0;
    assert_float_equal(run_frames(&pacer, &now, 144, 1.0 / 144, true), 1.0 / 144, 1e-6);
    assert_float_equal(now, 1, 1e-4);
}

static void vsync_that_does_not_wait_is_paced_too(void **state)
{
    (void)state;
    tecs_pacer pacer = {.interval = 0.02};
    double now = 0;
    run_frames(&pacer, &now, 540, 0.0001, true);
    assert_float_equal(now, 10, 0.2);
    assert_float_equal(run_frames(&pacer, &now, 200, 0.005, true), 0.005, 1e-6); // once it waits again
}

static void a_long_stall_is_not_caught_up_on(void **state)
{
    (void)state;
    tecs_pacer pacer = {.interval = 0.02};
    double now = 0;
    assert_float_equal(run_frames(&pacer, &now, 2, 60, false), 0.25, 0);
    run_frames(&pacer, &now, 51, 0, false);
    assert_float_equal(now, 121, 0.01);
}

typedef struct minute {
    int uneven_steps; // frames after which the count of fixed steps broke its rhythm
    double drift;     // the most by which the game's time differed from the clock's
    double waited;
} minute;

// Plays at 60 steps a second on an exact display, waking up to `jitter` seconds late for each frame.
static minute play_a_minute(double hertz, double jitter)
{
    tecs_pacer pacer = {.interval = 1.0 / 60};
    minute result = {0};
    uint32_t random = 1;
    int frames_in_step = (int)fmax(round(hertz / 60), 1), steps_in_frame = (int)fmax(round(60 / hertz), 1);
    double time = 0, steps = 0, start = jitter / 2;
    tecs_pacer_next(&pacer, start, true);
    for (int frame = 1, stepped = 0; frame < hertz * 60; frame++) {
        random = random * 1664525 + 1013904223;
        double now = frame / hertz + jitter * random / UINT32_MAX;
        tecs_pace pace = tecs_pacer_next(&pacer, now, true);
        assert_true(pace.dt >= 0);
        time += pace.dt;
        result.waited += pace.wait;
        result.drift = fmax(result.drift, fabs(start + time - now));
        double due = floor(time * 60 + 1e-6) - steps;
        if (due > 0) {
            bool settled = now > 4; // the pacer has learnt the display's rate
            result.uneven_steps += settled && (due != steps_in_frame || frame - stepped != frames_in_step);
            steps += due;
            stepped = frame;
        }
    }
    return result;
}

static void the_clocks_jitter_does_not_reach_the_fixed_step(void **state)
{
    (void)state;
    for (int hertz = 30; hertz <= 240; hertz *= 2)
        assert_int_equal(play_a_minute(hertz, 0.001).uneven_steps, 0);
    // These displays gain or lose three or four steps in a minute, which have to be made up.
    assert_in_range(play_a_minute(59.94, 0.001).uneven_steps, 3, 4);
    assert_in_range(play_a_minute(60.05, 0.001).uneven_steps, 2, 4);
}

static void the_game_keeps_to_the_clock_on_any_display(void **state)
{
    (void)state;
    const double rates[] = {24, 50, 59, 59.94, 60, 60.05, 61, 75, 119.88, 144, 165, 360, 600, 1000};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        minute played = play_a_minute(rates[i], 0.0005);
        assert_true(played.drift < 0.00201);
        assert_true(played.waited == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_vsync_frames_come_at_the_rate_asked_for),
        cmocka_unit_test(with_vsync_frames_follow_the_display),
        cmocka_unit_test(vsync_that_does_not_wait_is_paced_too),
        cmocka_unit_test(a_long_stall_is_not_caught_up_on),
        cmocka_unit_test(the_clocks_jitter_does_not_reach_the_fixed_step),
        cmocka_unit_test(the_game_keeps_to_the_clock_on_any_display),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
