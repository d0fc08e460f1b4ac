// Tweens: their values over time, sequences, and what ends them.
#include <setjmp.h>
#include <stdarg.h>

#include "support/allocations.h"

#include <cmocka.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <tecs/ecs/replug.h>
#include <tecs/tween.h>

TECS_COMPONENT(Gauge, (double, exact), (uint8_t, level), (int16_t, debt), (tecs_vec2, aim), TECS_ARRAY(int, stock, 3),
               (bool, is_on));
TECS_COMPONENT(Glow, (float, strength), TECS_SPARSE);

static tecs_world *world;
static tecs_entity box;
static char error[256];
static int finishes;

static void keep_error(tecs_world *from, const char *message, void *user)
{
    (void)from, (void)user;
    snprintf(error, sizeof error, "%s", message);
}

static void count_finish(tecs_world *from, const void *event, void *user)
{
    (void)user;
    assert_true(tecs_alive(from, ((const TweenFinished *)event)->tween));
    finishes++;
}

static int set_up(void **state)
{
    (void)state;
    world = tecs_world_create(.timestep = 1);
    tecs_on_error(world, keep_error, NULL);
    *error = 0;
    finishes = 0;
    box = tecs_spawn(world, TECS(Transform2D, .x = 10), TECS(Gauge), TECS(Glow));
    return !(tecs_tween_install(world) && tecs_observe(world, 0, TweenFinished, .call = count_finish));
}

static int tear_down(void **state)
{
    (void)state;
    tecs_world_destroy(world);
    return *error != 0;
}

static float x_after(double seconds)
{
    tecs_update(world, seconds);
    return tecs_get(world, box, Transform2D)->x;
}

#define assert_x_after(seconds, x) assert_float_equal(x_after(seconds), x, 1e-4)
#define MOVE(...) tecs_tween(world, box, Transform2D, "x", __VA_ARGS__)
#define assert_refused(call, text)                    \
    do {                                              \
        assert_false(call);                           \
        if (!strstr(error, text))                     \
            fail_msg("\"%s\" lacks %s", error, text); \
        *error = 0;                                   \
    } while (0)

TECS_RESOURCE(Weather, (float, fog, 2), (int, drops), TECS_PERSISTENT);

static void a_resource_is_tweened_without_a_target(void **state)
{
    (void)state;
    assert_refused(tecs_tween(world, 0, Weather, "fog", .to = {1}), "the world has no resource Weather");
    tecs_set_resource(world, TECS(Weather));
    tecs_tween(world, 0, Weather, "fog drops", .to = {6, 40}, .seconds = 4);
    tecs_update(world, 1);
    tecs_buffer saved = {0};
    assert_true(tecs_save(world, &saved, NULL) && tecs_restore(world, saved.data, saved.size));
    tecs_buffer_free(&saved);
    tecs_tween(world, 0, Weather, "drops", .to = {0}, .seconds = 0);
    tecs_update(world, 1);
    tecs_update(world, 1);
    assert_true(tecs_resource(world, Weather)->fog == 5 && tecs_resource(world, Weather)->drops == 0);
    tecs_update(world, 1);
    assert_int_equal(finishes, 2);
}

static void easings_run_from_zero_to_one_without_a_jump(void **state)
{
    (void)state;
    for (tecs_ease ease = TECS_EASE_LINEAR; ease <= TECS_EASE_IN_OUT_BOUNCE; ease++)
        for (int i = 0; i < 10000; i++)
            assert_true(fabs(tecs_ease_at(ease, (i + 1) / 1e4) - tecs_ease_at(ease, i / 1e4)) < 0.015);
    static const struct {
        tecs_ease ease;
        double at_three_tenths;
    } known[] = {{TECS_EASE_IN_QUAD, 0.09},       {TECS_EASE_OUT_CUBIC, 0.657},   {TECS_EASE_IN_OUT_QUART, 0.0648},
                 {TECS_EASE_IN_QUINT, 0.00243},   {TECS_EASE_OUT_SINE, 0.45399},  {TECS_EASE_OUT_EXPO, 0.875},
                 {TECS_EASE_IN_OUT_CIRC, 0.1},    {TECS_EASE_IN_BACK, -0.080200}, {TECS_EASE_OUT_ELASTIC, 0.875},
                 {TECS_EASE_OUT_BOUNCE, 0.680625}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        assert_float_equal(tecs_ease_at(known[i].ease, 0.3), known[i].at_three_tenths, 1e-5);
}

static void a_tween_waits_moves_and_ends(void **state)
{
    (void)state;
    tecs_entity tween = MOVE(.to = {30}, .seconds = 2, .delay = 1);
    assert_x_after(0.5, 10);
    tecs_get_mut(world, box, Transform2D)->x = 20;
    assert_x_after(1, 22.5);
    assert_int_equal(finishes, 0);
    assert_x_after(7, 30);
    assert_true(finishes == 1 && !tecs_alive(world, tween));
    MOVE(.to = {-1}, .seconds = 0);
    assert_x_after(0, -1);
}

static void any_number_is_tweened(void **state)
{
    (void)state;
    tecs_tween(world, box, Gauge, "exact level debt aim.y", .to = {0.1, 600, -7, 8});
    tecs_tween(world, box, Gauge, "stock[2]", .from = {100}, .has_from = true, .to = {10}, .relative = true);
    tecs_tween(world, box, Glow, "strength", .to = {2});
    tecs_update(world, 0.25);
    const Gauge *gauge = tecs_get(world, box, Gauge);
    assert_true(gauge->level == 150 && gauge->debt == -2 && gauge->aim.y == 2 && gauge->stock[2] == 103);
    assert_true(tecs_get(world, box, Glow)->strength == 0.5F);
    tecs_update(world, 1);
    assert_true(gauge->exact == 0.1 && gauge->level == 255 && gauge->stock[1] == 0 && gauge->stock[2] == 110);
    tecs_tween(world, box, Gauge, "debt", .to = {1});
    tecs_update(world, 0.5);
    assert_int_equal(gauge->debt, -3);
}

static void queries_see_just_the_changes_of_tweens(void **state)
{
    (void)state;
    tecs_entity crowd[200];
    assert_true(tecs_spawn_batch(world, 200, crowd, TECS(Transform2D)));
    for (int i = 0; i < 100; i++)
        tecs_tween(world, crowd[i * 14 % 200], Transform2D, "x y z", .to = {9, 9, 18}, .seconds = 9);
    tecs_query *moved =
        tecs_query_create(world, .include = TECS_TYPES(Transform2D), .changed = TECS_TYPES(Transform2D));
    tecs_update(world, 1);
    tecs_query_forget_changes(moved);
    tecs_update(world, 1);
    int count = 0;
    tecs_each (rows, moved)
        for (int i = 0; i < rows->count; i++, count++)
            assert_float_equal(tecs_column(rows, Transform2D)[i].z, 4, 1e-5);
    assert_int_equal(count, 100);
}

static void loops_restart_or_turn_back(void **state)
{
    (void)state;
    MOVE(.to = {20}, .loops = 2);
    assert_x_after(1.25, 12.5);
    assert_x_after(1, 20);
    MOVE(.to = {0}, .yoyo = true);
    assert_x_after(1.25, 5);
    assert_x_after(1, 20);
    MOVE(.to = {0}, .yoyo = true, .loops = TECS_FOREVER);
    assert_x_after(1000.25, 15);
    assert_int_equal(finishes, 2);
}

static void a_sequence_loses_no_time_between_its_tweens(void **state)
{
    (void)state;
    tecs_entity first = MOVE(.to = {10}, .relative = true);
    assert_true(tecs_tween_repeat(world, MOVE(.to = {-4}, .relative = true, .after = first), 3));
    static const float expected[] = {17.5F, 18, 18.5F, 26, 23, 27, 31, 28, 28};
    for (int i = 0; i < 9; i++)
        assert_x_after(0.75, expected[i]);
    assert_int_equal(finishes, 2);
}

static void the_later_tween_takes_a_field_over(void **state)
{
    (void)state;
    tecs_tween(world, box, Transform2D, "x y", .to = {110, 100}, .seconds = 10);
    assert_x_after(1, 20);
    MOVE(.to = {-50}, .seconds = 5);
    MOVE(.to = {3});
    assert_x_after(1, 3);
    assert_x_after(1, 3);
    assert_float_equal(tecs_get(world, box, Transform2D)->y, 30, 1e-4);
}

static void cancelled_tweens_and_lost_targets_end_quietly(void **state)
{
    (void)state;
    tecs_entity first = MOVE(.to = {20}), second = MOVE(.to = {30}, .after = first);
    MOVE(.to = {40}, .after = second);
    assert_x_after(1.5, 25);
    tecs_tween_cancel(world, first);
    tecs_defer(world);
    MOVE(.to = {50});
    tecs_tween_cancel_all(world, box);
    tecs_commit(world);
    assert_x_after(9, 25);

    tecs_tween(world, box, Glow, "strength", .to = {2}, .seconds = 9);
    MOVE(.to = {0}, .delay = 5);
    tecs_update(world, 1);
    tecs_remove(world, box, Glow);
    tecs_update(world, 1);
    assert_int_equal(tecs_stats(world).entities, 2);
    tecs_despawn(world, box);
    tecs_update(world, 1);
    assert_true(tecs_stats(world).entities == 0 && finishes == 1);
}

static void each_tween_keeps_its_own_time(void **state)
{
    (void)state;
    tecs_entity tween = MOVE(.to = {110}, .seconds = 100);
    tecs_set(world, box, TECS(Paused));
    assert_x_after(1, 10);
    tecs_remove(world, box, Paused);
    tecs_set(world, tween, TECS(Paused));
    assert_x_after(1, 10);
    tecs_remove(world, tween, Paused);
    tecs_set(world, tween, TECS(FixedTween));
    assert_x_after(2.5, 12);
    MOVE(.to = {0}, .unscaled = true);
    tecs_set_unscaled_dt(world, 0.5);
    assert_x_after(0, 6);
}

static void a_restored_world_goes_on_alike(void **state)
{
    tecs_entity out = MOVE(.to = {50}, .ease = TECS_EASE_OUT_BOUNCE);
    tecs_tween_repeat(world, MOVE(.to = {0}, .after = out, .yoyo = true, .seconds = 0.3F), TECS_FOREVER);
    tecs_update(world, 1.1);
    tecs_buffer saved = {0};
    assert_true(tecs_save(world, &saved, NULL));
    float course[40];
    for (int i = 0; i < 40; i++)
        course[i] = x_after(0.13);
    assert_false(tear_down(state) || set_up(state));
    assert_true(tecs_restore(world, saved.data, saved.size));
    for (int i = 0; i < 40; i++)
        assert_true(course[i] == x_after(0.13));
    tecs_buffer_free(&saved);
}

static void a_tween_follows_its_field_through_a_reload(void **state)
{
    (void)state;
    static const tecs_field fields[] = {{"radius", "float", TECS_FIELD_FLOAT, 0, 4, 0, false, NULL},
                                        {"strength", "double", TECS_FIELD_FLOAT, 8, 8, 0, false, NULL},
                                        {0}};
    tecs_tween(world, box, Glow, "strength", .to = {8}, .seconds = 4);
    tecs_update(world, 1);
    const tecs_type *edited = tecs_type_register(
        &(tecs_type){.name = "Glow", .size = 16, .alignment = 8, .flags = TECS_TYPE_SPARSE, .fields = fields});
    assert_true(tecs_migrate(world));
    tecs_update(world, 1);
    const double *glow = tecs_get_raw(world, box, edited);
    assert_true(glow[0] == 0 && glow[1] == 4);
}

static void patrol(tecs_world *in)
{
    tecs_entity out = MOVE(.to = {20});
    assert_true(tecs_tween_repeat(in, MOVE(.to = {10}, .after = out), TECS_FOREVER));
}

static void a_plugin_that_runs_again_leaves_its_sequence_alone(void **state)
{
    (void)state;
    for (int run = 0; run < 5; run++) {
        assert_true(tecs_replug_begin(world));
        tecs_add_plugin(world, patrol);
        assert_true(tecs_replug_end(world, true) && !tecs_replug_take_miss(world, &(tecs_replug_miss){0}));
        assert_x_after(0.75, ((float[]){17.5F, 15, 12.5F, 20, 12.5F})[run]);
    }
    assert_int_equal(tecs_stats(world).entities, 3);
}

static void mistakes_are_named(void **state)
{
    (void)state;
    assert_refused(tecs_tween(world, box, Transform2D, "x width", .to = {1}), "Transform2D has no field width");
    assert_refused(tecs_tween(world, box, Gauge, "stock[3]", .to = {1}), "Gauge has no field stock[3]");
    assert_refused(tecs_tween(world, box, Gauge, "is_on", .to = {1}), "Gauge.is_on is not a number");
    assert_refused(tecs_tween(world, box, Transform2D, "x y z layer rotation", .to = {1}), "more than 4 fields");
    assert_refused(tecs_tween(world, box, TTL, "remaining", .to = {1}), "has no TTL");
    assert_refused(tecs_tween(world, 77, TTL, "remaining", .to = {1}), "entity 77, does not exist");
    assert_refused(MOVE(.to = {NAN}), "value 1 of `to` is not a finite number");
    assert_refused(MOVE(.seconds = -1), "`seconds` is -1");
    assert_refused(MOVE(.loops = 0), "`loops` is 0");
    assert_refused(MOVE(.after = box), "`after` is not a tween");

    tecs_entity by_hand =
        tecs_spawn(world, TECS(FieldTween, .target = box, .component = "Gauge", .fields = "exact", .delay = NAN));
    MOVE(.to = {20});
    assert_x_after(0.5, 15);
    assert_refused(tecs_alive(world, by_hand), "`delay` is");
}

static void running_out_of_memory_harms_nothing(void **state)
{
    bool failed = true;
    for (size_t n = 1; failed; n++) {
        assert_false(tear_down(state) || set_up(state));
        fail_allocation(n);
        tecs_entity tween = MOVE(.to = {20}, .seconds = 2);
        tecs_update(world, 1);
        tecs_update(world, 1);
        failed = stop_failing();
        float x = x_after(5);
        assert_true(*error ? failed && strstr(error, "out of memory") : x == 20 && !tecs_alive(world, tween));
        *error = 0;
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(easings_run_from_zero_to_one_without_a_jump),
        TEST(a_tween_waits_moves_and_ends),
        TEST(any_number_is_tweened),
        TEST(a_resource_is_tweened_without_a_target),
        TEST(queries_see_just_the_changes_of_tweens),
        TEST(loops_restart_or_turn_back),
        TEST(a_sequence_loses_no_time_between_its_tweens),
        TEST(the_later_tween_takes_a_field_over),
        TEST(cancelled_tweens_and_lost_targets_end_quietly),
        TEST(each_tween_keeps_its_own_time),
        TEST(a_restored_world_goes_on_alike),
        TEST(a_plugin_that_runs_again_leaves_its_sequence_alone),
        TEST(mistakes_are_named),
        TEST(running_out_of_memory_harms_nothing),
        TEST(a_tween_follows_its_field_through_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
