// Every control, by every device. None of that may reach the game's action.
#include "player.h"

#include <stdio.h>

typedef enum device {
    MOUSE,
    TOUCH,
    KEYBOARD,
    GAMEPAD
} device;

enum {
    BUTTON,
    TOGGLE,
    SLIDER,
    CHOICE,
    FIELD,
    BINDING,
    LIST,
    ASK,
    YES
};

static device used;
static struct game {
    int presses, chosen, picked, submits, lines, answers, backs;
    bool on, asking, locked;
    float value;
    char name[16];
    tecs_ui_rows rows;
} game;

static void declare_menu(void)
{
    static const char *const names[] = {"Easy", "Fair", "Hard"};
    tecs_ui_menu(world, "Menu", .width = 600);
    game.presses += tecs_ui_button(world, "Button", .disabled = game.locked), note(BUTTON);
    tecs_ui_toggle(world, "Toggle", &game.on), note(TOGGLE);
    tecs_ui_slider(world, "", &game.value, .max = 10, .step = 1), note(SLIDER);
    tecs_ui_choice(world, "", &game.chosen, names, 3), note(CHOICE);
    tecs_ui_field(world, "", game.name, sizeof game.name), note(FIELD);
    game.submits += tecs_ui_submitted(world);
    tecs_ui_binding(world, "Jump", "jump"), note(BINDING);
    tecs_ui_list(world, 10000, &game.rows, .height = 160, .row_height = 40, .gap = TECS_UI_NONE);
    for (int row = game.rows.first; row < game.rows.end; row++)
        game.picked = tecs_ui_button(world, "Row") ? row : game.picked;
    tecs_ui_end(world), note(LIST);
    game.asking |= tecs_ui_button(world, "Ask"), note(ASK);
    if (game.asking) {
        tecs_ui_modal(world, NULL, .anchor = TECS_UI_LEFT, .width = 200);
        if (tecs_ui_button(world, "Yes"))
            game.answers++, game.asking = false;
        note(YES);
        game.asking &= !tecs_ui_back(world);
        tecs_ui_end(world);
    }
    tecs_ui_end(world);
}

static void begin(void **state, void (*declare)(void))
{
    used = *state ? *(device *)*state : KEYBOARD;
    game = (struct game){.picked = -1};
    show(declare);
}

static void step(const char *way)
{
    char button[16];
    snprintf(button, sizeof button, "dp%s", way);
    used == KEYBOARD ? key(way) : pad(button);
}

static void go_to(int control)
{
    for (int tries = 0; focused != control; tries++) {
        assert_true(tries < 10);
        step(control == ASK ? "up" : "down");
    }
}

static void press_at(int control, float x, float y)
{
    if (used <= TOUCH) {
        click(point_in(control, x, y), used == TOUCH);
        return;
    }
    go_to(control);
    used == KEYBOARD ? key("return") : pad("a");
}

static void press(int control)
{
    press_at(control, 0.6F, 0.5F);
}

static int check_game_saw_nothing(void **state)
{
    return close_world(state) || swings;
}

// ---- By each device ----

static void button(void **state)
{
    begin(state, declare_menu);
    press(BUTTON);
    assert_int_equal(game.presses, 1);
}

static void toggle(void **state)
{
    begin(state, declare_menu);
    press(TOGGLE);
    assert_true(game.on);
    press(TOGGLE);
    assert_false(game.on);
}

static void slider(void **state)
{
    begin(state, declare_menu);
    if (used <= TOUCH) {
        drag(point_in(SLIDER, 0.9F, 0.5F), point_in(SLIDER, 0.22F, 0.5F), used == TOUCH);
    } else {
        go_to(SLIDER);
        step("left"), step("right"), step("right"), step("right"), step("left");
    }
    assert_float_equal(game.value, 2, 0);
}

static void choice(void **state)
{
    begin(state, declare_menu);
    press_at(CHOICE, 0.9F, 0.5F);
    assert_int_equal(game.chosen, 1);
    for (int i = 0; i < 2; i++)
        used <= TOUCH ? press_at(CHOICE, 0.1F, 0.5F) : step("left");
    assert_int_equal(game.chosen, 2);
}

static void field(void **state)
{
    begin(state, declare_menu);
    if (used == KEYBOARD)
        go_to(FIELD);
    else
        press(FIELD);
    if (used == GAMEPAD) { // the on-screen keyboard
        pad("dpdown"), pad("a"), pad("dpright"), pad("a"), pad("b");
    } else if (used == TOUCH) {
        click((tecs_vec2){390, 345}, true), click((tecs_vec2){445, 345}, true), click((tecs_vec2){860, 510}, true);
    } else {
        type("qw"), key("x"), key("return");
    }
    assert_string_equal(game.name, "qw");
    assert_int_equal(game.submits, used != GAMEPAD);
}

static void binding(void **state)
{
    static const char *const expected[] = {"mouse:1 gamepad:y", "scancode:j gamepad:y", "scancode:down gamepad:y",
                                           "gamepad:a scancode:j"};
    begin(state, declare_menu);
    press(BINDING);
    assert_true(tecs_listening_for_control(world));
    used == KEYBOARD ? key("down") : press(BINDING); // a finger has nothing to bind, and gives up
    assert_false(tecs_listening_for_control(world));
    assert_string_equal(tecs_action_controls(world, "jump"), expected[used]);
    assert_int_equal(focused, BINDING);
}

static void list(void **state)
{
    begin(state, declare_menu);
    if (used == MOUSE)
        wheel(point_in(LIST, 0.5F, 0.5F), -200 / 92.0F);
    if (used == TOUCH)
        drag(point_in(LIST, 0.5F, 0.5F), point_in(LIST, 0.5F, -0.75F), true);
    if (used > TOUCH) {
        go_to(LIST);
        for (int i = 0; i < 7; i++)
            step("down");
    }
    assert_int_equal(game.picked, -1);
    press_at(LIST, 0.5F, 0.6F);
    assert_int_equal(game.picked, 7);
    assert_in_range(game.rows.first, 1, 7);
    assert_in_range(game.rows.end - game.rows.first, 4, 9);
}

static void modal(void **state)
{
    begin(state, declare_menu);
    press(ASK);
    assert_true(game.asking);
    click(point_in(BUTTON, 0.9F, 0.5F), used == TOUCH);
    assert_int_equal(game.presses, 0);
    press(YES);
    wait_frames(1);
    assert_int_equal(game.answers, 1);
    assert_int_equal(focused, ASK);
}

static void declare_dialogue(void)
{
    game.lines += tecs_ui_dialogue(world, "Ann", "It is a long way to the sea, and the road is bad."), note(BUTTON);
}

static void dialogue(void **state)
{
    begin(state, declare_dialogue);
    press(BUTTON);
    assert_int_equal(game.lines, 0);
    press(BUTTON);
    assert_int_equal(game.lines, 1);
    wait_frames(90);
    press(BUTTON);
    assert_int_equal(game.lines, 2);
}

// ---- The rest ----

static void editing(void **state)
{
    begin(state, declare_menu);
    assert_false(tecs_text_input_active(world));
    go_to(FIELD);
    assert_true(tecs_text_input_active(world));
    type("one e\xcc\x81"), key("backspace"), type("two");
    assert_string_equal(game.name, "one two");
    key_down("lctrl"), chord("lshift", "left"), key("x"), key("home"), key("v"), key_up("lctrl");
    assert_string_equal(game.name, "twoone ");
    assert_string_equal(tecs_clipboard(world), "two");

    tecs_input_feed(world, TECS(TextEdited, .text = "ni"));
    key("backspace"), key("return"); // these are the input method's
    type("に");
    assert_string_equal(game.name, "twoにone ");
    assert_int_equal(game.submits, 0);

    tecs_set_clipboard(world, "a\r\nb日本語日本語");
    chord("lctrl", "a"), chord("lctrl", "v");
    assert_string_equal(game.name, "a b日本語日");
    drag(point_in(FIELD, 0.9F, 0.5F), point_in(FIELD, 0, 0.5F), false), key("delete");
    assert_string_equal(game.name, "");
    key("tab");
    assert_false(tecs_text_input_active(world));
}

static void sticks_tabs_and_held_keys(void **state)
{
    begin(state, declare_menu);
    stick("lefty", 1);
    assert_int_equal(focused, TOGGLE);
    key("tab"), key("tab"), chord("lshift", "tab");
    assert_int_equal(focused, SLIDER);
    key_down("right"), wait_frames(20);
    assert_float_equal(game.value, 1, 0);
    wait_frames(60), key_up("right");
    assert_float_equal(game.value, 10, 0);
}

static void ends_of_a_list(void **state)
{
    begin(state, declare_menu);
    go_to(LIST), key("end"), key("return");
    assert_int_equal(game.picked, 9999);
    key("home"), key("pagedown"), key("return");
    assert_in_range(game.picked, 2, 4);
    drag(point_in(LIST, 0.99F, 0.05F), point_in(LIST, 0.99F, 0.45F), false);
    assert_in_range(game.rows.first, 4900, 5100);
}

static void disabled_and_abandoned_presses(void **state)
{
    begin(state, declare_menu);
    drag(point_in(BUTTON, 0.5F, 0.5F), point_in(TOGGLE, 0.5F, 0.5F), false);
    game.locked = true;
    wait_frames(2);
    assert_int_equal(focused, TOGGLE);
    click(point_in(BUTTON, 0.5F, 0.5F), false);
    assert_int_equal(game.presses + game.on, 0);
}

static void declare_loading_menu(void)
{
    game.locked = game.lines++ < 20;
    declare_menu();
}

static void the_focus_waits_for_the_first_control(void **state)
{
    begin(state, declare_loading_menu);
    wait_frames(2);
    assert_int_equal(focused, TOGGLE);
    wait_frames(20);
    assert_int_equal(focused, BUTTON);
}

static void the_focus_stays_where_the_player_has_acted(void **state)
{
    begin(state, declare_loading_menu);
    press(TOGGLE), wait_frames(22);
    assert_true(game.on && !game.locked);
    assert_int_equal(focused, TOGGLE);
}

static void listening_ends(void **state)
{
    begin(state, declare_menu);
    press(BINDING), key("escape");
    assert_false(tecs_listening_for_control(world));
    press(BINDING), wait_frames(310);
    assert_false(tecs_listening_for_control(world));
    assert_string_equal(tecs_action_controls(world, "jump"), "scancode:j gamepad:y");
}

static void declare_hud(void)
{
    if (tecs_ui_box(world, .revision = 1)) {
        game.lines++;
        tecs_ui_label(world, "Score"), note(TOGGLE);
        game.presses += tecs_ui_button(world, "Pause"), note(BUTTON);
    }
    tecs_ui_end(world);
}

static void a_hud_takes_only_its_clicks(void **state)
{
    begin(state, declare_hud);
    use_theme(.pressed.sound = "click.wav"), wait_frames(1);
    int declarations = game.lines;
    key("return"), pad("a"), click(point_in(TOGGLE, 0.5F, 0.5F), false);
    assert_int_equal(swings, 3);
    assert_int_equal(game.lines, declarations);
    click(point_in(BUTTON, 0.5F, 0.5F), false);
    assert_int_equal(game.presses, 1);
    swings -= 3;

    tecs_ui_request request;
    assert_true(tecs_ui_next_request(world, &request));
    assert_string_equal(request.sound, "click.wav");
    assert_false(tecs_ui_next_request(world, &request));
}

static void it_runs_while_time_stands_still(void **state)
{
    begin(state, declare_dialogue);
    tecs_disable_phase(world, TECS_FIXED_UPDATE_GROUP);
    for (int i = 0; i < 20; i++) {
        tecs_set_unscaled_dt(world, 0.1);
        tecs_update(world, 0);
    }
    press(BUTTON);
    assert_int_equal(game.lines, 1);
}

static device devices[] = {MOUSE, TOUCH, KEYBOARD, GAMEPAD};

// clang-format off
#define BY(test, device) {#test " by " #device, test, open_interface, check_game_saw_nothing, &devices[device]}
#define BY_EACH(test) BY(test, MOUSE), BY(test, TOUCH), BY(test, KEYBOARD), BY(test, GAMEPAD)
// clang-format on

static void declare_two_ways_out(void)
{
    tecs_ui_menu(world, NULL);
    game.presses += tecs_ui_button(world, "Load");
    game.answers += tecs_ui_button(world, "Back");
    game.backs += tecs_ui_back(world);
    tecs_ui_end(world);
}

static void tap_at_once(const char *const *keys)
{
    tecs_input_begin_frame(world);
    for (; *keys; keys++) {
        tecs_input_feed(world, TECS(KeyPressed, .key = *keys, .scancode = *keys));
        tecs_input_feed(world, TECS(KeyReleased, .key = *keys, .scancode = *keys));
    }
    tecs_update(world, 0);
}

static void of_presses_in_one_frame_the_first_counts(void **state)
{
    begin(state, declare_two_ways_out);
    tap_at_once((const char *[]){"return", "down", "space", "escape", NULL});
    assert_true(game.presses == 1 && game.answers == 0 && game.backs == 0);
    tap_at_once((const char *[]){"escape", "return", NULL});
    assert_true(game.presses == 1 && game.answers == 0 && game.backs == 1);
    key("return");
    assert_int_equal(game.answers, 1);
    assert_int_equal(swings, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BY_EACH(button),
        BY_EACH(toggle),
        BY_EACH(slider),
        BY_EACH(choice),
        BY_EACH(field),
        BY_EACH(binding),
        BY_EACH(list),
        BY_EACH(modal),
        BY_EACH(dialogue),
        BY(editing, KEYBOARD),
        BY(sticks_tabs_and_held_keys, KEYBOARD),
        BY(ends_of_a_list, KEYBOARD),
        BY(disabled_and_abandoned_presses, MOUSE),
        BY(the_focus_waits_for_the_first_control, KEYBOARD),
        BY(the_focus_stays_where_the_player_has_acted, GAMEPAD),
        BY(the_focus_stays_where_the_player_has_acted, MOUSE),
        BY(of_presses_in_one_frame_the_first_counts, KEYBOARD),
        BY(listening_ends, GAMEPAD),
        BY(a_hud_takes_only_its_clicks, MOUSE),
        BY(it_runs_while_time_stands_still, KEYBOARD),
    };
    return RUN_TESTS(tests);
}
