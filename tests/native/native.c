// The native host within one process, on SDL's driver for windows that nobody sees.
#include "hosts/sdl/host.h"

#include <setjmp.h>
#include <stdarg.h>
#include <tecs/ecs.h>
#include <tecs/gfx.h>
#include <tecs/input.h>

#include <cmocka.h>

static void no_game(tecs_world *world)
{
    (void)world;
}

static int open_host(void **state)
{
    static tecs_sdl_host native;
    *state = &native;
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("TECS_FRAMES", "1000", 1);
    return !tecs_sdl_open(&native, &(tecs_config){.game = no_game, .window = {.width = 64, .height = 48}}, 0, NULL);
}

static int close_host(void **state)
{
    return tecs_sdl_close(*state);
}

// SDL reports a new device in one round of events, and its controls in the next.
static void settle(tecs_sdl_host *native)
{
    tecs_sdl_begin_frame(native);
    tecs_sdl_poll(native);
}

static SDL_Joystick *attach(tecs_sdl_host *native, SDL_JoystickType type)
{
    int index = SDL_JoystickAttachVirtual(type, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 1);
    assert_true(index >= 0);
    settle(native);
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
}

static void detach(tecs_sdl_host *native, SDL_Joystick *joystick)
{
    for (int index = 0; index < SDL_NumJoysticks(); index++)
        if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(joystick))
            SDL_JoystickDetachVirtual(index);
    settle(native);
}

static void note_number(tecs_world *world, const void *event, void *number)
{
    (void)world;
    *(int *)number = ((const JoystickAdded *)event)->joystick;
}

static void gamepads_come_play_and_go(void **state)
{
    tecs_sdl_host *native = *state;
    tecs_world *world = native->world;
    int added = 0;
    tecs_observe(world, 0, JoystickAdded, .call = note_number, .user = &added);
    SDL_Joystick *first = attach(native, SDL_JOYSTICK_TYPE_GAMECONTROLLER);
    int one = added;
    SDL_Joystick *second = attach(native, SDL_JOYSTICK_TYPE_GAMECONTROLLER);
    int two = added;
    assert_int_equal(two, one + 1);

    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_DPAD_LEFT, 1);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    settle(native);
    assert_true(tecs_gamepad_pressed(world, one, "a") && tecs_gamepad_pressed(world, two, "dpleft"));
    assert_false(tecs_gamepad_down(world, two, "a"));
    assert_float_equal(tecs_gamepad_axis(world, two, "lefty"), -1, 0);
    assert_float_equal(tecs_gamepad_axis(world, two, "triggerright"), 1, 0);
    settle(native);
    assert_true(tecs_gamepad_down(world, one, "a") && !tecs_gamepad_pressed(world, one, "a"));

    detach(native, first);
    assert_true(tecs_gamepad_released(world, one, "a") && tecs_gamepad_down(world, two, "dpleft"));
    attach(native, SDL_JOYSTICK_TYPE_GAMECONTROLLER);
    assert_int_equal(added, one);

    tecs_bind_action(world, "up", "axis:lefty-");
    assert_true(tecs_action_down(world, "up"));
    detach(native, second);
    assert_true(tecs_action_released(world, "up") && tecs_gamepad_axis(world, two, "lefty") == 0);
    assert_int_equal(tecs_stats(world).errors, 0);
}

static void a_plain_joystick_counts_from_1(void **state)
{
    tecs_sdl_host *native = *state;
    SDL_Joystick *stick = attach(native, SDL_JOYSTICK_TYPE_FLIGHT_STICK);
    SDL_JoystickSetVirtualButton(stick, 0, 1);
    SDL_JoystickSetVirtualAxis(stick, 2, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualHat(stick, 0, SDL_HAT_LEFTDOWN);
    settle(native);
    assert_true(tecs_joystick_pressed(native->world, TECS_ANY_JOYSTICK, 1));
    assert_float_equal(tecs_joystick_axis(native->world, TECS_ANY_JOYSTICK, 3), 1, 0);
    assert_string_equal(tecs_joystick_hat(native->world, TECS_ANY_JOYSTICK, 1), "ld");
}

static void keys_have_the_names_that_love_gives_them(void **state)
{
    (void)state;
    static const struct {
        SDL_Keycode key;
        const char *name;
    } keys[] = {{SDLK_a, "a"},
                {SDLK_0, "0"},
                {SDLK_SPACE, "space"},
                {SDLK_QUESTION, "?"},
                {SDLK_F12, "f12"},
                {SDLK_UP, "up"},
                {SDLK_KP_0, "kp0"},
                {SDLK_DELETE, "delete"},
                {SDLK_F24, "f24"},
                {SDLK_RGUI, "rgui"},
                {SDLK_SLEEP, "sleep"},
                {SDLK_AC_BACK, "appback"},
                {SDLK_KP_HEXADECIMAL, "kphex"},
                {SDLK_EXSEL, "exsel"},
                {0xe9, "unknown"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_string_equal(tecs_keycode_name(keys[i].key), keys[i].name);
}

// ---- The window ----

static bool shrunk;

// SDL refuses to make a window of no size, but reports one where the system has made it so.
// NOLINTBEGIN(bugprone-reserved-identifier)
void __real_SDL_GL_GetDrawableSize(SDL_Window *window, int *width, int *height);
void __wrap_SDL_GL_GetDrawableSize(SDL_Window *window, int *width, int *height);
void __wrap_SDL_GL_GetDrawableSize(SDL_Window *window, int *width, int *height)
{
    __real_SDL_GL_GetDrawableSize(window, width, height);
    *height *= !shrunk;
}
// NOLINTEND(bugprone-reserved-identifier)

static void note_visible(tecs_world *world, const void *event, void *changes)
{
    (void)world;
    *(int *)changes = *(int *)changes * 10 + 1 + ((const Visible *)event)->visible;
}

static void change_window(tecs_sdl_host *native, SDL_WindowEventID change)
{
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = change}});
    tecs_update(native->world, tecs_sdl_begin_frame(native));
}

static void the_game_goes_on_in_a_minimised_window_of_no_size(void **state)
{
    tecs_sdl_host *native = *state;
    int changes = 0;
    tecs_observe(native->world, 0, Visible, .call = note_visible, .user = &changes);
    tecs_spawn(native->world, TECS(Rectangle, .width = 999, .height = 999));
    shrunk = true;
    change_window(native, SDL_WINDOWEVENT_MINIMIZED);
    change_window(native, SDL_WINDOWEVENT_HIDDEN);
    assert_int_equal(tecs_window(native->world).height, 48);
    shrunk = false;
    change_window(native, SDL_WINDOWEVENT_RESTORED);
    change_window(native, SDL_WINDOWEVENT_SHOWN);
    assert_int_equal(changes, 12);
    assert_int_equal(tecs_time(native->world)->frames, 4);
    assert_int_equal(tecs_gfx_stats(native->world).quads_drawn, 1);
    assert_int_equal(tecs_stats(native->world).errors, 0);
}

// ---- Whole runs ----

static char journal[256];

static void note(tecs_world *world, float dt)
{
    (void)dt;
    size_t used = strlen(journal);
    snprintf(journal + used, sizeof journal - used, "%s ", (const char *)tecs_user(world));
}

static void journal_game(tecs_world *world)
{
    journal[0] = 0;
    tecs_add_system(world, .phase = TECS_STARTUP, .run = note, .user = "start");
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .run = note, .user = "step");
    tecs_add_system(world, .phase = TECS_LAST, .run = note, .user = "last");
    tecs_add_system(world, .phase = TECS_SHUTDOWN, .run = note, .user = "stop");
}

static void quit_twice(tecs_world *world, float dt)
{
    (void)dt;
    tecs_quit(world, 4);
    tecs_quit(world, 5);
}

static void quitting_game(tecs_world *world)
{
    journal_game(world);
    tecs_add_system(world, .phase = TECS_FIRST, .run = quit_twice);
}

static int run_headless(tecs_config config, const char *frames)
{
    setenv("TECS_HEADLESS", "1", 1);
    setenv("TECS_FRAMES", frames, 1);
    int code = tecs_main(&config, 0, NULL);
    unsetenv("TECS_HEADLESS");
    return code;
}

static void each_counted_frame_is_one_step(void **state)
{
    (void)state;
    for (int fps = 7; fps < 200; fps += 53) {
        assert_int_equal(run_headless((tecs_config){journal_game, fps, .window = {.width = 8, .height = 8}}, "3"), 0);
        assert_string_equal(journal, "start step last step last step last stop ");
    }
}

static void quitting_finishes_the_frame_and_keeps_the_first_code(void **state)
{
    (void)state;
    assert_int_equal(run_headless((tecs_config){.game = quitting_game}, "9"), 4);
    assert_string_equal(journal, "start step last stop ");
}

static void bad_settings_are_refused(void **state)
{
    (void)state;
    assert_int_equal(run_headless((tecs_config){0}, "1"), 1);
    assert_string_equal(tecs_error(), "the configuration has no `game`");
    assert_int_equal(run_headless((tecs_config){.game = no_game, .fps = -1}, "1"), 1);
    assert_string_equal(tecs_error(), "fps must be between 1 and 10000, not -1");
    assert_int_equal(run_headless((tecs_config){.game = no_game, .window.width = 1 << 20}, "1"), 1);
    assert_non_null(strstr(tecs_error(), "not 1048576 by 720"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(gamepads_come_play_and_go, open_host, close_host),
        cmocka_unit_test_setup_teardown(a_plain_joystick_counts_from_1, open_host, close_host),
        cmocka_unit_test_setup_teardown(the_game_goes_on_in_a_minimised_window_of_no_size, open_host, close_host),
        cmocka_unit_test(keys_have_the_names_that_love_gives_them),
        cmocka_unit_test(each_counted_frame_is_one_step),
        cmocka_unit_test(quitting_finishes_the_frame_and_keeps_the_first_code),
        cmocka_unit_test(bad_settings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
