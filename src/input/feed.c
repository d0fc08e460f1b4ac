// What each event does to the state. A control that has no name or number here leaves the state alone.
#include "input/input.h"

#include <math.h>
#include <string.h>
#include <tecs/ecs/event.h>
#include <tecs/ecs/system.h>

// Pressing a held button, or releasing one that is not held, changes nothing.
void tecs_input_set_button(uint8_t *button, bool held)
{
    if (held == (*button & BUTTON_HELD))
        return;
    *button ^= BUTTON_HELD;
    *button = held ? (*button | BUTTON_PRESSED) & ~BUTTON_CONSUMED : *button | BUTTON_RELEASED;
}

static void set_button(uint8_t *buttons, int count, int64_t position, bool held)
{
    if (position >= 0 && position < count)
        tecs_input_set_button(&buttons[position], held);
}

static void release_all(uint8_t *buttons, int count)
{
    for (int i = 0; i < count; i++)
        set_button(buttons, count, i, false);
}

// ---- Keyboard and mouse ----

static void press_key(input_state *input, const KeyPressed *press)
{
    int key = tecs_key_position(input, press->key), scancode = tecs_key_position(input, press->scancode);
    set_button(input->keys, TECS_KEY_COUNT, key, true);
    set_button(input->scancodes, TECS_KEY_COUNT, scancode, true);
    tecs_input_note_press(input, NULL);
    if (scancode > 0) {
        input->key_of_scancode[scancode] = key > 0 ? key : 0;
        tecs_input_offer_control(input, NULL, (input_control){DEVICE_SCANCODE, scancode});
    } else if (key > 0) {
        tecs_input_offer_control(input, NULL, (input_control){DEVICE_KEY, key});
    }
}

static void release_key(input_state *input, const KeyReleased *release)
{
    int scancode = tecs_key_position(input, release->scancode);
    if (scancode > 0 && input->scancodes[scancode] & BUTTON_HELD) // the layout may have changed since the press
        set_button(input->keys, TECS_KEY_COUNT, input->key_of_scancode[scancode], false);
    set_button(input->keys, TECS_KEY_COUNT, tecs_key_position(input, release->key), false);
    set_button(input->scancodes, TECS_KEY_COUNT, scancode, false);
}

bool tecs_input_append_text(tecs_buffer *text, const char *more)
{
    if (!tecs_buffer_append(text, more, strlen(more) + 1))
        return false;
    text->size--;
    return true;
}

static bool type_text(input_state *input, const char *typed)
{
    return !typed ||
           (tecs_input_append_text(&input->frame.text, typed) && tecs_input_append_text(&input->step.text, typed));
}

static void move_mouse(input_state *input, float x, float y)
{
    input->mouse_x = x;
    input->mouse_y = y;
}

static void click(input_state *input, float x, float y, int button, bool held)
{
    move_mouse(input, x, y);
    set_button(input->mouse_buttons, MAX_CONTROLS, button - 1LL, held);
}

// A touch is never chosen as a control, so that it can still tap a menu's "Cancel".
static void press_mouse(input_state *input, const MousePressed *press)
{
    click(input, press->x, press->y, press->button, true);
    tecs_input_note_press(input, NULL);
    if (!press->is_touch && press->button >= 1 && press->button <= MAX_CONTROLS)
        tecs_input_offer_control(input, NULL, (input_control){DEVICE_MOUSE, press->button - 1});
}

static void turn_wheel(input_totals *totals, const WheelMoved *moved)
{
    totals->wheel_x += moved->x;
    totals->wheel_y += moved->y;
}

static void lose_focus(input_state *input)
{
    release_all(input->keys, TECS_KEY_COUNT);
    release_all(input->scancodes, TECS_KEY_COUNT);
    release_all(input->mouse_buttons, MAX_CONTROLS);
}

// Each source file has its own description of a type, so their addresses cannot be compared.
static inline const void *event_named(const char *name, tecs_value event)
{
    return *event.type->name == *name && !strcmp(event.type->name, name) ? event.data : NULL;
}

#define EVENT_AS(T, event) ((const T *)event_named(#T, event))

static bool apply_to_keyboard_or_mouse(input_state *input, tecs_value event)
{
    const KeyPressed *key_down = EVENT_AS(KeyPressed, event);
    const KeyReleased *key_up = EVENT_AS(KeyReleased, event);
    const KeyLabelChanged *relabelled = EVENT_AS(KeyLabelChanged, event);
    const MousePressed *mouse_down = EVENT_AS(MousePressed, event);
    const MouseReleased *mouse_up = EVENT_AS(MouseReleased, event);
    const MouseMoved *moved = EVENT_AS(MouseMoved, event);
    const WheelMoved *wheel = EVENT_AS(WheelMoved, event);
    const Focus *focus = EVENT_AS(Focus, event);
    const TextInput *typed = EVENT_AS(TextInput, event);

    if (key_down && !key_down->is_repeat)
        press_key(input, key_down);
    if (key_up)
        release_key(input, key_up);
    if (relabelled)
        tecs_input_set_key_label(input, relabelled);
    if (mouse_down)
        press_mouse(input, mouse_down);
    if (mouse_up)
        click(input, mouse_up->x, mouse_up->y, mouse_up->button, false);
    if (moved)
        move_mouse(input, moved->x, moved->y);
    if (wheel) {
        turn_wheel(&input->frame, wheel);
        turn_wheel(&input->step, wheel);
    }
    if (focus && !focus->focus)
        lose_focus(input);
    return !typed || type_text(input, typed->text);
}

// ---- Joysticks ----

static joystick_state *find_or_add_joystick(input_state *input, int number)
{
    joystick_state *known = tecs_input_joystick(input, number);
    if (known)
        return known;
    if (!ARRAY_PUSH(input->joysticks, (joystick_state){.number = number, .connected = true}))
        return NULL;
    return &input->joysticks.at[input->joysticks.count - 1];
}

static void unplug(input_state *input, joystick_state *joystick)
{
    joystick->connected = false;
    tecs_input_leave(input, joystick);
    release_all(joystick->axis_halves, AXIS_HALVES);
    release_all(joystick->gamepad_buttons, TECS_GAMEPAD_BUTTON_COUNT);
    release_all(joystick->buttons, MAX_CONTROLS);
    memset(joystick->gamepad_axes, 0, sizeof joystick->gamepad_axes);
    memset(joystick->axes, 0, sizeof joystick->axes);
    memset(joystick->hats, 0, sizeof joystick->hats);
}

static void set_gamepad_control(input_state *input, joystick_state *joystick, input_control control, bool held)
{
    uint8_t *button = tecs_control_button(input, joystick, control);
    bool is_press = held && !(*button & BUTTON_HELD);
    tecs_input_set_button(button, held);
    if (!is_press)
        return;
    tecs_input_join(input, joystick);
    tecs_input_note_press(input, joystick);
    tecs_input_offer_control(input, joystick, control);
}

static void set_gamepad_button(input_state *input, joystick_state *joystick, const char *name, bool held)
{
    int position = tecs_name_position(tecs_gamepad_button_names, TECS_GAMEPAD_BUTTON_COUNT, name);
    if (position >= 0)
        set_gamepad_control(input, joystick, (input_control){DEVICE_GAMEPAD, position}, held);
}

static void set_axis(float *axes, int count, int64_t position, float value)
{
    if (position >= 0 && position < count)
        axes[position] = isnan(value) ? 0 : fminf(fmaxf(value, -1), 1);
}

static void set_gamepad_axis(input_state *input, joystick_state *joystick, const GamepadAxis *moved)
{
    int axis = tecs_name_position(tecs_gamepad_axis_names, TECS_GAMEPAD_AXIS_COUNT, moved->axis);
    if (axis < 0)
        return;
    for (int half = axis * 2; half < axis * 2 + 2; half++)
        if (tecs_axis_half_value(joystick, half) == 0) // a consumed push is over once the stick has come to rest
            joystick->axis_halves[half] &= ~BUTTON_CONSUMED;
    set_axis(joystick->gamepad_axes, TECS_GAMEPAD_AXIS_COUNT, axis, moved->value);
    for (int half = axis * 2; half < axis * 2 + 2; half++) {
        uint8_t consumed = joystick->axis_halves[half] & BUTTON_CONSUMED;
        bool held = tecs_axis_half_value(joystick, half) > press_threshold;
        set_gamepad_control(input, joystick, (input_control){DEVICE_AXIS, half}, held);
        joystick->axis_halves[half] |= consumed;
    }
}

static void set_hat(joystick_state *joystick, const JoystickHat *moved)
{
    int direction = tecs_name_position(tecs_hat_names, TECS_HAT_COUNT, moved->direction);
    if (direction >= 0 && moved->hat >= 1 && moved->hat <= MAX_CONTROLS)
        joystick->hats[moved->hat - 1] = direction;
}

static void apply_to_joystick(input_state *input, joystick_state *joystick, tecs_value event)
{
    const JoystickAdded *added = EVENT_AS(JoystickAdded, event);
    const JoystickPressed *down = EVENT_AS(JoystickPressed, event);
    const JoystickReleased *up = EVENT_AS(JoystickReleased, event);
    const JoystickAxis *axis = EVENT_AS(JoystickAxis, event);
    const JoystickHat *hat = EVENT_AS(JoystickHat, event);
    const GamepadPressed *pad_down = EVENT_AS(GamepadPressed, event);
    const GamepadReleased *pad_up = EVENT_AS(GamepadReleased, event);
    const GamepadAxis *pad_axis = EVENT_AS(GamepadAxis, event);

    if (added) {
        joystick->connected = true;
        joystick->style = tecs_gamepad_style(added->name);
    }
    if (EVENT_AS(JoystickRemoved, event))
        unplug(input, joystick);
    if (down)
        set_button(joystick->buttons, MAX_CONTROLS, down->button - 1LL, true);
    if (up)
        set_button(joystick->buttons, MAX_CONTROLS, up->button - 1LL, false);
    if (axis)
        set_axis(joystick->axes, MAX_CONTROLS, axis->axis - 1LL, axis->value);
    if (hat)
        set_hat(joystick, hat);
    if (pad_down)
        set_gamepad_button(input, joystick, pad_down->button, true);
    if (pad_up)
        set_gamepad_button(input, joystick, pad_up->button, false);
    if (pad_axis)
        set_gamepad_axis(input, joystick, pad_axis);
}

// Every joystick event has the joystick's number as its first field.
static bool is_joystick_event(const tecs_type *type)
{
    const tecs_field *first = type->fields;
    return first && first->name && !strcmp(first->name, "joystick") && first->size == sizeof(int);
}

static bool apply(input_state *input, tecs_value event)
{
    if (!is_joystick_event(event.type))
        return apply_to_keyboard_or_mouse(input, event);
    int number = *(const int *)event.data;
    if (number < 1 || number > MAX_JOYSTICKS)
        return true;
    joystick_state *joystick = find_or_add_joystick(input, number);
    if (joystick)
        apply_to_joystick(input, joystick, event);
    return joystick;
}

void tecs_input_apply(tecs_world *world, tecs_value event)
{
    input_state *input = tecs_input_to_change(world, __func__);
    if (!input)
        return;
    if (event.type && event.data && !apply(input, event))
        tecs_report_error(world, __func__);
    if (event.type && !EVENT_AS(MouseMoved, event)) // no action uses those, and thousands may come in a second
        tecs_input_update_actions(input);
    if (!tecs_phase_enabled(world, TECS_FIXED_UPDATE_GROUP))
        tecs_input_skip_step(world);
}

void tecs_input_feed(tecs_world *world, tecs_value event)
{
    input_state *input = tecs_input_to_change(world, __func__);
    if (!input)
        return;
    tecs_input_apply(world, event);
    tecs_emit(world, 0, event);
    tecs_input_announce_players(world, input);
    tecs_input_announce_choice(world, input);
}
