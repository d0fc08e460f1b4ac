// Keyboard, mouse and gamepads, as state to ask about and as events at address 0. Names are LÖVE's: "a", "space",
// "lshift", "kp1"; docs/input.md lists them.
//
// `down` is true while a button is held. `pressed` and `released` are true for one frame and, in the fixed phases, for
// one step: Update and FixedUpdate each see a press once, however many steps a frame has.
#pragma once

#include <tecs/ecs/world.h>

TECS_BEGIN_C

// ---- Keyboard ----

// A key is named after what the player's layout prints on it.
bool tecs_key_down(tecs_world *world, const char *key);
bool tecs_key_pressed(tecs_world *world, const char *key);
bool tecs_key_released(tecs_world *world, const char *key);

// A scancode is named after its place on an American keyboard, so "w", "a", "s" and "d" lie together in any layout.
bool tecs_scancode_down(tecs_world *world, const char *scancode);
bool tecs_scancode_pressed(tecs_world *world, const char *scancode);
bool tecs_scancode_released(tecs_world *world, const char *scancode);

const char *tecs_text_input(tecs_world *world); // all that was typed for this frame or step, in UTF-8; never NULL

// ---- Mouse ----

enum {
    TECS_MOUSE_LEFT = 1,
    TECS_MOUSE_RIGHT,
    TECS_MOUSE_MIDDLE,
};

bool tecs_mouse_down(tecs_world *world, int button);
bool tecs_mouse_pressed(tecs_world *world, int button);
bool tecs_mouse_released(tecs_world *world, int button);

// In the units of the window's size, from its top left.
float tecs_mouse_x(tecs_world *world);
float tecs_mouse_y(tecs_world *world);

// The movement for this frame or step: x to the right, y away from the player.
float tecs_wheel_x(tecs_world *world);
float tecs_wheel_y(tecs_world *world);

// ---- Gamepads and other joysticks ----

// Joysticks are numbered from 1, and keep their number while they are connected. One that is absent is at rest.
enum {
    TECS_ANY_JOYSTICK = 0
};

// Writes the numbers of up to `capacity` connected joysticks, and returns how many there are.
size_t tecs_list_joysticks(tecs_world *world, int *joysticks, size_t capacity);

// Buttons: a, b, x, y, back, guide, start, leftstick, rightstick, leftshoulder, rightshoulder, dpup, dpdown, dpleft,
// dpright.
bool tecs_gamepad_down(tecs_world *world, int joystick, const char *button);
bool tecs_gamepad_pressed(tecs_world *world, int joystick, const char *button);
bool tecs_gamepad_released(tecs_world *world, int joystick, const char *button);

// leftx, lefty, rightx and righty go from -1 to 1, triggerleft and triggerright from 0 to 1. There is no dead zone.
float tecs_gamepad_axis(tecs_world *world, int joystick, const char *axis);

// Any joystick's own buttons, axes and hats, each counted from 1.
bool tecs_joystick_down(tecs_world *world, int joystick, int button);
bool tecs_joystick_pressed(tecs_world *world, int joystick, int button);
bool tecs_joystick_released(tecs_world *world, int joystick, int button);
float tecs_joystick_axis(tecs_world *world, int joystick, int axis);
const char *tecs_joystick_hat(tecs_world *world, int joystick, int hat); // c, u, d, l, r, lu, ld, ru or rd

// ---- Actions: the game's own names for what the player does ----

// Declares an action with up to 16 controls, separated by spaces. Those of a gamepad are any gamepad's:
// "key:space scancode:w mouse:1 gamepad:a axis:lefty- axis:triggerright+".
bool tecs_bind_action(tecs_world *world, const char *action, const char *controls);

// The player's choice, which counts in place of those controls until it is set to NULL.
bool tecs_rebind_action(tecs_world *world, const char *action, const char *controls);
const char *tecs_action_controls(tecs_world *world, const char *action); // good until an action is bound

bool tecs_action_down(tecs_world *world, const char *action);
bool tecs_action_pressed(tecs_world *world, const char *action);
bool tecs_action_released(tecs_world *world, const char *action);
float tecs_action_value(tecs_world *world, const char *action); // 0 to 1; an axis counts from the edge of a dead zone

// ---- Events. The state above has changed by the time that their observers are called. ----

TECS_EVENT(KeyPressed, (tecs_string, key), (tecs_string, scancode), (bool, is_repeat));
TECS_EVENT(KeyReleased, (tecs_string, key), (tecs_string, scancode));
TECS_EVENT(TextInput, (tecs_string, text));
TECS_EVENT(TextEdited, (tecs_string, text), (int, start), (int, length)); // what an input method is composing

TECS_EVENT(MousePressed, (float, x), (float, y), (int, button), (bool, is_touch), (int, presses));
TECS_EVENT(MouseReleased, (float, x), (float, y), (int, button), (bool, is_touch), (int, presses));
TECS_EVENT(MouseMoved, (float, x), (float, y), (float, dx), (float, dy), (bool, is_touch));
TECS_EVENT(WheelMoved, (float, x), (float, y));

TECS_EVENT(TouchPressed, (int64_t, id), (float, x), (float, y), (float, dx), (float, dy), (float, pressure));
TECS_EVENT(TouchReleased, (int64_t, id), (float, x), (float, y), (float, dx), (float, dy), (float, pressure));
TECS_EVENT(TouchMoved, (int64_t, id), (float, x), (float, y), (float, dx), (float, dy), (float, pressure));

TECS_EVENT(JoystickAdded, (int, joystick), (tecs_string, name), (bool, is_gamepad));
TECS_EVENT(JoystickRemoved, (int, joystick)); // releases its buttons
TECS_EVENT(JoystickPressed, (int, joystick), (int, button));
TECS_EVENT(JoystickReleased, (int, joystick), (int, button));
TECS_EVENT(JoystickAxis, (int, joystick), (int, axis), (float, value));
TECS_EVENT(JoystickHat, (int, joystick), (int, hat), (tecs_string, direction));
TECS_EVENT(GamepadPressed, (int, joystick), (tecs_string, button));
TECS_EVENT(GamepadReleased, (int, joystick), (tecs_string, button));
TECS_EVENT(GamepadAxis, (int, joystick), (tecs_string, axis), (float, value));

TECS_EVENT(Focus, (bool, focus)); // losing it releases all keys and mouse buttons
TECS_EVENT(MouseFocus, (bool, focus));
TECS_EVENT(Visible, (bool, visible)); // false while the window is minimised or hidden
TECS_EVENT(Resize, (int, width), (int, height));
TECS_EVENT(FileDropped, (tecs_string, path));
TECS_EVENT(DirectoryDropped, (tecs_string, path));

// ---- For hosts, and for tests of a game's logic ----

bool tecs_input_install(tecs_world *world);
void tecs_input_begin_frame(tecs_world *world); // forgets the last frame's presses; comes before the frame's events
void tecs_input_feed(tecs_world *world, tecs_value event);   // applies any event to the state, and then emits it
void tecs_input_apply(tecs_world *world, tecs_value event);  // the same without emitting
void tecs_input_skip_step(tecs_world *world);                // forgets what is waiting for the next fixed step
bool tecs_input_save(tecs_world *world, tecs_buffer *saved); // what is held, and where the pointer is
void tecs_input_restore(tecs_world *world, const tecs_buffer *saved); // NULL puts all at rest

TECS_END_C
