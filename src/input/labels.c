// What to show a player for a control or an action.
#include "input/input.h"

#include <stdio.h>
#include <string.h>

// clang-format off
static const char *const key_labels[][2] = {
    {"return", "Enter"}, {"escape", "Esc"}, {"capslock", "Caps Lock"}, {"printscreen", "Print Screen"},
    {"scrolllock", "Scroll Lock"}, {"numlock", "Num Lock"}, {"pageup", "Page Up"}, {"pagedown", "Page Down"},
    {"lctrl", "Left Ctrl"}, {"lshift", "Left Shift"}, {"lalt", "Left Alt"}, {"lgui", "Left Super"},
    {"rctrl", "Right Ctrl"}, {"rshift", "Right Shift"}, {"ralt", "Right Alt"}, {"rgui", "Right Super"},
    {"kpenter", "Keypad Enter"}, {"application", "Menu"}, {"nonus#", "#"}, {"nonusbackslash", "\\"},
};

static const char *const mouse_labels[] = {"Left Click", "Right Click", "Middle Click"};

// The buttons in the order of their names, up to the direction pad, and then the two triggers.
static const char *const button_labels[STYLE_COUNT][13] = {
    {"A", "B", "X", "Y", "Back", "Guide", "Start", "LS", "RS", "LB", "RB", "LT", "RT"},
    {"Cross", "Circle", "Square", "Triangle", "Share", "PS", "Options", "L3", "R3", "L1", "R1", "L2", "R2"},
    {"A", "B", "X", "Y", "-", "Home", "+", "LS", "RS", "L", "R", "ZL", "ZR"},
};

static const char *const direction_pad_labels[] = {"D-pad Up", "D-pad Down", "D-pad Left", "D-pad Right"};

static const char *const stick_labels[] = {
    "Left Stick Right", "Left Stick Left", "Left Stick Down", "Left Stick Up",
    "Right Stick Right", "Right Stick Left", "Right Stick Down", "Right Stick Up",
};
// clang-format on

enum {
    NAMED_BUTTONS = TECS_GAMEPAD_BUTTON_COUNT - COUNT_OF(direction_pad_labels),
    STICK_HALVES = COUNT_OF(stick_labels),
};

// LÖVE tells nothing about a gamepad but its name.
gamepad_style tecs_gamepad_style(const char *name)
{
    static const struct {
        const char *word;
        gamepad_style style;
    } words[] = {
        {"PS3", STYLE_PLAYSTATION},         {"PS4", STYLE_PLAYSTATION},         {"PS5", STYLE_PLAYSTATION},
        {"PlayStation", STYLE_PLAYSTATION}, {"PLAYSTATION", STYLE_PLAYSTATION}, {"DualSense", STYLE_PLAYSTATION},
        {"DualShock", STYLE_PLAYSTATION},   {"Sony", STYLE_PLAYSTATION},        {"Nintendo", STYLE_NINTENDO},
        {"Switch", STYLE_NINTENDO},         {"Joy-Con", STYLE_NINTENDO},
    };
    for (size_t i = 0; name && i < COUNT_OF(words); i++)
        if (strstr(name, words[i].word))
            return words[i].style;
    return STYLE_XBOX;
}

static const char *gamepad_label(const input_state *input, int player, input_control control)
{
    const input_player *owner = &input->players[player];
    const joystick_state *joystick = tecs_input_joystick(input, player ? owner->joystick : owner->last_used);
    ARRAY_EACH (other, input->joysticks)
        if (!joystick && other->connected)
            joystick = other;
    const char *const *labels = button_labels[joystick ? joystick->style : STYLE_XBOX];
    int position = control.position;
    if (control.device == DEVICE_GAMEPAD)
        return position < NAMED_BUTTONS ? labels[position] : direction_pad_labels[position - NAMED_BUTTONS];
    return position < STICK_HALVES ? stick_labels[position] : labels[NAMED_BUTTONS + (position - STICK_HALVES) / 2];
}

static void write_key_label(const char *name, char label[CONTROL_TEXT_SIZE])
{
    for (size_t i = 0; i < COUNT_OF(key_labels); i++)
        if (!strcmp(name, key_labels[i][0]))
            name = key_labels[i][1];
    bool on_keypad = !strncmp(name, "kp", 2);
    snprintf(label, CONTROL_TEXT_SIZE, "%s%s", on_keypad ? "Keypad " : "", on_keypad ? name + 2 : name);
    if (*label >= 'a' && *label <= 'z')
        *label += 'A' - 'a';
}

// Labels that are put together are kept, each once, so that a caller can hold several at a time.
static const char *keep(tecs_world *world, input_state *input, const char *label, const char *caller)
{
    ARRAY_EACH (kept, input->labels)
        if (!strcmp(*kept, label))
            return *kept;
    char *copy = tecs_strdup(label);
    if (copy && ARRAY_PUSH(input->labels, copy))
        return copy;
    tecs_free(copy);
    tecs_out_of_memory(caller);
    tecs_report_error(world, NULL);
    return "";
}

static const char *label_of(tecs_world *world, input_state *input, int player, input_control control,
                            const char *caller)
{
    char label[CONTROL_TEXT_SIZE];
    int position = control.position;
    if (control.device >= DEVICE_GAMEPAD)
        return gamepad_label(input, player, control);
    if (control.device == DEVICE_MOUSE && position < (int)COUNT_OF(mouse_labels))
        return mouse_labels[position];
    if (control.device == DEVICE_MOUSE)
        snprintf(label, sizeof label, "Mouse %d", position + 1);
    else if (control.device == DEVICE_SCANCODE && position < TECS_LAYOUT_SCANCODES && *input->key_labels[position])
        snprintf(label, sizeof label, "%s", input->key_labels[position]);
    else
        write_key_label(tecs_key_names[position], label);
    return keep(world, input, label, caller);
}

const char *tecs_control_label(tecs_world *world, int player, const char *control)
{
    input_state *input = tecs_input_to_change(world, __func__);
    input_control parsed;
    if (!input || !tecs_input_check_player(world, player, TECS_ANY_PLAYER, __func__))
        return "";
    if (tecs_control_parse(input, control ? control : "", control ? strlen(control) : 0, &parsed))
        return label_of(world, input, player, parsed, __func__);
    tecs_report_error(world, __func__);
    return "";
}

const char *tecs_action_label(tecs_world *world, int player, const char *action)
{
    input_state *input = tecs_input_to_change(world, __func__);
    const input_action *found = input ? tecs_input_action(world, player, action, __func__) : NULL;
    const input_binding *binding = found ? tecs_action_binding(found, player) : NULL;
    if (!binding || !binding->count)
        return "";
    bool wants_gamepad = input->players[player].last_used || !tecs_action_has_keyboard(found, player);
    for (int i = 0; i < binding->count; i++)
        if ((binding->controls[i].device >= DEVICE_GAMEPAD) == wants_gamepad)
            return label_of(world, input, player, binding->controls[i], __func__);
    return label_of(world, input, player, binding->controls[0], __func__);
}
