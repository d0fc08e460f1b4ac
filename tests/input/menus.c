// Players and their gamepads, and what menus need: choosing, storing, labelling and consuming controls.
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <tecs/ecs.h>
#include <tecs/input.h>

#include <cmocka.h>

static tecs_world *world;
static char heard[256];
static int step_presses, step_releases;

static void note_assigned(tecs_world *from, const void *event, void *sign)
{
    (void)from;
    const GamepadAssigned *news = event;
    snprintf(heard + strlen(heard), 32, "%s%d:%d ", (const char *)sign, news->player, news->joystick);
}

static void note_chosen(tecs_world *from, const void *event, void *user)
{
    (void)from, (void)user;
    const ControlChosen *news = event;
    snprintf(heard + strlen(heard), 32, "%d=%s ", news->player, news->control);
}

static void count_steps(tecs_world *from, float dt)
{
    (void)dt;
    step_presses += tecs_action_pressed(from, "jump");
    step_releases += tecs_action_released(from, "jump");
}

static int set_up(void **state)
{
    (void)state;
    world = tecs_world_create(.timestep = 1);
    *heard = 0;
    step_presses = step_releases = 0;
    tecs_on_error(world, NULL, NULL);
    return !(tecs_input_install(world) && tecs_bind_action(world, "jump", "key:space mouse:1 gamepad:a axis:lefty-") &&
             tecs_observe(world, 0, GamepadAssigned, .call = note_assigned, .user = "+") &&
             tecs_observe(world, 0, GamepadUnassigned, .call = note_assigned, .user = "-") &&
             tecs_observe(world, 0, ControlChosen, .call = note_chosen) &&
             tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .run = count_steps));
}

static int tear_down(void **state)
{
    (void)state;
    tecs_world_destroy(world);
    return 0;
}

#define FEED(...) tecs_input_feed(world, TECS(__VA_ARGS__))

static void frame(void)
{
    tecs_update(world, 1);
    tecs_input_begin_frame(world);
}

static void tap(int joystick, const char *button)
{
    FEED(GamepadPressed, .joystick = joystick, .button = button);
    FEED(GamepadReleased, .joystick = joystick, .button = button);
}

// ---- Players ----

static void gamepads_go_to_players_as_they_join(void **state)
{
    (void)state;
    tecs_set_player_count(world, 2);
    for (int joystick = 1; joystick <= 3; joystick++)
        FEED(JoystickAdded, .joystick = joystick);
    FEED(GamepadAxis, .joystick = 1, .axis = "leftx", .value = 0.15F); // drift
    assert_int_equal(tecs_player_gamepad(world, 1), TECS_NO_JOYSTICK);
    tap(3, "start");
    tap(2, "a");
    tap(1, "x");
    assert_string_equal(heard, "+1:3 +2:2 ");
    assert_true(tecs_player_action_pressed(world, 2, "jump") && tecs_action_pressed(world, "jump"));
    assert_false(tecs_player_action_pressed(world, 1, "jump"));

    FEED(GamepadPressed, .joystick = 2, .button = "a");
    frame();
    FEED(JoystickRemoved, .joystick = 2);
    FEED(JoystickRemoved, .joystick = 3);
    assert_true(tecs_player_action_released(world, 2, "jump"));
    FEED(JoystickAdded, .joystick = 2);
    tap(2, "b");
    assert_string_equal(heard, "+1:3 +2:2 -2:2 -1:3 +2:2 ");
}

static void the_game_may_assign_gamepads_itself(void **state)
{
    (void)state;
    assert_true(tecs_assign_gamepad(world, 1, TECS_NO_JOYSTICK));
    FEED(GamepadPressed, .joystick = 1, .button = "a");
    frame();
    assert_true(tecs_assign_gamepad(world, 3, 1));
    assert_string_equal(heard, "+2:1 -2:1 +3:1 ");
    assert_true(tecs_player_action_down(world, 3, "jump") && !tecs_player_action_pressed(world, 3, "jump"));
    assert_false(tecs_player_action_down(world, 2, "jump"));
    assert_false(tecs_assign_gamepad(world, 2, 7));
    assert_string_equal(tecs_error(), "tecs_assign_gamepad: joystick 7 is not connected");
    assert_false(tecs_player_action_down(world, 9, "jump"));
    assert_string_equal(tecs_error(), "tecs_player_action_down: player 9 is not between 1 and 8");
}

static void players_share_a_keyboard(void **state)
{
    (void)state;
    tecs_bind_player_action(world, 2, "jump", "key:up");
    FEED(KeyPressed, .key = "space", .scancode = "space");
    assert_true(tecs_player_action_down(world, 1, "jump"));
    assert_false(tecs_player_action_down(world, 2, "jump") || tecs_player_action_down(world, 3, "jump"));
    FEED(KeyReleased, .key = "space", .scancode = "space");
    FEED(KeyPressed, .key = "up", .scancode = "up");
    assert_float_equal(tecs_player_action_value(world, 2, "jump"), 1, 0);
    assert_true(tecs_action_down(world, "jump") && !tecs_player_action_down(world, 1, "jump"));
}

// ---- Rebinding ----

static void the_next_control_is_chosen_and_reaches_no_action(void **state)
{
    (void)state;
    FEED(KeyPressed, .key = "return", .scancode = "return");
    tecs_listen_for_control(world, 1);
    FEED(KeyPressed, .key = "return", .scancode = "return", .is_repeat = true);
    FEED(MousePressed, .button = 2, .is_touch = true);
    assert_null(tecs_chosen_control(world));
    FEED(KeyPressed, .key = "space", .scancode = "space");
    assert_string_equal(tecs_chosen_control(world), "scancode:space");
    assert_false(tecs_listening_for_control(world) || tecs_action_down(world, "jump"));
    frame();
    assert_null(tecs_chosen_control(world));
    assert_int_equal(step_presses, 0);

    tap(1, "x");
    tap(2, "x");
    tecs_listen_for_control(world, 2);
    tap(1, "y");
    FEED(GamepadAxis, .joystick = 2, .axis = "rightx", .value = -0.3F);
    FEED(GamepadAxis, .joystick = 2, .axis = "lefty", .value = -0.9F);
    assert_string_equal(heard, "1=scancode:space +1:1 +2:2 2=axis:lefty- ");
    assert_float_equal(tecs_player_action_value(world, 2, "jump"), 0, 0);
}

static void bindings_are_stored_as_text(void **state)
{
    (void)state;
    const char *stored = "0 jump scancode:= mouse:4\n2 jump\n0 go%20100%25é axis:triggerleft+ gamepad:b\n";
    tecs_bind_action(world, "go 100%é", "key:g");
    tecs_rebind_action(world, "jump", "scancode:=\nmouse:4");
    tecs_rebind_player_action(world, 2, "jump", "");
    tecs_rebind_action(world, "go 100%é", "axis:triggerleft+ gamepad:b");
    assert_string_equal(tecs_bindings_text(world), stored);

    tear_down(NULL);
    set_up(NULL);
    assert_true(tecs_set_bindings_text(world, stored));
    assert_string_equal(tecs_bindings_text(world), stored);
    tecs_bind_action(world, "go 100%é", "key:g"); // declared only after the settings were read
    assert_string_equal(tecs_action_controls(world, "go 100%é"), "axis:triggerleft+ gamepad:b");

    assert_false(tecs_set_bindings_text(world, "0 jump key:j\r\n\r\n0 new key:nope"));
    assert_non_null(strstr(tecs_error(), "line 3: \"key:nope\" is no control"));
    assert_false(tecs_set_bindings_text(world, "12 jump key:j"));
    assert_string_equal(tecs_bindings_text(world), stored);
    assert_true(tecs_set_bindings_text(world, "\xef\xbb\xbf 1 jump  key:j\r\n"));
    assert_string_equal(tecs_bindings_text(world), "1 jump key:j\n");
    assert_string_equal(tecs_player_action_controls(world, 1, "jump"), "key:j");
}

static void labels_follow_the_layout_and_the_device(void **state)
{
    (void)state;
    FEED(KeyLabelChanged, .scancode = "w", .label = "Z");
    const char *expected[][2] = {{"scancode:w", "Z"},          {"key:w", "W"},
                                 {"key:kp7", "Keypad 7"},      {"scancode:lshift", "Left Shift"},
                                 {"mouse:5", "Mouse 5"},       {"gamepad:dpleft", "D-pad Left"},
                                 {"axis:triggerright+", "RT"}, {"axis:righty-", "Right Stick Up"}};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        assert_string_equal(tecs_control_label(world, TECS_ANY_PLAYER, expected[i][0]), expected[i][1]);

    FEED(JoystickAdded, .joystick = 1, .name = "Xbox 360 Controller");
    FEED(JoystickAdded, .joystick = 2, .name = "PS5 Controller");
    assert_string_equal(tecs_action_label(world, TECS_ANY_PLAYER, "jump"), "Space");
    tap(1, "x");
    tap(2, "x");
    assert_string_equal(tecs_action_label(world, 1, "jump"), "A");
    assert_string_equal(tecs_action_label(world, TECS_ANY_PLAYER, "jump"), "Cross");
    FEED(KeyPressed, .key = "q", .scancode = "q");
    assert_string_equal(tecs_action_label(world, 1, "jump"), "Space");
    assert_string_equal(tecs_action_label(world, 2, "jump"), "Cross");
}

static void a_key_is_released_after_a_change_of_layout(void **state)
{
    (void)state;
    FEED(KeyPressed, .key = "w", .scancode = "w");
    FEED(KeyReleased, .key = "z", .scancode = "w");
    assert_false(tecs_key_down(world, "w"));
}

// ---- Consuming ----

static void a_consumed_press_reaches_no_action(void **state)
{
    (void)state;
    const char *ways[] = {"scancode:space", "key:space", "keyboard"};
    for (int way = 0; way < 3; way++) {
        FEED(KeyPressed, .key = "space", .scancode = "space");
        assert_true(tecs_consume_controls(world, TECS_ANY_JOYSTICK, ways[way]));
        assert_true(tecs_key_pressed(world, "space") && tecs_control_consumed(world, 0, "scancode:space"));
        assert_false(tecs_action_pressed(world, "jump") || tecs_action_released(world, "jump"));
        frame();
        FEED(WheelMoved, .x = 0, .y = 1);
        assert_false(tecs_action_down(world, "jump"));
        FEED(KeyReleased, .key = "space", .scancode = "space");
        frame();
        assert_false(tecs_control_consumed(world, 0, "key:space"));
    }
    FEED(MousePressed, .button = 1, .is_touch = true);
    FEED(MouseReleased, .button = 1, .is_touch = true);
    tecs_consume_controls(world, TECS_ANY_JOYSTICK, "mouse:1");
    frame();
    assert_int_equal(step_presses + step_releases, 0);

    FEED(KeyPressed, .key = "space", .scancode = "space");
    frame();
    assert_int_equal(step_presses, 1);
    tecs_consume_controls(world, TECS_ANY_JOYSTICK, "keyboard"); // a menu opens while the key is held
    assert_true(tecs_action_released(world, "jump"));
}

static void consuming_leaves_other_controls_alone(void **state)
{
    (void)state;
    tap(1, "a");
    tap(2, "a");
    tecs_consume_controls(world, 1, "gamepad");
    assert_false(tecs_player_action_pressed(world, 1, "jump"));
    assert_true(tecs_player_action_pressed(world, 2, "jump") && tecs_action_pressed(world, "jump"));
    frame();

    FEED(GamepadAxis, .joystick = 1, .axis = "lefty", .value = -1);
    tecs_consume_controls(world, 1, "axis:lefty-");
    FEED(GamepadAxis, .joystick = 1, .axis = "lefty", .value = -0.5F);
    FEED(GamepadAxis, .joystick = 1, .axis = "lefty", .value = -0.9F);
    assert_float_equal(tecs_action_value(world, "jump"), 0, 0);
    FEED(GamepadAxis, .joystick = 1, .axis = "lefty", .value = 0);
    FEED(GamepadAxis, .joystick = 1, .axis = "lefty", .value = -0.4F);
    assert_float_equal(tecs_action_value(world, "jump"), 0.25, 1e-6);
}

// ---- Requests ----

static void text_input_is_on_once_it_is_used(void **state)
{
    (void)state;
    tecs_device_request request;
    assert_false(tecs_input_next_request(world, &request));
    tecs_text_input(world);
    assert_true(tecs_input_next_request(world, &request) && request.on);
    tecs_set_text_input_area(world, (tecs_rect){1, 2, 3, 4});
    assert_true(tecs_input_next_request(world, &request) && request.on && request.area.height == 4);
    tecs_set_text_input(world, false);
    tecs_text_input(world);
    assert_true(tecs_input_next_request(world, &request) && !request.on);
    assert_false(tecs_input_next_request(world, &request) || tecs_text_input_active(world));
}

static void a_cursor_is_enlarged_and_asked_for_once(void **state)
{
    (void)state;
    const uint32_t pixels[] = {1, 2}, enlarged[] = {1, 1, 2, 2, 1, 1, 2, 2};
    tecs_image image = tecs_image_upload(world, .name = "arrow", .width = 2, .height = 1, .pixels = pixels);
    tecs_device_request request;
    assert_true(tecs_set_cursor(world, .image = image, .hot_x = 1, .scale = 2));
    assert_true(tecs_input_next_request(world, &request));
    assert_memory_equal(&request.area, (&(tecs_rect){2, 0, 4, 2}), sizeof(tecs_rect));
    assert_memory_equal(request.pixels, enlarged, sizeof enlarged);
    assert_true(tecs_set_cursor(world, .image = image, .hot_x = 1, .scale = 2));
    assert_false(tecs_set_cursor(world, .image = image, .hot_y = 1));
    assert_false(tecs_set_cursor(world, .image = image, .scale = 200));
    assert_string_equal(tecs_error(), "tecs_set_cursor: arrow would be larger than 256 pixels on a side");
    assert_false(tecs_input_next_request(world, &request));
    tecs_image_unload(image);
    assert_false(tecs_set_window_icon(world, image));
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(gamepads_go_to_players_as_they_join),
        TEST(the_game_may_assign_gamepads_itself),
        TEST(players_share_a_keyboard),
        TEST(the_next_control_is_chosen_and_reaches_no_action),
        TEST(bindings_are_stored_as_text),
        TEST(labels_follow_the_layout_and_the_device),
        TEST(a_key_is_released_after_a_change_of_layout),
        TEST(a_consumed_press_reaches_no_action),
        TEST(consuming_leaves_other_controls_alone),
        TEST(text_input_is_on_once_it_is_used),
        TEST(a_cursor_is_enlarged_and_asked_for_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
