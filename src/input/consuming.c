// Taking the presses that a menu has used away from the game's actions.
#include "input/input.h"

#include <string.h>

// A button at rest is left alone, so that it is never reported as consumed.
static void consume_button(uint8_t *button)
{
    if (*button & (BUTTON_HELD | BUTTON_PRESSED | BUTTON_RELEASED))
        *button |= BUTTON_CONSUMED;
}

static void consume_buttons(uint8_t *buttons, size_t count)
{
    for (size_t i = 0; i < count; i++)
        consume_button(&buttons[i]);
}

// An action may know a press by its key or by its scancode, so both are consumed.
void tecs_input_consume(input_state *input, joystick_state *joystick, input_control control)
{
    consume_button(tecs_control_button(input, joystick, control));
    if (control.device == DEVICE_SCANCODE && input->scancodes[control.position] & BUTTON_CONSUMED)
        consume_button(&input->keys[input->key_of_scancode[control.position]]);
    for (int scancode = 0; control.device == DEVICE_KEY && scancode < TECS_KEY_COUNT; scancode++)
        if (input->key_of_scancode[scancode] == control.position)
            consume_button(&input->scancodes[scancode]);
}

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && !memcmp(text, word, length);
}

// Returns false if the word names no device.
static bool consume_device(input_state *input, int number, const char *word, size_t length)
{
    if (is_word(word, length, "keyboard")) {
        consume_buttons(input->keys, sizeof input->keys);
        consume_buttons(input->scancodes, sizeof input->scancodes);
    } else if (is_word(word, length, "mouse")) {
        consume_buttons(input->mouse_buttons, sizeof input->mouse_buttons);
    } else if (is_word(word, length, "gamepad")) {
        ARRAY_EACH (joystick, input->joysticks) {
            if (!tecs_input_is_meant(joystick, number))
                continue;
            consume_buttons(joystick->gamepad_buttons, sizeof joystick->gamepad_buttons);
            consume_buttons(joystick->axis_halves, sizeof joystick->axis_halves);
        }
    } else {
        return false;
    }
    return true;
}

static bool consume_control(input_state *input, int number, const char *word, size_t length)
{
    input_control control;
    if (!tecs_control_parse(input, word, length, &control))
        return false;
    if (control.device < DEVICE_GAMEPAD)
        tecs_input_consume(input, NULL, control);
    ARRAY_EACH (joystick, input->joysticks)
        if (control.device >= DEVICE_GAMEPAD && tecs_input_is_meant(joystick, number))
            tecs_input_consume(input, joystick, control);
    return true;
}

bool tecs_consume_controls(tecs_world *world, int joystick, const char *controls)
{
    input_state *input = tecs_input_to_change(world, __func__);
    if (!input)
        return false;
    bool ok = controls || tecs_fail("no controls were given");
    for (size_t length; ok && (length = tecs_next_word(&controls)); controls += length)
        ok = consume_device(input, joystick, controls, length) || consume_control(input, joystick, controls, length);
    tecs_input_retract_presses(input);
    return ok || tecs_report_error(world, __func__);
}

static bool is_consumed(const tecs_world *world, uint8_t button)
{
    return button & BUTTON_CONSUMED && tecs_input_is_set(world, button, BUTTON_HELD | BUTTON_PRESSED | BUTTON_RELEASED);
}

bool tecs_control_consumed(tecs_world *world, int joystick, const char *control)
{
    input_state *input = tecs_input_of(world, __func__);
    input_control parsed;
    if (!input)
        return false;
    if (!tecs_control_parse(input, control ? control : "", control ? strlen(control) : 0, &parsed))
        return tecs_report_error(world, __func__);
    if (parsed.device < DEVICE_GAMEPAD)
        return is_consumed(world, *tecs_control_button(input, NULL, parsed));
    ARRAY_EACH (each, input->joysticks)
        if (tecs_input_is_meant(each, joystick) && is_consumed(world, *tecs_control_button(input, each, parsed)))
            return true;
    return false;
}
