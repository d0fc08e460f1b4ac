// Named actions. Each is a button of its own for each player, held while any of its controls is.
#include "input/input.h"

#include <stdio.h>
#include <string.h>

// ---- Updating from the controls ----

// What the controls of an action say together. Consumed ones say nothing.
typedef struct action_reading {
    float value;
    uint8_t edges;
} action_reading;

static void read_control(action_reading *reading, input_state *input, joystick_state *joystick, input_control control)
{
    uint8_t button = *tecs_control_button(input, joystick, control);
    if (button & BUTTON_CONSUMED)
        return;
    float value = joystick && control.device == DEVICE_AXIS ? tecs_axis_half_value(joystick, control.position)
                                                            : (float)(button & BUTTON_HELD);
    reading->value = value > reading->value ? value : reading->value;
    reading->edges |= button & ~BUTTON_HELD;
}

static const input_binding *own_binding(const player_action *bound)
{
    return bound->rebound ? bound->rebound : bound->by_default;
}

const input_binding *tecs_action_binding(const input_action *action, int player)
{
    static const input_binding none;
    const input_binding *own = own_binding(&action->players[player]);
    const input_binding *shared = own_binding(&action->players[TECS_ANY_PLAYER]);
    return own ? own : shared ? shared : &none;
}

bool tecs_action_has_keyboard(const input_action *action, int player)
{
    return player <= 1 || own_binding(&action->players[player]);
}

static void read_binding(action_reading *reading, input_state *input, const input_action *action, int player)
{
    const input_binding *binding = tecs_action_binding(action, player);
    bool has_keyboard = tecs_action_has_keyboard(action, player);
    int gamepad = input->players[player].joystick;
    for (const input_control *control = binding->controls; control < binding->controls + binding->count; control++) {
        if (control->device < DEVICE_GAMEPAD) {
            if (has_keyboard)
                read_control(reading, input, NULL, *control);
            continue;
        }
        ARRAY_EACH (joystick, input->joysticks)
            if (player == TECS_ANY_PLAYER || joystick->number == gamepad)
                read_control(reading, input, joystick, *control);
    }
}

static bool has_device(const input_state *input, const input_action *action, int player)
{
    return input->players[player].joystick > 0 || tecs_action_has_keyboard(action, player);
}

static action_reading read_action(input_state *input, const input_action *action, int player)
{
    action_reading reading = {0};
    read_binding(&reading, input, action, player);
    for (int other = 1; player == TECS_ANY_PLAYER && other <= TECS_MAX_PLAYERS; other++)
        if (own_binding(&action->players[other]))
            read_binding(&reading, input, action, other);
    return reading;
}

typedef void button_update_fn(uint8_t *button, action_reading reading);

static void update_all(input_state *input, button_update_fn *update_button)
{
    ARRAY_EACH (action, input->actions) {
        for (int player = 0; player <= TECS_MAX_PLAYERS; player++) {
            player_action *own = &action->players[player];
            bool can_act = has_device(input, action, player); // most players of most games cannot
            action_reading reading = can_act ? read_action(input, action, player) : (action_reading){0};
            own->value = reading.value;
            if (can_act || own->button)
                update_button(&own->button, reading);
        }
    }
}

static void follow(uint8_t *button, action_reading reading)
{
    tecs_input_set_button(button, reading.value > press_threshold);
}

static void settle(uint8_t *button, action_reading reading)
{
    *button = (*button & ~BUTTON_HELD) | (reading.value > press_threshold ? BUTTON_HELD : 0);
}

// A press that no control accounts for any more never happened, and so neither did its release.
static void retract(uint8_t *button, action_reading reading)
{
    int retracted = *button & BUTTON_PRESSED & ~reading.edges;
    follow(button, reading);
    if (retracted & FRAME_PRESSED)
        *button &= ~FRAME_PRESSED & (reading.edges | ~FRAME_RELEASED);
    if (retracted & STEP_PRESSED)
        *button &= ~STEP_PRESSED & (reading.edges | ~STEP_RELEASED);
}

void tecs_input_update_actions(input_state *input)
{
    update_all(input, follow);
}

void tecs_input_settle_actions(input_state *input)
{
    update_all(input, settle);
}

void tecs_input_retract_presses(input_state *input)
{
    update_all(input, retract);
}

// ---- The list of actions ----

static input_action *find(const input_state *input, const char *name)
{
    ARRAY_EACH (action, input->actions)
        if (name && !strcmp(action->name, name))
            return action;
    return NULL;
}

input_action *tecs_input_add_action(input_state *input, const char *name)
{
    input_action *known = find(input, name), added = {0};
    if (known)
        return known;
    if (snprintf(added.name, sizeof added.name, "%s", name) >= (int)sizeof added.name) {
        tecs_fail("an action has a name of under %zu bytes", sizeof added.name);
        return NULL;
    }
    return ARRAY_PUSH(input->actions, added) ? &input->actions.at[input->actions.count - 1] : NULL;
}

input_action *tecs_input_action(tecs_world *world, int player, const char *name, const char *caller)
{
    const input_state *input = tecs_input_of(world, caller);
    if (!input || !tecs_input_check_player(world, player, TECS_ANY_PLAYER, caller))
        return NULL;
    input_action *action = find(input, name);
    if (action && action->is_declared)
        return action;
    tecs_report(world, "%s: no action is named \"%s\"", caller, name ? name : "");
    return NULL;
}

void tecs_input_free_actions(input_state *input)
{
    ARRAY_EACH (action, input->actions) {
        for (int player = 0; player <= TECS_MAX_PLAYERS; player++) {
            tecs_free(action->players[player].by_default);
            tecs_free(action->players[player].rebound);
        }
    }
    tecs_free(input->actions.at);
}

// ---- Binding ----

static void replace_binding(input_state *input, input_binding **place, input_binding *binding)
{
    tecs_free(*place);
    *place = binding;
    tecs_input_settle_actions(input);
}

static bool bind_default(tecs_world *world, int player, const char *name, const char *controls, const char *caller)
{
    input_state *input = tecs_input_to_change(world, caller);
    if (!input || !tecs_input_check_player(world, player, TECS_ANY_PLAYER, caller))
        return false;
    if (!name || !controls)
        return tecs_report(world, "%s: it takes a name and controls", caller);
    input_binding *binding = tecs_binding_parse(input, controls);
    input_action *action = binding ? tecs_input_add_action(input, name) : NULL;
    if (!action) {
        tecs_free(binding);
        return tecs_wrap_error("%s: %s", caller, name) || tecs_report_error(world, NULL);
    }
    action->is_declared = true;
    replace_binding(input, &action->players[player].by_default, binding);
    return true;
}

static bool rebind(tecs_world *world, int player, const char *name, const char *controls, const char *caller)
{
    input_state *input = tecs_input_to_change(world, caller);
    input_action *action = input ? tecs_input_action(world, player, name, caller) : NULL;
    if (!action)
        return false;
    input_binding *binding = controls ? tecs_binding_parse(input, controls) : NULL;
    if (controls && !binding)
        return tecs_wrap_error("%s: %s", caller, name) || tecs_report_error(world, NULL);
    replace_binding(input, &action->players[player].rebound, binding);
    input->rebindings++;
    return true;
}

static const char *controls_of(tecs_world *world, int player, const char *name, const char *caller)
{
    const input_action *action = tecs_input_action(world, player, name, caller);
    return action ? tecs_action_binding(action, player)->text : "";
}

bool tecs_bind_action(tecs_world *world, const char *action, const char *controls)
{
    return bind_default(world, TECS_ANY_PLAYER, action, controls, __func__);
}

bool tecs_bind_player_action(tecs_world *world, int player, const char *action, const char *controls)
{
    return bind_default(world, player, action, controls, __func__);
}

bool tecs_rebind_action(tecs_world *world, const char *action, const char *controls)
{
    return rebind(world, TECS_ANY_PLAYER, action, controls, __func__);
}

bool tecs_rebind_player_action(tecs_world *world, int player, const char *action, const char *controls)
{
    return rebind(world, player, action, controls, __func__);
}

const char *tecs_action_controls(tecs_world *world, const char *action)
{
    return controls_of(world, TECS_ANY_PLAYER, action, __func__);
}

const char *tecs_player_action_controls(tecs_world *world, int player, const char *action)
{
    return controls_of(world, player, action, __func__);
}

// ---- Queries ----

static bool action_has(tecs_world *world, int player, const char *name, int flags, const char *caller)
{
    const input_action *action = tecs_input_action(world, player, name, caller);
    return action && tecs_input_is_set(world, action->players[player].button, flags);
}

static float value_of(tecs_world *world, int player, const char *name, const char *caller)
{
    const input_action *action = tecs_input_action(world, player, name, caller);
    return action ? action->players[player].value : 0;
}

bool tecs_action_down(tecs_world *world, const char *action)
{
    return action_has(world, TECS_ANY_PLAYER, action, BUTTON_HELD, __func__);
}

bool tecs_player_action_down(tecs_world *world, int player, const char *action)
{
    return action_has(world, player, action, BUTTON_HELD, __func__);
}

bool tecs_action_pressed(tecs_world *world, const char *action)
{
    return action_has(world, TECS_ANY_PLAYER, action, BUTTON_PRESSED, __func__);
}

bool tecs_player_action_pressed(tecs_world *world, int player, const char *action)
{
    return action_has(world, player, action, BUTTON_PRESSED, __func__);
}

bool tecs_action_released(tecs_world *world, const char *action)
{
    return action_has(world, TECS_ANY_PLAYER, action, BUTTON_RELEASED, __func__);
}

bool tecs_player_action_released(tecs_world *world, int player, const char *action)
{
    return action_has(world, player, action, BUTTON_RELEASED, __func__);
}

float tecs_action_value(tecs_world *world, const char *action)
{
    return value_of(world, TECS_ANY_PLAYER, action, __func__);
}

float tecs_player_action_value(tecs_world *world, int player, const char *action)
{
    return value_of(world, player, action, __func__);
}
