// Each kind of joint holds what it should, and leaves free what it should.
#include "support.h"

static tecs_entity joined_box(float x, float y, Joint2D joint)
{
    tecs_entity box = box_at(x, y);
    tecs_set(world, box, TECS_FROM(Joint2D, &joint));
    return box;
}

static double distance_from(tecs_entity entity, double x, double y)
{
    return hypot(place(entity)->x - x, place(entity)->y - y);
}

static void a_hinge_swings_up_to_its_limit(void **state)
{
    (void)state;
    tecs_entity loose = joined_box(40, 0, (Joint2D){.anchor_x = -40});
    tecs_entity limited = joined_box(240, 0, (Joint2D){.anchor_x = -40, .min = -0.1F, .max = 0.5F});
    float furthest = 0;
    for (int step = 0; step < 120; step++) {
        run_steps(1);
        assert_float_equal(distance_from(loose, 0, 0), 40, 1);
        furthest = fmaxf(furthest, place(loose)->rotation);
    }
    assert_true(furthest > 2.5F);
    assert_float_equal(place(limited)->rotation, 0.5, 0.03);
}

static void a_motor_turns_a_hinge_if_it_is_strong_enough(void **state)
{
    (void)state;
    tecs_entity strong = joined_box(0, 0, (Joint2D){.motor_speed = 7, .motor_torque = 1e5F});
    tecs_entity weak = joined_box(100, 0, (Joint2D){.anchor_y = -20, .motor_speed = 7, .motor_torque = 100});
    run_steps(120);
    assert_float_equal(body(strong)->spin, 7, 1e-3);
    assert_float_equal(place(strong)->rotation, 14 - 4 * M_PI, 0.01);
    assert_float_equal(place(weak)->rotation, 0, 0.05);
}

static void a_weld_holds_through_whole_turns(void **state)
{
    (void)state;
    tecs_physics_set_gravity(world, 0, 0);
    tecs_entity first = box_at(0, 0), second = joined_box(10, 0, (Joint2D){.kind = TECS_JOINT_WELD, .other = first});
    place(second)->rotation = 1;
    body(first)->spin = 20;
    for (int step = 0; step < 180; step++) {
        run_steps(1);
        assert_float_equal(remainder(place(second)->rotation - place(first)->rotation, 2 * M_PI), 1, 0.05);
        assert_float_equal(distance_from(second, place(first)->x, place(first)->y), 10, 0.5);
    }
    assert_int_equal(begins, 0);
}

static void a_slider_runs_along_its_axis_to_its_end(void **state)
{
    (void)state;
    tecs_entity box =
        joined_box(0, 0, (Joint2D){.kind = TECS_JOINT_SLIDER, .anchor_x = 5, .axis_x = 3, .axis_y = 4, .max = 50});
    run_steps(120);
    assert_float_equal(distance_from(box, 30, 40), 0, 0.3);
    assert_float_equal(place(box)->rotation, 0, 0.01);
}

static void rods_ropes_and_springs_keep_their_lengths(void **state)
{
    (void)state;
    tecs_entity rod = joined_box(0, -30, (Joint2D){.kind = TECS_JOINT_ROD});
    tecs_entity rope = joined_box(100, -30, (Joint2D){.kind = TECS_JOINT_ROPE, .other_x = 100, .length = 50});
    tecs_entity spring =
        joined_box(200, 30, (Joint2D){.kind = TECS_JOINT_SPRING, .other_x = 200, .frequency = 1, .damping = 1});
    run_steps(200);
    assert_float_equal(place(rod)->y, -30, 0.1);
    assert_float_equal(place(rope)->y, 50, 0.1);
    assert_float_equal(place(spring)->y, 30 + GRAVITY / (4 * M_PI * M_PI), 1);
}

static void wheels_drive_a_car(void **state)
{
    (void)state;
    lay_floor(10);
    tecs_entity car = box_at(40, 140);
    collider(car)->width = 50;
    for (int side = -1; side <= 1; side += 2)
        tecs_set(world, ball_at(40 + 20.0F * (float)side, 152, 8),
                 TECS(Joint2D, .kind = TECS_JOINT_WHEEL, .other = car, .motor_speed = 10, .motor_torque = 3000));
    run_steps(150);
    assert_float_equal(body(car)->velocity_x, 80, 2);
    assert_float_equal(place(car)->y, 141.7, 1.5);
}

static void count_break(tecs_world *from, const void *event, void *count)
{
    (void)from, (void)event;
    ++*(int *)count;
}

static void a_joint_breaks_under_too_much_weight(void **state)
{
    (void)state;
    int breaks = 0;
    tecs_observe(world, 0, JointBreak, .call = count_break, .user = &breaks);
    tecs_entity box = joined_box(0, 0, (Joint2D){.break_force = 1.5F * GRAVITY});
    run_steps(60);
    assert_true(!breaks && body(box)->asleep);
    body(box)->mass = 2;
    run_steps(30);
    assert_true(breaks == 1 && !tecs_has(world, box, Joint2D) && place(box)->y > 50);
}

static void a_sleeper_follows_its_anchor_and_falls_without_its_joint(void **state)
{
    (void)state;
    tecs_entity hand = tecs_spawn(world, TECS(Transform2D)), box = box_at(0, 0);
    tecs_entity joint = tecs_spawn(world, TECS(Joint2D, .body = box, .other = hand));
    run_steps(60);
    place(hand)->x = 30;
    run_steps(120);
    assert_true(distance_from(box, 30, 0) < 0.1 && body(box)->asleep);
    tecs_despawn(world, joint);
    run_steps(30);
    assert_true(place(box)->y > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_hinge_swings_up_to_its_limit),
        TEST(a_motor_turns_a_hinge_if_it_is_strong_enough),
        TEST(a_weld_holds_through_whole_turns),
        TEST(a_slider_runs_along_its_axis_to_its_end),
        TEST(rods_ropes_and_springs_keep_their_lengths),
        TEST(wheels_drive_a_car),
        TEST(a_joint_breaks_under_too_much_weight),
        TEST(a_sleeper_follows_its_anchor_and_falls_without_its_joint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
