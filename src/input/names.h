// LÖVE's names for keys, buttons, axes and hat directions.
#pragma once

enum {
    TECS_KEY_APP_SEARCH = 285, // the first of seven keys that are named unlike their scancodes
    TECS_KEY_COUNT = 309,
    TECS_LAYOUT_SCANCODES = 101, // the scancodes that print a character lie below this
    TECS_GAMEPAD_BUTTON_COUNT = 15,
    TECS_GAMEPAD_AXIS_COUNT = 6,
    TECS_HAT_COUNT = 16,
};

// Scancodes stand at their USB usage id, with gaps of NULL. From TECS_KEY_APP_SEARCH on are names that only keys have.
extern const char *const tecs_key_names[TECS_KEY_COUNT];

extern const char *const tecs_gamepad_button_names[TECS_GAMEPAD_BUTTON_COUNT];
extern const char *const tecs_gamepad_axis_names[TECS_GAMEPAD_AXIS_COUNT];
extern const char *const tecs_hat_names[TECS_HAT_COUNT]; // by the sum of 1 for up, 2 right, 4 down and 8 left

int tecs_name_position(const char *const *names, int count, const char *name); // -1 if it is absent, or NULL
