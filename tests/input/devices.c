// Input through the native host: layouts, rumble, the clipboard and hit-stops, live and in a replay.
#include "hosts/sdl/host.h"

#include <setjmp.h>
#include <stdarg.h>
#include <tecs/tecs.h>

#include <cmocka.h>

static tecs_sdl_host host;
static char seen[256];

static void no_game(tecs_world *world)
{
    (void)world;
}

// `recording` is TECS_RECORD, TECS_REPLAY or NULL.
static tecs_world *open_host(const char *recording)
{
    *seen = 0;
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("TECS_FRAMES", "1000", 1);
    if (recording)
        setenv(recording, "devices.rec", 1);
    assert_true(tecs_sdl_open(&host, &(tecs_config){.game = no_game, .window = {.width = 16, .height = 16}}, 0, NULL));
    if (recording)
        unsetenv(recording);
    tecs_disable_phase(host.world, TECS_RENDER_GROUP);
    return host.world;
}

static int close_host(void **state)
{
    (void)state;
    return tecs_sdl_close(&host);
}

static void note(const char *text)
{
    snprintf(seen + strlen(seen), sizeof seen - strlen(seen), "%s|", text);
}

static void push_key(SDL_Scancode scancode, SDL_Keycode key, bool down)
{
    SDL_KeyboardEvent event = {
        .type = down ? SDL_KEYDOWN : SDL_KEYUP, .state = down, .keysym = {.scancode = scancode, .sym = key}};
    SDL_PushEvent(&(SDL_Event){.key = event});
}

// Gives the keys from A to Z these characters.
static void use_layout(const int32_t letters[26])
{
    int32_t characters[TECS_LAYOUT_SIZE] = {0};
    memcpy(characters + SDL_SCANCODE_A, letters, 26 * sizeof *letters);
    tecs_app_feed_layout(host.app, characters);
}

static const char *name_of(const char *key, const char *scancode)
{
    return tecs_input_key_name(host.world, key, scancode);
}

static void letter_keys_work_on_any_layout(void **state)
{
    (void)state;
    tecs_world *world = open_host(NULL);
    use_layout((const int32_t *)U"αβψδεφγηιξκλμνοπ;ρστθωςχυζ");
    push_key(SDL_SCANCODE_E, U'ε', true);
    push_key(SDL_SCANCODE_Q, ';', true);
    tecs_sdl_frame(&host);
    assert_true(tecs_key_down(world, "e") && tecs_key_down(world, "q") && !tecs_key_down(world, ";"));
    assert_string_equal(tecs_control_label(world, 0, "scancode:d"), "Δ");

    use_layout((const int32_t *)U"фисвуапршолдьтщзйкыегмцчня");
    assert_string_equal(name_of("unknown", "["), "[");
    assert_string_equal(tecs_control_label(world, 0, "scancode:w"), "Ц");

    use_layout((const int32_t *)U"qbcdéfghijkl,noparstuvzxew");
    assert_string_equal(name_of("z", "w"), "z");
    assert_string_equal(name_of("unknown", "e"), "unknown"); // since another key is "e"
    assert_string_equal(tecs_control_label(world, 0, "scancode:e"), "É");
    assert_string_equal(tecs_control_label(world, 0, "scancode:d"), "D");
}

static void ignore(tecs_world *world, const void *event, void *user)
{
    (void)world, (void)event, (void)user;
}

static void text_input_is_off_until_the_game_uses_it(void **state)
{
    (void)state;
    tecs_world *world = open_host(NULL);
    tecs_sdl_frame(&host);
    assert_false(SDL_IsTextInputActive());
    tecs_observe(world, 0, TextInput, .call = ignore);
    tecs_sdl_frame(&host);
    assert_true(SDL_IsTextInputActive());
    tecs_set_text_input(world, false);
    tecs_sdl_frame(&host);
    assert_false(SDL_IsTextInputActive());
}

static int note_rumble(void *user, Uint16 low, Uint16 high)
{
    (void)user;
    snprintf(seen, sizeof seen, "%d %d", low, high);
    return 0;
}

static void a_gamepad_rumbles(void **state)
{
    (void)state;
    tecs_world *world = open_host(NULL);
    SDL_VirtualJoystickDesc gamepad = {SDL_VIRTUAL_JOYSTICK_DESC_VERSION, .nbuttons = 1, .Rumble = note_rumble};
    assert_true(SDL_JoystickAttachVirtualEx(&gamepad) >= 0);
    tecs_sdl_frame(&host);
    tecs_rumble(world, tecs_player_gamepad(world, 2), 1, 1, 9);
    tecs_sdl_frame(&host);
    assert_string_equal(seen, "");
    tecs_rumble(world, TECS_ANY_JOYSTICK, 7, 0.5F, 50);
    tecs_sdl_frame(&host);
    assert_string_equal(seen, "65535 32767");
    tecs_rumble(world, TECS_ANY_JOYSTICK, 1, 1, 0);
    tecs_sdl_frame(&host);
    assert_string_equal(seen, "0 0");
}

static void paste(tecs_world *world, const void *event, void *user)
{
    (void)event, (void)user;
    note(tecs_clipboard(world));
    tecs_set_clipboard(world, "cut");
    note(tecs_clipboard(world));
    note(tecs_control_label(world, 0, "scancode:w"));
}

static void a_replay_has_the_clipboard_and_the_layout_of_its_recording(void **state)
{
    const char *expected = "é\n1|cut|Z|two|cut|Z|";
    tecs_observe(open_host("TECS_RECORD"), 0, KeyPressed, .call = paste);
    SDL_SetClipboardText("secret");
    tecs_sdl_frame(&host);
    use_layout((const int32_t *)U"qbcdefghijkl,noparstuvzxyw");
    for (int i = 0; i < 2; i++) {
        SDL_SetClipboardText(i ? "two" : "é\r\n1");
        push_key(SDL_SCANCODE_V, 'v', true);
        tecs_sdl_frame(&host);
    }
    assert_string_equal(seen, expected);
    close_host(state);

    tecs_observe(open_host("TECS_REPLAY"), 0, KeyPressed, .call = paste);
    SDL_SetClipboardText("the watcher's");
    while (tecs_sdl_frame(&host))
        continue;
    assert_string_equal(seen, expected);
    char *kept = SDL_GetClipboardText();
    assert_string_equal(kept, "the watcher's");
    SDL_free(kept);
}

static void note_step(tecs_world *world, float dt)
{
    (void)dt;
    note(tecs_key_pressed(world, "space") ? "press" : "step");
}

static void a_freeze_loses_no_press(void **state)
{
    (void)state;
    tecs_world *world = open_host(NULL);
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .run = note_step);
    assert_true(tecs_freeze(world, 0.1F) && tecs_freeze(world, 0.01));
    for (int frame = 0; frame < 6; frame++) {
        if (frame == 1 || frame == 2)
            push_key(SDL_SCANCODE_SPACE, ' ', frame == 1);
        tecs_sdl_frame(&host);
    }
    assert_string_equal(seen, "");
    assert_true(tecs_time(world)->time == 0 && tecs_freeze_left(world) == 0);
    assert_float_equal(tecs_time(world)->unscaled_time, 0.1, 1e-6);
    tecs_sdl_frame(&host);
    tecs_sdl_frame(&host);
    assert_string_equal(seen, "press|step|");

    tecs_set_time_scale(world, 0.5);
    tecs_sdl_frame(&host);
    assert_float_equal(tecs_time(world)->unscaled_dt, 1 / 60.0, 1e-6);
    assert_float_equal(tecs_time(world)->time, 2.5 / 60, 1e-6);
}

#define TEST(function) cmocka_unit_test_teardown(function, close_host)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(letter_keys_work_on_any_layout),
        TEST(text_input_is_off_until_the_game_uses_it),
        TEST(a_gamepad_rumbles),
        TEST(a_replay_has_the_clipboard_and_the_layout_of_its_recording),
        TEST(a_freeze_loses_no_press),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
