// What each event does to the state. A control that has no name or number here leaves the state alone.
#include "input/input.h"

#include <math.h>
#include <string.h>
#include <tecs/ecs/embed.h>
#include <tecs/ecs/event.h>
#include <tecs/ecs/system.h>

// Pressing a held button, or releasing one that is not held, changes nothing.
void tecs_input_set_button(uint8_t *button, bool held)
{
    if (held != (*button & BUTTON_HELD))
        *button = (*button ^ BUTTON_HELD) | (held ? BUTTON_PRESSED : BUTTON_RELEASED);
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

static void set_key(input_state *input, const char *key, const char *scancode, bool held)
{
    set_button(input->keys, TECS_KEY_COUNT, tecs_key_position(input, key), held);
    set_button(input->scancodes, TECS_KEY_COUNT, tecs_key_position(input, scancode), held);
}

static bool append_text(tecs_buffer *text, const char *typed)
{
    if (!tecs_buffer_append(text, typed, strlen(typed) + 1))
        return false;
    text->size--;
    return true;
}

static bool type_text(input_state *input, const char *typed)
{
    return !typed || (append_text(&input->frame.text, typed) && append_text(&input->step.text, typed));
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
#define EVENT_AS(T, event) (strcmp((event).type->name, #T) ? NULL : (const T *)(event).data)

static bool apply_to_keyboard_or_mouse(input_state *input, tecs_value event)
{
    const KeyPressed *key_down = EVENT_AS(KeyPressed, event);
    const KeyReleased *key_up = EVENT_AS(KeyReleased, event);
    const MousePressed *mouse_down = EVENT_AS(MousePressed, event);
    const MouseReleased *mouse_up = EVENT_AS(MouseReleased, event);
    const MouseMoved *moved = EVENT_AS(MouseMoved, event);
    const WheelMoved *wheel = EVENT_AS(WheelMoved, event);
    const Focus *focus = EVENT_AS(Focus, event);
    const TextInput *typed = EVENT_AS(TextInput, event);

    if (key_down && !key_down->is_repeat)
        set_key(input, key_down->key, key_down->scancode, true);
    if (key_up)
        set_key(input, key_up->key, key_up->scancode, false);
    if (mouse_down)
        click(input, mouse_down->x, mouse_down->y, mouse_down->button, true);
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
    ARRAY_EACH (joystick, input->joysticks)
        if (joystick->number == number)
            return joystick;
    if (!ARRAY_PUSH(input->joysticks, (joystick_state){.number = number, .connected = true}))
        return NULL;
    return &input->joysticks.at[input->joysticks.count - 1];
}

static void unplug(joystick_state *joystick)
{
    joystick->connected = false;
    release_all(joystick->gamepad_buttons, TECS_GAMEPAD_BUTTON_COUNT);
    release_all(joystick->buttons, MAX_CONTROLS);
    memset(joystick->gamepad_axes, 0, sizeof joystick->gamepad_axes);
    memset(joystick->axes, 0, sizeof joystick->axes);
    memset(joystick->hats, 0, sizeof joystick->hats);
}

static void set_gamepad_button(joystick_state *joystick, const char *name, bool held)
{
    int position = tecs_name_position(tecs_gamepad_button_names, TECS_GAMEPAD_BUTTON_COUNT, name);
    set_button(joystick->gamepad_buttons, TECS_GAMEPAD_BUTTON_COUNT, position, held);
}

static void set_axis(float *axes, int count, int64_t position, float value)
{
    if (position >= 0 && position < count)
        axes[position] = isnan(value) ? 0 : fminf(fmaxf(value, -1), 1);
}

static void set_hat(joystick_state *joystick, const JoystickHat *moved)
{
    int direction = tecs_name_position(tecs_hat_names, TECS_HAT_COUNT, moved->direction);
    if (direction >= 0 && moved->hat >= 1 && moved->hat <= MAX_CONTROLS)
        joystick->hats[moved->hat - 1] = direction;
}

static void apply_to_joystick(joystick_state *joystick, tecs_value event)
{
    const JoystickPressed *down = EVENT_AS(JoystickPressed, event);
    const JoystickReleased *up = EVENT_AS(JoystickReleased, event);
    const JoystickAxis *axis = EVENT_AS(JoystickAxis, event);
    const JoystickHat *hat = EVENT_AS(JoystickHat, event);
    const GamepadPressed *pad_down = EVENT_AS(GamepadPressed, event);
    const GamepadReleased *pad_up = EVENT_AS(GamepadReleased, event);
    const GamepadAxis *pad_axis = EVENT_AS(GamepadAxis, event);

    if (EVENT_AS(JoystickAdded, event))
        joystick->connected = true;
    if (EVENT_AS(JoystickRemoved, event))
        unplug(joystick);
    if (down)
        set_button(joystick->buttons, MAX_CONTROLS, down->button - 1LL, true);
    if (up)
        set_button(joystick->buttons, MAX_CONTROLS, up->button - 1LL, false);
    if (axis)
        set_axis(joystick->axes, MAX_CONTROLS, axis->axis - 1LL, axis->value);
    if (hat)
        set_hat(joystick, hat);
    if (pad_down)
        set_gamepad_button(joystick, pad_down->button, true);
    if (pad_up)
        set_gamepad_button(joystick, pad_up->button, false);
    if (pad_axis)
        set_axis(joystick->gamepad_axes, TECS_GAMEPAD_AXIS_COUNT,
                 tecs_name_position(tecs_gamepad_axis_names, TECS_GAMEPAD_AXIS_COUNT, pad_axis->axis), pad_axis->value);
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
        apply_to_joystick(joystick, event);
    return joystick;
}

void tecs_input_apply(tecs_world *world, tecs_value event)
{
    if (tecs_refuse_in_parallel(world, __func__))
        return;
    input_state *input = tecs_input_of(world, __func__);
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
    if (tecs_refuse_in_parallel(world, __func__))
        return;
    tecs_input_apply(world, event);
    tecs_emit(world, 0, event);
}
