// Controls, such as "key:space" and "axis:leftx-": their text, and where their state lies.
#include "input/input.h"

#include <stdio.h>
#include <string.h>

// A stick at rest is seldom at exactly 0.
static const float dead_zone = 0.2F;

static const char *const device_names[DEVICE_COUNT] = {"key", "scancode", "mouse", "gamepad", "axis"};

// ---- As text ----

static int position_of(const input_state *input, input_device device, char *name)
{
    size_t length = strlen(name);
    char *end;
    long number = strtol(name, &end, 10);
    switch (device) {
    case DEVICE_MOUSE:
        return !*end && number >= 1 && number <= MAX_CONTROLS ? (int)number - 1 : -1;
    case DEVICE_GAMEPAD:
        return tecs_name_position(tecs_gamepad_button_names, TECS_GAMEPAD_BUTTON_COUNT, name);
    case DEVICE_AXIS: {
        if (!length || !strchr("+-", name[length - 1]))
            return -1;
        bool negative = name[length - 1] == '-';
        name[length - 1] = 0;
        int axis = tecs_name_position(tecs_gamepad_axis_names, TECS_GAMEPAD_AXIS_COUNT, name);
        return axis < 0 ? -1 : axis * 2 + negative;
    }
    default:
        return tecs_key_position(input, name);
    }
}

bool tecs_control_parse(const input_state *input, const char *text, size_t length, input_control *control)
{
    char word[CONTROL_TEXT_SIZE];
    snprintf(word, sizeof word, "%.*s", (int)length, text);
    char *name = word + strcspn(word, ":");
    if (*name)
        *name++ = 0;
    int device = tecs_name_position(device_names, DEVICE_COUNT, word);
    *control = (input_control){device, device < 0 ? -1 : position_of(input, device, name)};
    return control->position >= 0 ||
           tecs_fail("\"%.*s\" is no control, as key:space, scancode:w, mouse:1, gamepad:a and axis:leftx- are",
                     (int)length, text);
}

void tecs_control_format(input_control control, char text[CONTROL_TEXT_SIZE])
{
    const char *device = device_names[control.device];
    if (control.device == DEVICE_MOUSE)
        snprintf(text, CONTROL_TEXT_SIZE, "%s:%d", device, control.position + 1);
    else if (control.device == DEVICE_GAMEPAD)
        snprintf(text, CONTROL_TEXT_SIZE, "%s:%s", device, tecs_gamepad_button_names[control.position]);
    else if (control.device == DEVICE_AXIS)
        snprintf(text, CONTROL_TEXT_SIZE, "%s:%s%c", device, tecs_gamepad_axis_names[control.position / 2],
                 control.position % 2 ? '-' : '+');
    else
        snprintf(text, CONTROL_TEXT_SIZE, "%s:%s", device, tecs_key_names[control.position]);
}

size_t tecs_next_word(const char **text)
{
    static const char white_space[] = " \t\r\n";
    *text += strspn(*text, white_space);
    return strcspn(*text, white_space);
}

static bool parse_binding(const input_state *input, const char *text, input_binding *binding)
{
    if (snprintf(binding->text, sizeof binding->text, "%s", text) >= (int)sizeof binding->text)
        return tecs_fail("the controls take more than %zu characters", sizeof binding->text - 1);
    for (size_t length; (length = tecs_next_word(&text)); text += length) {
        if (binding->count == MAX_BOUND)
            return tecs_fail("an action has at most %d controls", MAX_BOUND);
        if (!tecs_control_parse(input, text, length, &binding->controls[binding->count++]))
            return false;
    }
    return true;
}

input_binding *tecs_binding_parse(const input_state *input, const char *text)
{
    input_binding *binding = tecs_calloc(1, sizeof *binding);
    if (!binding)
        tecs_out_of_memory(NULL);
    else if (parse_binding(input, text, binding))
        return binding;
    tecs_free(binding);
    return NULL;
}

// ---- Their state ----

uint8_t *tecs_control_button(input_state *input, joystick_state *joystick, input_control control)
{
    switch (control.device) {
    case DEVICE_KEY:
        return &input->keys[control.position];
    case DEVICE_SCANCODE:
        return &input->scancodes[control.position];
    case DEVICE_MOUSE:
        return &input->mouse_buttons[control.position];
    case DEVICE_GAMEPAD:
        return &joystick->gamepad_buttons[control.position];
    default:
        return &joystick->axis_halves[control.position];
    }
}

float tecs_axis_half_value(const joystick_state *joystick, int half)
{
    float deflection = joystick->gamepad_axes[half / 2] * (half % 2 ? -1.0F : 1.0F);
    return deflection > dead_zone ? (deflection - dead_zone) / (1 - dead_zone) : 0;
}
