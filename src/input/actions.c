// Named actions. Each is a button of its own, held while any of its controls is.
#include "input/input.h"

#include <stdio.h>
#include <string.h>
#include <tecs/ecs/embed.h>

// A stick at rest is seldom at exactly 0.
static const float dead_zone = 0.2F, press_threshold = 0.5F;

static const char *const device_names[DEVICE_COUNT] = {"key", "scancode", "mouse", "gamepad", "axis"};

// ---- Controls as text ----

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

static bool parse_control(const input_state *input, const char *text, int length, input_control *control)
{
    char word[64];
    snprintf(word, sizeof word, "%.*s", length, text);
    char *name = word + strcspn(word, ":");
    if (*name)
        *name++ = 0;
    int device = tecs_name_position(device_names, DEVICE_COUNT, word);
    *control = (input_control){device, device < 0 ? -1 : position_of(input, device, name)};
    return control->position >= 0 ||
           tecs_fail("\"%.*s\" is no control, as key:space, scancode:w, mouse:1, gamepad:a and axis:leftx- are", length,
                     text);
}

static bool parse_binding(const input_state *input, const char *text, input_binding *binding)
{
    *binding = (input_binding){.is_set = true};
    if (snprintf(binding->text, sizeof binding->text, "%s", text) >= (int)sizeof binding->text)
        return tecs_fail("the controls take more than %zu characters", sizeof binding->text - 1);
    for (size_t length; *(text += strspn(text, " \t\r\n")); text += length) {
        length = strcspn(text, " \t\r\n");
        if (binding->count == COUNT_OF(binding->controls))
            return tecs_fail("an action has at most %d controls", binding->count);
        if (!parse_control(input, text, (int)length, &binding->controls[binding->count++]))
            return false;
    }
    return true;
}

// ---- Updating from the controls ----

static float larger(float a, float b)
{
    return a > b ? a : b;
}

static float joystick_value(const joystick_state *joystick, input_control control)
{
    if (control.device == DEVICE_GAMEPAD)
        return joystick->gamepad_buttons[control.position] & BUTTON_HELD;
    float deflection = joystick->gamepad_axes[control.position / 2] * (control.position % 2 ? -1.0F : 1.0F);
    return (deflection - dead_zone) / (1 - dead_zone);
}

static float value_of(const input_state *input, input_control control)
{
    const uint8_t *const buttons[] = {input->keys, input->scancodes, input->mouse_buttons};
    if (control.device < DEVICE_GAMEPAD)
        return buttons[control.device][control.position] & BUTTON_HELD;
    float value = 0;
    ARRAY_EACH (joystick, input->joysticks)
        value = larger(value, joystick_value(joystick, control));
    return value;
}

static const input_binding *binding_of(const input_action *action)
{
    return action->rebound.is_set ? &action->rebound : &action->by_default;
}

static bool update_value(const input_state *input, input_action *action)
{
    const input_binding *binding = binding_of(action);
    action->value = 0;
    for (int i = 0; i < binding->count; i++)
        action->value = larger(action->value, value_of(input, binding->controls[i]));
    return action->value > press_threshold;
}

void tecs_input_update_actions(input_state *input)
{
    ARRAY_EACH (action, input->actions)
        tecs_input_set_button(&action->button, update_value(input, action));
}

// ---- Binding ----

static input_action *find(const input_state *input, const char *name)
{
    ARRAY_EACH (action, input->actions)
        if (name && !strcmp(action->name, name))
            return action;
    return NULL;
}

static input_action *action_of(tecs_world *world, const char *name, const char *caller)
{
    const input_state *input = tecs_input_of(world, caller);
    input_action *action = input ? find(input, name) : NULL;
    if (input && !action)
        tecs_report(world, "%s: no action is named \"%s\"", caller, name ? name : "");
    return action;
}

// After a binding changes, a control that is already held must not count as a press.
static void update_without_edge(const input_state *input, input_action *action)
{
    action->button = (action->button & ~BUTTON_HELD) | (update_value(input, action) ? BUTTON_HELD : 0);
}

bool tecs_bind_action(tecs_world *world, const char *action, const char *controls)
{
    if (tecs_refuse_in_parallel(world, __func__))
        return false;
    input_state *input = tecs_input_of(world, __func__);
    input_action added = {0};
    if (!input)
        return false;
    if (!action || !controls || snprintf(added.name, sizeof added.name, "%s", action) >= (int)sizeof added.name)
        return tecs_report(world, "%s: it takes a name of under %zu bytes, and controls", __func__, sizeof added.name);
    if (!parse_binding(input, controls, &added.by_default) ||
        (!find(input, action) && !ARRAY_PUSH(input->actions, added)))
        return tecs_wrap_error("%s: %s", __func__, action) || tecs_report_error(world, NULL);
    input_action *bound = find(input, action);
    bound->by_default = added.by_default;
    update_without_edge(input, bound);
    return true;
}

bool tecs_rebind_action(tecs_world *world, const char *action, const char *controls)
{
    if (tecs_refuse_in_parallel(world, __func__))
        return false;
    input_action *bound = action_of(world, action, __func__);
    input_binding rebound = {0};
    if (!bound)
        return false;
    const input_state *input = tecs_input_of(world, __func__);
    if (controls && !parse_binding(input, controls, &rebound))
        return tecs_wrap_error("%s: %s", __func__, action) || tecs_report_error(world, NULL);
    bound->rebound = rebound;
    update_without_edge(input, bound);
    return true;
}

const char *tecs_action_controls(tecs_world *world, const char *action)
{
    const input_action *bound = action_of(world, action, __func__);
    return bound ? binding_of(bound)->text : "";
}

// ---- Queries ----

static bool action_has(tecs_world *world, const char *name, int flags, const char *caller)
{
    const input_action *action = action_of(world, name, caller);
    return action && tecs_input_is_set(world, action->button, flags);
}

bool tecs_action_down(tecs_world *world, const char *action)
{
    return action_has(world, action, BUTTON_HELD, __func__);
}

bool tecs_action_pressed(tecs_world *world, const char *action)
{
    return action_has(world, action, BUTTON_PRESSED, __func__);
}

bool tecs_action_released(tecs_world *world, const char *action)
{
    return action_has(world, action, BUTTON_RELEASED, __func__);
}

float tecs_action_value(tecs_world *world, const char *action)
{
    const input_action *bound = action_of(world, action, __func__);
    return bound ? bound->value : 0;
}
