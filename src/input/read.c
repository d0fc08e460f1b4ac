// Queries of the input state. In a fixed phase they answer for the step, and elsewhere for the frame.
#include "input/input.h"

#include <math.h>
#include <tecs/ecs/system.h>

// One call of the public interface.
typedef struct input_call {
    tecs_world *world;
    const char *caller;
    input_state *input; // NULL if the world has none
} input_call;

#define CALL(world) ((input_call){world, __func__, tecs_input_of(world, __func__)})

bool tecs_input_is_set(const tecs_world *world, uint8_t button, int flags)
{
    return button & flags & ~(tecs_time(world)->in_fixed_step ? FRAME_EDGES : STEP_EDGES);
}

static const input_totals *totals(input_call call)
{
    static const input_totals none;
    if (!call.input)
        return &none;
    return tecs_time(call.world)->in_fixed_step ? &call.input->step : &call.input->frame;
}

static bool is_known(input_call call, int position, const char *kind, const char *name)
{
    return position >= 0 || tecs_report(call.world, "%s: no %s is named \"%s\"", call.caller, kind, name ? name : "");
}

static bool is_in_range(input_call call, const char *kind, int number)
{
    return (number >= 1 && number <= MAX_CONTROLS) ||
           tecs_report(call.world, "%s: %s %d is not between 1 and %d", call.caller, kind, number, MAX_CONTROLS);
}

// ---- Keyboard ----

static bool key_has(input_call call, const char *key, int flags)
{
    int position = call.input ? tecs_key_position(call.input, key) : 0;
    return call.input && is_known(call, position, "key", key) &&
           tecs_input_is_set(call.world, call.input->keys[position], flags);
}

static bool scancode_has(input_call call, const char *scancode, int flags)
{
    int position = call.input ? tecs_key_position(call.input, scancode) : 0;
    return call.input && is_known(call, position < TECS_KEY_APP_SEARCH ? position : -1, "scancode", scancode) &&
           tecs_input_is_set(call.world, call.input->scancodes[position], flags);
}

bool tecs_key_down(tecs_world *world, const char *key)
{
    return key_has(CALL(world), key, BUTTON_HELD);
}

bool tecs_key_pressed(tecs_world *world, const char *key)
{
    return key_has(CALL(world), key, BUTTON_PRESSED);
}

bool tecs_key_released(tecs_world *world, const char *key)
{
    return key_has(CALL(world), key, BUTTON_RELEASED);
}

bool tecs_scancode_down(tecs_world *world, const char *scancode)
{
    return scancode_has(CALL(world), scancode, BUTTON_HELD);
}

bool tecs_scancode_pressed(tecs_world *world, const char *scancode)
{
    return scancode_has(CALL(world), scancode, BUTTON_PRESSED);
}

bool tecs_scancode_released(tecs_world *world, const char *scancode)
{
    return scancode_has(CALL(world), scancode, BUTTON_RELEASED);
}

const char *tecs_text_input(tecs_world *world)
{
    input_call call = CALL(world);
    if (call.input)
        __atomic_store_n(&call.input->requests.reads_text, true, __ATOMIC_RELAXED);
    const tecs_buffer *text = &totals(call)->text;
    return text->size ? (const char *)text->data : "";
}

// ---- Mouse ----

static bool mouse_has(input_call call, int button, int flags)
{
    return call.input && is_in_range(call, "button", button) &&
           tecs_input_is_set(call.world, call.input->mouse_buttons[button - 1], flags);
}

bool tecs_mouse_down(tecs_world *world, int button)
{
    return mouse_has(CALL(world), button, BUTTON_HELD);
}

bool tecs_mouse_pressed(tecs_world *world, int button)
{
    return mouse_has(CALL(world), button, BUTTON_PRESSED);
}

bool tecs_mouse_released(tecs_world *world, int button)
{
    return mouse_has(CALL(world), button, BUTTON_RELEASED);
}

float tecs_mouse_x(tecs_world *world)
{
    const input_state *input = tecs_input_of(world, __func__);
    return input ? input->mouse_x : 0;
}

float tecs_mouse_y(tecs_world *world)
{
    const input_state *input = tecs_input_of(world, __func__);
    return input ? input->mouse_y : 0;
}

float tecs_wheel_x(tecs_world *world)
{
    return totals(CALL(world))->wheel_x;
}

float tecs_wheel_y(tecs_world *world)
{
    return totals(CALL(world))->wheel_y;
}

// ---- Joysticks ----

size_t tecs_list_joysticks(tecs_world *world, int *joysticks, size_t capacity)
{
    const input_state *input = tecs_input_of(world, __func__);
    size_t count = 0;
    for (uint32_t i = 0; input && i < input->joysticks.count; i++) {
        if (input->joysticks.at[i].connected && count++ < capacity)
            joysticks[count - 1] = input->joysticks.at[i].number;
    }
    return count;
}

bool tecs_input_is_meant(const joystick_state *joystick, int number)
{
    return number == TECS_ANY_JOYSTICK || number == joystick->number;
}

static float stronger(float a, float b)
{
    return fabsf(b) > fabsf(a) ? b : a;
}

static bool gamepad_has(input_call call, int number, const char *button, int flags)
{
    int position = tecs_name_position(tecs_gamepad_button_names, TECS_GAMEPAD_BUTTON_COUNT, button);
    if (!call.input || !is_known(call, position, "button", button))
        return false;
    ARRAY_EACH (joystick, call.input->joysticks)
        if (tecs_input_is_meant(joystick, number) &&
            tecs_input_is_set(call.world, joystick->gamepad_buttons[position], flags))
            return true;
    return false;
}

static bool joystick_has(input_call call, int number, int button, int flags)
{
    if (!call.input || !is_in_range(call, "button", button))
        return false;
    ARRAY_EACH (joystick, call.input->joysticks)
        if (tecs_input_is_meant(joystick, number) &&
            tecs_input_is_set(call.world, joystick->buttons[button - 1], flags))
            return true;
    return false;
}

bool tecs_gamepad_down(tecs_world *world, int joystick, const char *button)
{
    return gamepad_has(CALL(world), joystick, button, BUTTON_HELD);
}

bool tecs_gamepad_pressed(tecs_world *world, int joystick, const char *button)
{
    return gamepad_has(CALL(world), joystick, button, BUTTON_PRESSED);
}

bool tecs_gamepad_released(tecs_world *world, int joystick, const char *button)
{
    return gamepad_has(CALL(world), joystick, button, BUTTON_RELEASED);
}

float tecs_gamepad_axis(tecs_world *world, int joystick, const char *axis)
{
    input_call call = CALL(world);
    int position = tecs_name_position(tecs_gamepad_axis_names, TECS_GAMEPAD_AXIS_COUNT, axis);
    if (!call.input || !is_known(call, position, "axis", axis))
        return 0;
    float value = 0;
    ARRAY_EACH (each, call.input->joysticks)
        if (tecs_input_is_meant(each, joystick))
            value = stronger(value, each->gamepad_axes[position]);
    return value;
}

bool tecs_joystick_down(tecs_world *world, int joystick, int button)
{
    return joystick_has(CALL(world), joystick, button, BUTTON_HELD);
}

bool tecs_joystick_pressed(tecs_world *world, int joystick, int button)
{
    return joystick_has(CALL(world), joystick, button, BUTTON_PRESSED);
}

bool tecs_joystick_released(tecs_world *world, int joystick, int button)
{
    return joystick_has(CALL(world), joystick, button, BUTTON_RELEASED);
}

float tecs_joystick_axis(tecs_world *world, int joystick, int axis)
{
    input_call call = CALL(world);
    if (!call.input || !is_in_range(call, "axis", axis))
        return 0;
    float value = 0;
    ARRAY_EACH (each, call.input->joysticks)
        if (tecs_input_is_meant(each, joystick))
            value = stronger(value, each->axes[axis - 1]);
    return value;
}

const char *tecs_joystick_hat(tecs_world *world, int joystick, int hat)
{
    input_call call = CALL(world);
    if (call.input && is_in_range(call, "hat", hat)) {
        ARRAY_EACH (each, call.input->joysticks)
            if (tecs_input_is_meant(each, joystick) && each->hats[hat - 1])
                return tecs_hat_names[each->hats[hat - 1]];
    }
    return tecs_hat_names[0];
}
