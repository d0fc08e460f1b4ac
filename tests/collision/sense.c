// Questions about hitboxes, held against a look at every one of them, and swept hitboxes.
#include "level.h"

#include <string.h>
#include <tecs/overlap.h>

enum {
    CROWD = 400
};

static tecs_world *world;
static tecs_entity crowd[CROWD], found[CROWD];
static int enters, leaves;

static int open_world(void **state)
{
    (void)state;
    seed_random(3);
    enters = leaves = 0;
    memset(crowd, 0, sizeof crowd);
    world = tecs_world_create(.timestep = 1);
    return !tecs_overlap_install(world);
}

static int close_world(void **state)
{
    (void)state;
    tecs_world_destroy(world);
    return 0;
}

static float anywhere(void)
{
    return (float)random_between(0, 500);
}

static Hitbox2D any_shape(void)
{
    float size = random_between(0, 1) < 0.03 ? 300 : 30, kind = (float)random_between(0, 3);
    return (Hitbox2D){.width = kind < 2 ? (float)random_between(0, size) : 0,
                      .height = kind < 2 ? (float)random_between(0, size) : 0,
                      .radius = kind > 1 ? (float)random_between(0, size / 2) : 0,
                      .offset_x = (float)random_between(-5, 5),
                      .groups = (uint32_t)random_between(1, 4),
                      .senses = (uint32_t)random_between(1, 4)};
}

static void change_one(void)
{
    tecs_entity *one = &crowd[(int)random_between(0, CROWD)];
    Hitbox2D shape = any_shape();
    double dice = random_between(0, 1);
    if (!tecs_alive(world, *one))
        *one = tecs_spawn(world, TECS(Transform2D, .x = anywhere(), .y = anywhere()), TECS_FROM(Hitbox2D, &shape));
    else if (dice < 0.6)
        tecs_get_mut(world, *one, Transform2D)->x = anywhere();
    else if (dice < 0.75)
        tecs_set(world, *one, TECS_FROM(Hitbox2D, &shape));
    else if (dice < 0.8)
        tecs_remove(world, *one, Hitbox2D);
    else if (dice < 0.85)
        tecs_set(world, *one, TECS(Disabled));
    else if (dice < 0.95)
        tecs_remove(world, *one, Disabled);
    else
        tecs_despawn(world, *one);
}

// Between `shape` at (x, y) and the entity's hitbox; negative if they overlap, and infinite if it cannot be sensed.
static double gap_to(double x, double y, const Hitbox2D *shape, tecs_entity entity)
{
    const Transform2D *at = tecs_get(world, entity, Transform2D);
    const Hitbox2D *other = tecs_get(world, entity, Hitbox2D);
    if (!other || !(other->groups & shape->senses) || tecs_has(world, entity, Disabled))
        return INFINITY;
    double across = fabs(x + shape->offset_x - at->x - other->offset_x) - (shape->width + other->width) / 2.0;
    double down = fabs(y - at->y) - (shape->height + other->height) / 2.0;
    return hypot(fmax(across, 0), fmax(down, 0)) + fmin(fmax(across, down), 0) - shape->radius - other->radius;
}

static bool senses_rightly(float x, float y, const Hitbox2D *shape)
{
    tecs_entity sensed[CROWD];
    size_t count = tecs_sense(world, x, y, shape, sensed, CROWD), expected = 0;
    for (int i = 0; i < CROWD; i++)
        expected += gap_to(x, y, shape, crowd[i]) < 0;
    bool right = count == expected;
    for (size_t i = 0; i < count; i++)
        right &= gap_to(x, y, shape, sensed[i]) < 0 && (!i || sensed[i - 1] < sensed[i]);
    return right;
}

static void check_area(void)
{
    Hitbox2D shape = any_shape();
    float x = anywhere();
    assert_true(senses_rightly(x, anywhere(), &shape));
}

static void fill_crowd(void)
{
    for (int i = 0; i < 2 * CROWD; i++)
        change_one();
}

static void areas_follow_every_change_and_restore(void **state)
{
    (void)state;
    tecs_buffer saved = {0};
    tecs_entity saved_crowd[CROWD];
    for (int round = 0; round < 3000; round++) {
        change_one();
        check_area();
        if (round % 500 == 100) {
            assert_true(tecs_save(world, &saved, NULL));
            memcpy(saved_crowd, crowd, sizeof crowd);
        } else if (round % 500 == 300) {
            assert_true(tecs_restore(world, saved.data, saved.size));
            memcpy(crowd, saved_crowd, sizeof crowd);
        }
    }
    tecs_buffer_free(&saved);
}

static void step_and_ask(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    for (int i = 0; i < rows->count; i++) {
        at[i].x = i % 2 ? anywhere() : at[i].x + 1;
        at[rows->count - 1 - i].y = anywhere();
        check_area();
    }
}

static void ask_and_jump(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    tecs_sense(world, 0, 0, &(Hitbox2D){0}, NULL, 0);
    for (int i = 0; i < rows->count; i++)
        at[i].y = anywhere();
}

static void writes_through_pointers_that_were_taken_earlier_are_seen(void **state)
{
    (void)state;
    fill_crowd();
    tecs_add_system(world, .phase = TECS_UPDATE, .each = ask_and_jump, .include = TECS_TYPES(Transform2D));
    tecs_add_system(world, .phase = TECS_UPDATE, .each = step_and_ask, .include = TECS_TYPES(Transform2D));
    for (int frame = 0; frame < 3; frame++)
        tecs_update(world, 0);

    tecs_entity one = tecs_spawn(world, TECS(Hitbox2D, .radius = 1));
    check_area();
    Transform2D *at = tecs_get_mut(world, one, Transform2D);
    for (int i = 1; i < 4; i++) {
        at->x = -1000.0F * (float)i;
        assert_int_equal(tecs_sense(world, at->x, 0, &(Hitbox2D){.senses = 1}, found, 1), 1);
    }
}

static void ask_in_parallel(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    for (int i = 0; i < rows->count; i++) {
        at[i].z += senses_rightly(at[i].x, at[i].y, &(Hitbox2D){.radius = 30, .senses = 3}) ? 0 : 1;
        at[i].x = 500 - at[i].x;
    }
}

static void a_parallel_system_may_ask(void **state)
{
    (void)state;
    tecs_add_system(world, .phase = TECS_UPDATE, .each = ask_in_parallel, .include = TECS_TYPES(Transform2D),
                    .parallel = true);
    for (int frame = 0; frame < 4; frame++) {
        fill_crowd();
        tecs_update(world, 0);
        if (frame == 1)
            check_area();
        for (int i = 0; i < CROWD; i++)
            assert_true(!tecs_alive(world, crowd[i]) || tecs_get(world, crowd[i], Transform2D)->z == 0);
    }
    assert_int_equal(tecs_stats(world).errors, 0);
}

static void the_nearest_come_in_order(void **state)
{
    (void)state;
    fill_crowd();
    for (int round = 0; round < 200; round++) {
        float x = anywhere(), y = anywhere(), range = round % 2 ? INFINITY : 40;
        size_t wanted = round % 10 ? 5 : CROWD, count = tecs_sense_nearest(world, x, y, range, 2, found, wanted);
        const Hitbox2D point = {.senses = 2};
        double last = 0;
        for (size_t i = 0; i < count; i++) {
            double gap = fmax(gap_to(x, y, &point, found[i]), 0);
            assert_true(gap >= last - 1e-4 && gap <= range && isfinite(gap));
            last = gap;
        }
        size_t nearer = 0;
        for (int i = 0; i < CROWD; i++)
            nearer += fmax(gap_to(x, y, &point, crowd[i]), 0) < (count == wanted ? last - 1e-4 : range);
        assert_true(count == wanted ? nearer < count : nearer == count);
    }
}

static void a_cast_meets_what_small_steps_meet(void **state)
{
    (void)state;
    fill_crowd();
    for (int round = 0; round < 30; round++) {
        Hitbox2D shape = round % 2 ? any_shape() : (Hitbox2D){.senses = 3};
        float x = anywhere(), y = anywhere(), to_x = round % 5 ? anywhere() : x, to_y = anywhere();
        size_t count = tecs_sense_along(world, x, y, to_x, to_y, &shape, found, CROWD);
        for (int i = 0; i < CROWD; i++) {
            double least = INFINITY;
            for (int step = 0; step <= 300; step++)
                least =
                    fmin(least, gap_to(x + (to_x - x) * step / 300.0, y + (to_y - y) * step / 300.0, &shape, crowd[i]));
            bool listed = false, starts_inside = gap_to(x, y, &shape, crowd[i]) < 0;
            for (size_t k = 0; k < count; k++)
                listed |= found[k] == crowd[i];
            assert_true(listed ? least < 1.2 && !starts_inside : least > -1e-3 || starts_inside);
        }
        tecs_hit hit;
        assert_int_equal(tecs_sense_ray(world, x, y, to_x, to_y, &shape, &hit), count > 0);
        if (!count)
            continue;
        assert_int_equal(hit.entity, found[0]);
        assert_float_equal(gap_to(hit.x, hit.y, &shape, hit.entity), 0, 1e-3);
        assert_float_equal(gap_to(hit.x + hit.normal_x, hit.y + hit.normal_y, &shape, hit.entity), 1, 1e-3);
    }
}

static void count_event(tecs_world *from, const void *event, void *counter)
{
    (void)from, (void)event;
    ++*(int *)counter;
}

static void a_swept_hitbox_meets_what_it_passes(void **state)
{
    (void)state;
    tecs_observe(world, 0, OverlapEnter, .call = count_event, .user = &enters);
    tecs_observe(world, 0, OverlapLeave, .call = count_event, .user = &leaves);
    tecs_spawn(world, TECS(Transform2D, .x = 100), TECS(Hitbox2D, .width = 1, .height = 20, .groups = 2));
    tecs_spawn(world, TECS(Transform2D, .x = 200), TECS(Hitbox2D, .radius = 3, .groups = 2, .senses = 4));
    tecs_spawn(world, TECS(Transform2D, .x = 300), TECS(Hitbox2D, .radius = 3, .groups = 2));
    tecs_entity bullet = tecs_spawn(world, TECS(Hitbox2D, .radius = 1, .groups = 4, .senses = 2), TECS(SweptHitbox2D));
    tecs_get_mut(world, bullet, Transform2D)->x = 300;
    tecs_update(world, 1);
    assert_true(enters == 4 && leaves == 0);
    tecs_get_mut(world, bullet, Transform2D)->x = 600;
    tecs_update(world, 1);
    assert_true(enters == 4 && leaves == 4);

    tecs_get_mut(world, bullet, Transform2D)->x = 0;
    tecs_set(world, bullet, TECS(SweptHitbox2D));
    tecs_update(world, 1);
    assert_int_equal(enters, 4);
}

static void a_nan_is_named(void **state)
{
    (void)state;
    tecs_on_error(world, NULL, NULL);
    tecs_spawn(world, TECS(Hitbox2D, .radius = 1));
    tecs_spawn(world, TECS(Transform2D, .x = NAN), TECS(Hitbox2D, .radius = 1), TECS(Key, .value = "ghost"));
    tecs_update(world, 2);
    assert_non_null(strstr(tecs_error(), "(ghost)"));
    assert_int_equal(tecs_stats(world).errors, 1);
    assert_int_equal(tecs_sense_nearest(world, 0, 0, INFINITY, 1, found, 5), 1);
    assert_int_equal(tecs_sense(world, NAN, 0, &(Hitbox2D){.senses = 1}, found, 5), 0);
    assert_non_null(strstr(tecs_error(), "tecs_sense:"));
    assert_false(tecs_sense_ray(world, 0, 0, 1, 1, NULL, NULL));
    assert_non_null(strstr(tecs_error(), "tecs_sense_ray:"));
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, open_world, close_world)
    const struct CMUnitTest tests[] = {
        TEST(areas_follow_every_change_and_restore),
        TEST(writes_through_pointers_that_were_taken_earlier_are_seen),
        TEST(a_parallel_system_may_ask),
        TEST(the_nearest_come_in_order),
        TEST(a_cast_meets_what_small_steps_meet),
        TEST(a_swept_hitbox_meets_what_it_passes),
        TEST(a_nan_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
