// Rigid bodies: how they move, and what they do to each other and to the level.
#include "support.h"

#include "physics/outlines.h"

#include <string.h>

static void every_shape_comes_to_rest_on_the_level_and_sleeps(void **state)
{
    (void)state;
    lay_floor(10);
    const Collider2D shapes[] = {
        {.width = 16, .height = 12},
        {.radius = 6},
        {.width = 20, .radius = 6},
        {.width = 8, .height = 8, .radius = 2},
        {.point_count = 3, .points = {{-9, 6}, {0, -9}, {9, 6}}},
        {.point_count = 8, .points = {{-3, -6}, {3, -6}, {6, -3}, {6, 3}, {3, 6}, {-3, 6}, {-6, 3}, {-6, -3}}}};
    for (int i = 0; i < 6; i++) {
        begins = 0;
        tecs_entity one = tecs_spawn(world, TECS(Transform2D, .x = 64.0F * (float)i + (i ? 1.0F : 20.0F), .y = 60),
                                     TECS(RigidBody2D), TECS_FROM(Collider2D, &shapes[i]));
        collider(one)->friction = 0.6F;
        run_steps(120);
        assert_float_equal(place(one)->y, 154, 0.25);
        assert_true(body(one)->asleep);
        assert_int_equal(begins, 1);
        assert_true(last_begin.entity == one && last_begin.other == ground->root);
        assert_float_equal(last_begin.normal_y, -1, 1e-3);
        assert_float_equal(last_begin.speed, sqrt(2 * GRAVITY * 94), 12);
    }
    assert_int_equal(ends, 0);
}

static void a_stack_stands_and_falls_when_its_floor_is_dug_away(void **state)
{
    (void)state;
    lay_floor(20);
    tecs_entity top = 0;
    for (int i = 0; i < 12; i++)
        top = box_at(40, 312 - 16.0F * (float)i);
    run_steps(300);
    assert_true(body(top)->asleep);
    assert_float_equal(place(top)->x, 40, 1);
    assert_float_equal(place(top)->y, 136, 2);

    level_set(ground, 20, 20, (piece){0});
    run_steps(2);
    assert_true(body(top)->asleep);
    for (int column = 1; column < 4; column++)
        level_set(ground, column, 20, (piece){0});
    run_steps(60);
    assert_true(place(top)->y > 400);
}

static void whatever_disturbs_a_sleeper_wakes_its_island(void **state)
{
    (void)state;
    lay_floor(10);
    for (int way = 0; way < 7; way++) {
        tecs_entity below = box_at(20 + 50.0F * (float)way, 152), above = box_at(place(below)->x, 136);
        run_steps(90);
        assert_true(body(above)->asleep);
        if (way == 0)
            tecs_despawn(world, below);
        else if (way == 1)
            place(below)->y = 50;
        else if (way == 2)
            tecs_physics_impulse(world, below, 0, -10);
        else if (way == 3)
            collider(below)->height = 4;
        else if (way == 4)
            tecs_set(world, below, TECS(Disabled));
        else if (way == 5)
            ball_at(place(below)->x - 10, 150, 3);
        else
            tecs_physics_set_gravity(world, 0, 100);
        run_steps(1);
        assert_false(body(above)->asleep);
    }
}

static void a_box_slides_over_the_joints_of_a_floor(void **state)
{
    (void)state;
    lay_floor(10);
    for (int i = 0; i < 20; i++)
        tecs_spawn(world, TECS(Transform2D, .x = 8 + 16.0F * (float)i, .y = 72),
                   TECS(Solid2D, .width = 16, .height = 16));
    tecs_entity boxes[] = {box_at(10, 152), box_at(10, 56)};
    run_steps(20);
    for (int i = 0; i < 2; i++) {
        collider(boxes[i])->friction = 0;
        body(boxes[i])->velocity_x = 61;
    }
    run_steps(280);
    for (int i = 0; i < 2; i++) {
        assert_float_equal(body(boxes[i])->velocity_x, 61, 0.5);
        assert_float_equal(place(boxes[i])->rotation, 0, 0.02);
    }
}

static void a_ball_bounces_by_its_share(void **state)
{
    (void)state;
    lay_floor(10);
    tecs_entity ball = ball_at(50, 0, 5);
    collider(ball)->bounce = 0.5F;
    while (!begins)
        run_steps(1);
    assert_float_equal(body(ball)->velocity_y, -last_begin.speed / 2, 1);
    run_steps(240);
    assert_true(body(ball)->asleep);
    assert_int_equal(begins, ends + 1);
}

static void fast_bodies_do_not_tunnel(void **state)
{
    (void)state;
    tecs_physics_set_gravity(world, 0, 0);
    level_set(ground, 12, 0, piece_for('|'));
    tecs_spawn(world, TECS(Transform2D, .x = 200, .y = 100), TECS(Collider2D, .width = 1, .height = 50));
    tecs_entity target = box_at(200, 200), shots[3];
    for (int i = 0; i < 3; i++) {
        shots[i] = ball_at(0, i ? 100.0F * (float)i : 8, 1);
        *body(shots[i]) = (RigidBody2D){.mass = 0.01F, .velocity_x = 20000, .bullet = i == 2};
    }
    run_steps(10);
    assert_true(place(shots[0])->x < 200 && place(shots[1])->x < 200 && place(shots[2])->x < place(target)->x);
    assert_float_equal(body(target)->velocity_x, 20000 * 0.01 / 1.01, 1);
}

static void a_one_way_platform_blocks_only_from_above(void **state)
{
    (void)state;
    for (int column = 0; column < 8; column++)
        level_set(ground, column, 5, piece_for('='));
    tecs_entity box = box_at(64, 120);
    body(box)->velocity_y = -330;
    run_steps(120);
    assert_float_equal(place(box)->y, 72, 0.25);
    assert_int_equal(begins, 1);
}

static void platforms_of_every_kind_carry_bodies(void **state)
{
    (void)state;
    const Collider2D deck = {.width = 60, .height = 8, .friction = 0.6F};
    tecs_entity decks[] = {tecs_spawn(world, TECS(Solid2D, .width = 60, .height = 8, .one_way = true)),
                           tecs_spawn(world, TECS(Transform2D, .x = 200), TECS_FROM(Collider2D, &deck)),
                           tecs_spawn(world, TECS(Transform2D, .x = 400), TECS_FROM(Collider2D, &deck),
                                      TECS(RigidBody2D, .kind = TECS_BODY_KINEMATIC))};
    tecs_entity riders[] = {box_at(0, -12), box_at(200, -12), box_at(400, -12)};
    run_steps(60);
    body(decks[2])->velocity_x = 30;
    body(decks[2])->velocity_y = -60;
    for (int step = 0; step < 120; step++) {
        for (int i = 0; i < 2; i++) {
            place(decks[i])->x += 0.5F;
            place(decks[i])->y -= 1;
        }
        run_steps(1);
    }
    for (int i = 0; i < 3; i++) {
        assert_float_equal(place(decks[i])->x, 200 * i + 60, 0.01);
        assert_float_equal(place(riders[i])->x, place(decks[i])->x, 2);
        assert_float_equal(place(riders[i])->y, -132, 1.5);
    }
}

static void sensors_report_and_masks_let_pass(void **state)
{
    (void)state;
    tecs_entity zone = tecs_spawn(world, TECS(Transform2D, .y = 40), TECS(Collider2D, .radius = 10, .sensor = true));
    tecs_spawn(world, TECS(Transform2D, .y = 80), TECS(Collider2D, .width = 50, .height = 4, .layers = 2));
    tecs_entity box = box_at(0, 0), touching[2];
    collider(box)->mask = 1;
    run_steps(20);
    assert_true(begins == 1 && last_begin.sensor);
    assert_true(tecs_physics_touching(world, box, touching, 2) == 1 && touching[0] == zone);
    run_steps(40);
    assert_true(begins == 1 && ends == 1);
    assert_float_equal(body(box)->velocity_y, GRAVITY, 0.01);

    place(box)->y = 40;
    run_steps(1);
    tecs_despawn(world, box);
    run_steps(1);
    assert_true(begins == 2 && ends == 2);
}

static void forces_act_about_the_centre_of_mass_of_all_colliders(void **state)
{
    (void)state;
    tecs_physics_set_gravity(world, 0, 0);
    tecs_entity bell = tecs_spawn(world, TECS(RigidBody2D, .mass = 2), TECS(Collider2D, .radius = 2));
    tecs_entity end = tecs_spawn(world, TECS(ChildOf, .target = bell), TECS(RelativeTransform, .x = 20),
                                 TECS(Collider2D, .radius = 2));
    assert_true(tecs_physics_impulse_at(world, bell, 0, 102, 20, 0) && tecs_physics_impulse(world, bell, 0, -102));
    assert_float_equal(body(bell)->spin, 10 * 102.0 / (2 * 102), 1e-4);
    run_steps(30);
    assert_float_equal(place(bell)->rotation, 2.5, 1e-3);
    assert_float_equal(place(bell)->x + place(end)->x, 20, 0.01);
    assert_float_equal(place(bell)->y + place(end)->y, 0, 0.01);

    assert_true(tecs_physics_force_at(world, bell, 120, 0, 10, 0));
    run_steps(2);
    assert_float_equal(body(bell)->velocity_x, 1, 1e-4);
    assert_float_equal(body(bell)->spin, 5, 1e-2);
}

static void rays_and_points_find_colliders(void **state)
{
    (void)state;
    tecs_entity near = box_at(50, 0), far = ball_at(100, 0, 10);
    collider(far)->layers = 2;
    tecs_hit hit;
    assert_true(tecs_physics_raycast(world, 0, 0, 200, 0, 0, &hit) && hit.entity == near && hit.normal_x == -1);
    assert_float_equal(hit.x, 42, 1e-3);
    assert_true(tecs_physics_raycast(world, 50, 0, 200, 0, 0, &hit) && hit.entity == far);
    assert_false(tecs_physics_raycast(world, 0, 0, 80, 0, 2, NULL));
    place(far)->y = 500;
    assert_int_equal(tecs_physics_pick(world, 100, 505, 0), far);
    assert_int_equal(tecs_physics_pick(world, 109, 509, 0), 0);
}

static void a_circle_finds_colliders_nearest_first(void **state)
{
    (void)state;
    tecs_entity far = ball_at(100, 0, 10), near = box_at(50, 0), twin = box_at(-50, 0), found[4] = {0};
    collider(box_at(0, 0))->sensor = true;
    collider(far)->layers = 2;
    ball_at(80, 80, 10); // only in the box around the circle
    assert_int_equal(tecs_physics_within(world, 0, 0, 91, 0, found, 2), 3);
    assert_memory_equal(found, ((tecs_entity[]){near, twin, 0, 0}), sizeof found);
    assert_int_equal(tecs_physics_within(world, 0, 0, 89, 0, NULL, 0), 2);
    assert_int_equal(tecs_physics_within(world, 0, 0, INFINITY, 2, found, 4), 1);
    assert_int_equal(found[0], far);
}

static void check_outline(const tecs_chain *chain, tecs_color color, void *count)
{
    (void)color;
    ++*(int *)count;
    for (uint32_t i = 0; i < chain->count; i++) { // each point is on the rim of a capsule from -10 to 10 along y
        tecs_point point = chain->points[i];
        assert_float_equal(hypot(point.x, fmax(fabs(point.y) - 10, 0)), 4, 1e-3);
    }
}

static void the_overlay_gets_the_outlines_in_view(void **state)
{
    (void)state;
    tecs_spawn(world, TECS(Transform2D, .rotation = M_PI / 2), TECS(Collider2D, .width = 20, .radius = 4));
    box_at(500, 0);
    int count = 0;
    tecs_physics_outline(world, (tecs_extent){-50, -50, 50, 50}, check_outline, &count);
    assert_int_equal(count, 1);
}

static void faults_are_named_once_and_harm_nothing_else(void **state)
{
    (void)state;
    lay_floor(10);
    tecs_entity sound = box_at(50, 152);
    const char *named[] = {"RigidBody2D", "RigidBody2D", "Collider2D", "Collider2D", "Collider2D", "Joint2D"};
    for (size_t i = 0; i < 6; i++) {
        tecs_entity faulty = box_at(i < 5 ? 52 : 200, 140);
        tecs_set(world, faulty, TECS(Name, .value = "crate"));
        if (i == 0)
            body(faulty)->velocity_x = NAN;
        else if (i == 1)
            body(faulty)->mass = 0;
        else if (i == 2)
            collider(faulty)->width = 0;
        else if (i == 3)
            collider(faulty)->point_count = 3;
        else if (i == 4)
            collider(faulty)->point_count = 9;
        else
            tecs_set(world, faulty, TECS(Joint2D, .other = 12345));
        run_steps(10);
        assert_true(strstr(complaint, named[i]) && strstr(complaint, "(crate)"));
        assert_int_equal(tecs_stats(world).errors, i + 1);
    }
    assert_float_equal(place(sound)->x, 50, 0.05);
    assert_false(tecs_physics_impulse(world, sound, NAN, 0));
    assert_non_null(strstr(complaint, "tecs_physics_impulse"));
    complaint[0] = 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_shape_comes_to_rest_on_the_level_and_sleeps),
        TEST(a_stack_stands_and_falls_when_its_floor_is_dug_away),
        TEST(whatever_disturbs_a_sleeper_wakes_its_island),
        TEST(a_box_slides_over_the_joints_of_a_floor),
        TEST(a_ball_bounces_by_its_share),
        TEST(fast_bodies_do_not_tunnel),
        TEST(a_one_way_platform_blocks_only_from_above),
        TEST(platforms_of_every_kind_carry_bodies),
        TEST(sensors_report_and_masks_let_pass),
        TEST(forces_act_about_the_centre_of_mass_of_all_colliders),
        TEST(rays_and_points_find_colliders),
        TEST(a_circle_finds_colliders_nearest_first),
        TEST(the_overlay_gets_the_outlines_in_view),
        TEST(faults_are_named_once_and_harm_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
