#include "app/pacer.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_vsync_frames_come_at_the_rate_asked_for),
        cmocka_unit_test(with_vsync_frames_follow_the_display),
        cmocka_unit_test(vsync_that_does_not_wait_is_paced_too),
        cmocka_unit_test(a_long_stall_is_not_caught_up_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
