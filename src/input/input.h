// The state that feed.c writes and read.c reads.
#pragma once

#include "base/array.h"
#include "base/index.h"
#include "input/names.h"

#include <tecs/input.h>

// A button's state is a set of these flags. A press or a release sets a flag for the frame and one for the fixed step,
// and each is cleared when its frame or step ends.
enum {
    BUTTON_HELD = 1 << 0,
    FRAME_PRESSED = 1 << 1,
    FRAME_RELEASED = 1 << 2,
    STEP_PRESSED = 1 << 3,
    STEP_RELEASED = 1 << 4,

    BUTTON_PRESSED = FRAME_PRESSED | STEP_PRESSED,
    BUTTON_RELEASED = FRAME_RELEASED | STEP_RELEASED,
    FRAME_EDGES = FRAME_PRESSED | FRAME_RELEASED,
    STEP_EDGES = STEP_PRESSED | STEP_RELEASED,
};

enum {
    MAX_JOYSTICKS = 256,
    MAX_CONTROLS = 256, // of one kind on one device; SDL numbers them with a byte
};

// A joystick stays in the list after it is unplugged, so that the releases of its buttons are seen.
typedef struct joystick_state {
    int number;
    bool connected;
    uint8_t gamepad_buttons[TECS_GAMEPAD_BUTTON_COUNT], buttons[MAX_CONTROLS], hats[MAX_CONTROLS];
    float gamepad_axes[TECS_GAMEPAD_AXIS_COUNT], axes[MAX_CONTROLS];
} joystick_state;

// What adds up during a frame or a step.
typedef struct input_totals {
    float wheel_x, wheel_y;
    tecs_buffer text; // a zero byte follows it, unless it is empty
} input_totals;

typedef enum input_device {
    DEVICE_KEY,
    DEVICE_SCANCODE,
    DEVICE_MOUSE,
    DEVICE_GAMEPAD,
    DEVICE_AXIS, // an axis has two positions, the second for its negative half
    DEVICE_COUNT,
} input_device;

typedef struct input_control {
    input_device device;
    int position;
} input_control;

typedef struct input_binding {
    bool is_set;
    int count;
    input_control controls[16];
    char text[512];
} input_binding;

typedef struct input_action {
    char name[64];
    input_binding by_default, rebound;
    uint8_t button;
    float value;
} input_action;

typedef struct input_state {
    tecs_index key_positions; // by the hash of the name, plus one
    uint8_t keys[TECS_KEY_COUNT], scancodes[TECS_KEY_COUNT], mouse_buttons[MAX_CONTROLS];
    float mouse_x, mouse_y;
    input_totals frame, step;
    ARRAY(joystick_state) joysticks;
    ARRAY(input_action) actions;
} input_state;

input_state *tecs_input_of(tecs_world *world, const char *caller); // NULL, after a report, if it is not installed
int tecs_key_position(const input_state *input, const char *name); // in tecs_key_names, or -1

void tecs_input_set_button(uint8_t *button, bool held);
bool tecs_input_is_set(const tecs_world *world, uint8_t button, int flags); // for the running frame or step
void tecs_input_update_actions(input_state *input);
