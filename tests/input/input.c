#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <tecs/ecs.h>
#include <tecs/input.h>

#include <cmocka.h>

static const double step = 1.0 / 64;

// What one phase has seen, over all its runs.
typedef struct tally {
    int runs, presses, releases, clicks, jumps, actions;
    float wheel;
    size_t typed;
} tally;

typedef struct fixture {
    tecs_world *world;
    tally frames, steps;
} fixture;

static void count(tecs_world *world, float dt)
{
    (void)dt;
    tally *seen = tecs_user(world);
    seen->runs++;
    seen->presses += tecs_key_pressed(world, "space");
    seen->releases += tecs_key_released(world, "space");
    seen->clicks += tecs_mouse_pressed(world, TECS_MOUSE_LEFT);
    seen->jumps += tecs_gamepad_pressed(world, 1, "a");
    seen->actions += tecs_action_pressed(world, "fire");
    seen->wheel += tecs_wheel_y(world);
    seen->typed += strlen(tecs_text_input(world));
}

static int set_up(void **state)
{
    fixture *test = *state = calloc(1, sizeof *test);
    test->world = tecs_world_create(.timestep = step);
    tecs_on_error(test->world, NULL, NULL);
    return !(tecs_input_install(test->world) && tecs_bind_action(test->world, "fire", "key:space mouse:1") &&
             tecs_add_system(test->world, .phase = TECS_UPDATE, .run = count, .user = &test->frames) &&
             tecs_add_system(test->world, .phase = TECS_FIXED_UPDATE, .run = count, .user = &test->steps));
}

static int tear_down(void **state)
{
    tecs_world_destroy(((fixture *)*state)->world);
    free(*state);
    return 0;
}

static void run_frame(tecs_world *world, double steps)
{
    tecs_update(world, steps * step);
    tecs_input_begin_frame(world);
}

static void tap_everything(tecs_world *world)
{
    tecs_input_feed(world, TECS(KeyPressed, .key = "space", .scancode = "space"));
    tecs_input_feed(world, TECS(KeyReleased, .key = "space", .scancode = "space"));
    tecs_input_feed(world, TECS(MousePressed, .button = TECS_MOUSE_LEFT));
    tecs_input_feed(world, TECS(MouseReleased, .button = TECS_MOUSE_LEFT));
    tecs_input_feed(world, TECS(GamepadPressed, .joystick = 1, .button = "a"));
    tecs_input_feed(world, TECS(GamepadReleased, .joystick = 1, .button = "a"));
    tecs_input_feed(world, TECS(WheelMoved, .y = 1));
    tecs_input_feed(world, TECS(TextInput, .text = "é"));
}

static void assert_seen(tally seen, int times)
{
    assert_int_equal(seen.presses, times);
    assert_int_equal(seen.releases, times);
    assert_int_equal(seen.clicks, times);
    assert_int_equal(seen.jumps, times);
    assert_int_equal(seen.actions, times);
    assert_float_equal(seen.wheel, times, 0);
    assert_int_equal(seen.typed, 2 * times);
}

static void each_phase_sees_a_press_once_at_any_frame_rate(void **state)
{
    fixture *test = *state;
    static const double steps_a_frame[] = {0.125, 0.25, 0.75, 1, 1.5, 3, 9};
    int taps = 0;
    for (size_t i = 0; i < sizeof steps_a_frame / sizeof *steps_a_frame; i++) {
        tap_everything(test->world);
        for (int frame = 0; frame < 20; frame++)
            run_frame(test->world, steps_a_frame[i]);
        assert_seen(test->frames, ++taps);
        assert_seen(test->steps, taps);
    }
}

static void a_press_waits_for_the_next_fixed_step(void **state)
{
    fixture *test = *state;
    tap_everything(test->world);
    run_frame(test->world, 0.25);
    assert_int_equal(test->steps.runs, 0);
    assert_seen(test->frames, 1);
    run_frame(test->world, 0.75);
    assert_seen(test->steps, 1);
}

static void presses_during_a_pause_do_not_fire_after_it(void **state)
{
    fixture *test = *state;
    tecs_disable_phase(test->world, TECS_FIXED_UPDATE_GROUP);
    tap_everything(test->world);
    run_frame(test->world, 1);
    tecs_enable_phase(test->world, TECS_FIXED_UPDATE_GROUP);
    run_frame(test->world, 1);
    assert_seen(test->frames, 1);
    assert_seen(test->steps, 0);
    assert_true(test->steps.runs > 0);
}

static void a_held_key_is_pressed_once_and_released_with_the_focus(void **state)
{
    fixture *test = *state;
    for (int frame = 0; frame < 3; frame++) {
        tecs_input_feed(test->world, TECS(KeyPressed, .key = "space", .scancode = "space", .is_repeat = frame > 0));
        run_frame(test->world, 1);
        assert_true(tecs_key_down(test->world, "space"));
    }
    tecs_input_feed(test->world, TECS(Focus, .focus = false));
    run_frame(test->world, 1);
    assert_false(tecs_key_down(test->world, "space"));
    assert_int_equal(test->steps.presses, 1);
    assert_int_equal(test->steps.releases, 1);
}

static void keys_follow_the_layout_and_scancodes_do_not(void **state)
{
    tecs_world *world = ((fixture *)*state)->world;
    tecs_input_feed(world, TECS(KeyPressed, .key = "z", .scancode = "w"));
    assert_true(tecs_key_down(world, "z") && tecs_scancode_down(world, "w"));
    assert_false(tecs_key_down(world, "w") || tecs_scancode_down(world, "z"));
}

static void unplugging_puts_a_joystick_at_rest(void **state)
{
    tecs_world *world = ((fixture *)*state)->world;
    tecs_input_feed(world, TECS(JoystickAdded, .joystick = 1));
    tecs_input_feed(world, TECS(JoystickAdded, .joystick = 2));
    tecs_input_feed(world, TECS(GamepadPressed, .joystick = 2, .button = "start"));
    tecs_input_feed(world, TECS(GamepadAxis, .joystick = 1, .axis = "leftx", .value = 0.25F));
    tecs_input_feed(world, TECS(GamepadAxis, .joystick = 2, .axis = "leftx", .value = -1));
    assert_false(tecs_gamepad_down(world, 1, "start"));
    assert_float_equal(tecs_gamepad_axis(world, TECS_ANY_JOYSTICK, "leftx"), -1, 0);

    tecs_input_feed(world, TECS(JoystickRemoved, .joystick = 2));
    assert_true(tecs_gamepad_released(world, 2, "start"));
    assert_float_equal(tecs_gamepad_axis(world, TECS_ANY_JOYSTICK, "leftx"), 0.25, 0);
    int connected[4];
    assert_int_equal(tecs_list_joysticks(world, connected, 4), 1);
    assert_int_equal(connected[0], 1);
}

static void note_click(tecs_world *world, const void *event, void *seen)
{
    assert_true(tecs_mouse_down(world, TECS_MOUSE_RIGHT));
    assert_float_equal(tecs_mouse_x(world), ((const MousePressed *)event)->x, 0);
    ++*(int *)seen;
}

static void observers_find_the_state_changed(void **state)
{
    tecs_world *world = ((fixture *)*state)->world;
    int seen = 0;
    tecs_observe(world, 0, MousePressed, .call = note_click, .user = &seen);
    tecs_input_feed(world, TECS(MousePressed, .x = 12, .button = TECS_MOUSE_RIGHT));
    tecs_input_apply(world, TECS(MousePressed, .x = 30, .button = TECS_MOUSE_RIGHT));
    assert_int_equal(seen, 1);
    assert_float_equal(tecs_mouse_x(world), 30, 0);
}

static void a_wrong_name_is_reported(void **state)
{
    tecs_world *world = ((fixture *)*state)->world;
    assert_false(tecs_key_down(world, "Space"));
    assert_string_equal(tecs_error(), "tecs_key_down: no key is named \"Space\"");
    assert_false(tecs_gamepad_pressed(world, 1, NULL));
    assert_string_equal(tecs_error(), "tecs_gamepad_pressed: no button is named \"\"");
    assert_false(tecs_mouse_down(world, 0));
    assert_string_equal(tecs_error(), "tecs_mouse_down: button 0 is not between 1 and 256");
}

static void an_action_is_held_while_any_of_its_controls_is(void **state)
{
    tecs_world *world = ((fixture *)*state)->world;
    assert_true(tecs_bind_action(world, "left", " scancode:a  axis:leftx- "));
    tecs_input_feed(world, TECS(GamepadAxis, .joystick = 2, .axis = "leftx", .value = -0.1F));
    assert_float_equal(tecs_action_value(world, "left"), 0, 0);
    tecs_input_feed(world, TECS(GamepadAxis, .joystick = 2, .axis = "leftx", .value = -0.8F));
    assert_float_equal(tecs_action_value(world, "left"), 0.75, 1e-6);
    assert_true(tecs_action_pressed(world, "left"));
    run_frame(world, 1);
    tecs_input_feed(world, TECS(KeyPressed, .key = "q", .scancode = "a"));
    tecs_input_feed(world, TECS(GamepadAxis, .joystick = 2, .axis = "leftx", .value = 1));
    assert_float_equal(tecs_action_value(world, "left"), 1, 0);
    assert_false(tecs_action_pressed(world, "left") || tecs_action_released(world, "left"));
}

static void the_players_choice_outlasts_the_games(void **state)
{
    tecs_world *world = ((fixture *)*state)->world;
    tecs_input_feed(world, TECS(KeyPressed, .key = ":", .scancode = ";"));
    assert_true(tecs_rebind_action(world, "fire", "key::"));
    assert_true(tecs_action_down(world, "fire") && !tecs_action_pressed(world, "fire"));
    assert_true(tecs_bind_action(world, "fire", "gamepad:x"));
    assert_false(tecs_rebind_action(world, "fire", "key:f axis:leftx"));
    assert_non_null(strstr(tecs_error(), "tecs_rebind_action: fire: \"axis:leftx\" is no control"));
    assert_string_equal(tecs_action_controls(world, "fire"), "key::");
    assert_true(tecs_rebind_action(world, "fire", NULL));
    assert_string_equal(tecs_action_controls(world, "fire"), "gamepad:x");
    assert_false(tecs_action_down(world, "fier"));
    assert_string_equal(tecs_error(), "tecs_action_down: no action is named \"fier\"");
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_phase_sees_a_press_once_at_any_frame_rate),
        TEST(a_press_waits_for_the_next_fixed_step),
        TEST(presses_during_a_pause_do_not_fire_after_it),
        TEST(a_held_key_is_pressed_once_and_released_with_the_focus),
        TEST(keys_follow_the_layout_and_scancodes_do_not),
        TEST(unplugging_puts_a_joystick_at_rest),
        TEST(observers_find_the_state_changed),
        TEST(a_wrong_name_is_reported),
        TEST(an_action_is_held_while_any_of_its_controls_is),
        TEST(the_players_choice_outlasts_the_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
