// The request `input`, which makes the events that a device would.
#include "devtools/inspect/state.h"
#include "input/names.h"

#include <string.h>
#include <tecs/ecs.h>
#include <tecs/input.h>

enum {
    GAMEPAD = 1,         // the joystick that the events name
    LONGEST_TAP = 10,    // in frames, if no fixed step comes to see it
    LONGEST_TEXT = 1024, // in bytes
};

static bool send(const tecs_inspector *inspector, tecs_value event)
{
    if (inspector->hooks.send_input)
        return inspector->hooks.send_input(event, inspector->hooks.user);
    tecs_app_feed(inspector->app, event);
    return true;
}

static bool send_button(const tecs_inspector *inspector, const tecs_sent_button *button, bool is_press)
{
    const char *name = button->name;
    if (button->device == TECS_SENT_KEY)
        return is_press ? send(inspector, TECS(KeyPressed, .key = name, .scancode = name))
                        : send(inspector, TECS(KeyReleased, .key = name, .scancode = name));
    if (button->device == TECS_SENT_GAMEPAD)
        return is_press ? send(inspector, TECS(GamepadPressed, .joystick = GAMEPAD, .button = name))
                        : send(inspector, TECS(GamepadReleased, .joystick = GAMEPAD, .button = name));
    float x = button->at.x, y = button->at.y;
    return is_press ? send(inspector, TECS(MousePressed, .x = x, .y = y, .button = button->number, .presses = 1))
                    : send(inspector, TECS(MouseReleased, .x = x, .y = y, .button = button->number, .presses = 1));
}

// ---- Taps ----

// Releases the taps that a frame and a fixed step have seen, and that of the `next` button if it is not NULL.
static void release_taps(tecs_inspector *inspector, const tecs_sent_button *next)
{
    const tecs_timing *now = tecs_time(inspector->world);
    uint32_t kept = 0;
    ARRAY_EACH (tap, inspector->taps) {
        if (now->frames < tap->frame) { // time has been turned back
            tap->frame = now->frames;
            tap->step = now->fixed_steps;
        }
        bool is_seen =
            now->frames > tap->frame && (now->fixed_steps > tap->step || now->frames > tap->frame + LONGEST_TAP);
        if (is_seen || (next && next->device == tap->device && next->number == tap->number))
            send_button(inspector, tap, false);
        else
            inspector->taps.at[kept++] = *tap;
    }
    inspector->taps.count = kept;
}

void tecs_release_taps(tecs_inspector *inspector)
{
    release_taps(inspector, NULL);
}

static bool act(tecs_inspector *inspector, tecs_sent_button button, const char *action)
{
    release_taps(inspector, &button);
    button.frame = tecs_time(inspector->world)->frames;
    button.step = tecs_time(inspector->world)->fixed_steps;
    return (strcmp(action, "tap") != 0 || ARRAY_PUSH(inspector->taps, button)) &&
           send_button(inspector, &button, strcmp(action, "release") != 0);
}

// ---- The request ----

// Finds the argument among the names. `control` keeps no name if the argument is not given.
static bool find_control(const tecs_ask *ask, const char *argument, const char *const *names, int count,
                         tecs_sent_button *control)
{
    const char *name = tecs_json_text_at(ask->arguments, argument);
    control->number = tecs_name_position(names, count, name);
    control->name = control->number >= 0 ? names[control->number] : NULL;
    return !name || control->name ||
           tecs_fail("`%s` cannot be \"%.100s\"; docs/input.md lists the names", argument, name);
}

static bool check_input(const tecs_json *arguments)
{
    const char *text = tecs_json_text_at(arguments, "text");
    bool has_button = tecs_json_given(arguments, "key") || tecs_json_given(arguments, "mouse") ||
                      tecs_json_given(arguments, "gamepad");
    if (!tecs_json_given(arguments, "x") != !tecs_json_given(arguments, "y"))
        return tecs_fail("`x` and `y` go together");
    if (!tecs_json_given(arguments, "axis") != !tecs_json_given(arguments, "value"))
        return tecs_fail("`axis` and `value` go together");
    if (!has_button && tecs_json_given(arguments, "action"))
        return tecs_fail("`action` goes with `key`, `mouse` or `gamepad`");
    if (text && strlen(text) > LONGEST_TEXT)
        return tecs_fail("`text` may have at most %d bytes", LONGEST_TEXT);
    return has_button || text || tecs_json_given(arguments, "x") || tecs_json_given(arguments, "axis") ||
           tecs_json_given(arguments, "wheel") ||
           tecs_fail("give `key`, `mouse`, `gamepad`, `axis`, `x`, `wheel` or `text`");
}

// A move that was sent may still wait for a frame, and the next click belongs where it has led.
static tecs_vec2 pointer_of(const tecs_inspector *inspector)
{
    bool is_waiting = inspector->moved_before_frame == tecs_time(inspector->world)->frames + 1;
    return is_waiting ? inspector->pointer
                      : (tecs_vec2){tecs_mouse_x(inspector->world), tecs_mouse_y(inspector->world)};
}

static bool move_mouse(tecs_inspector *inspector, const tecs_json *arguments)
{
    tecs_vec2 from = pointer_of(inspector);
    float x = (float)tecs_json_number_at(arguments, "x", 0), y = (float)tecs_json_number_at(arguments, "y", 0);
    inspector->pointer = (tecs_vec2){x, y};
    inspector->moved_before_frame = tecs_time(inspector->world)->frames + 1;
    ARRAY_EACH (tap, inspector->taps)
        tap->at = inspector->pointer; // or its release would move the mouse back
    return send(inspector, TECS(MouseMoved, .x = x, .y = y, .dx = x - from.x, .dy = y - from.y));
}

bool tecs_answer_input(tecs_ask *ask, void *user)
{
    tecs_inspector *inspector = user;
    const tecs_json *arguments = ask->arguments;
    tecs_sent_button key = {.device = TECS_SENT_KEY}, button = {.device = TECS_SENT_GAMEPAD}, axis = {0};
    if (!check_input(arguments) || !find_control(ask, "key", tecs_key_names, TECS_KEY_COUNT, &key) ||
        !find_control(ask, "gamepad", tecs_gamepad_button_names, TECS_GAMEPAD_BUTTON_COUNT, &button) ||
        !find_control(ask, "axis", tecs_gamepad_axis_names, TECS_GAMEPAD_AXIS_COUNT, &axis) ||
        (tecs_json_given(arguments, "x") && !move_mouse(inspector, arguments)))
        return false;

    const char *action = tecs_json_given(arguments, "action") ? tecs_json_text_at(arguments, "action") : "tap";
    const char *text = tecs_json_text_at(arguments, "text");
    float value = (float)tecs_json_number_at(arguments, "value", 0);
    float wheel = (float)tecs_json_number_at(arguments, "wheel", 0);
    tecs_sent_button mouse = {TECS_SENT_MOUSE, .number = (int)tecs_json_number_at(arguments, "mouse", 0),
                              .at = pointer_of(inspector)};
    return (!key.name || act(inspector, key, action)) && (!mouse.number || act(inspector, mouse, action)) &&
           (!button.name || act(inspector, button, action)) &&
           (!axis.name || send(inspector, TECS(GamepadAxis, .joystick = GAMEPAD, .axis = axis.name, .value = value))) &&
           (wheel == 0 || send(inspector, TECS(WheelMoved, .y = wheel))) &&
           (!text || send(inspector, TECS(TextInput, .text = text)));
}
