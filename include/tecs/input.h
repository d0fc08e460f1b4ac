// Keyboard, mouse and gamepads, as state to ask about and as events at address 0. Names are LÖVE's: "a", "space",
// "lshift", "kp1"; docs/input.md lists them.
//
// `down` is true while a button is held. `pressed` and `released` are true for one frame and, in the fixed phases, for
// one step: Update and FixedUpdate each see a press once, however many steps a frame has.
#pragma once

#include <tecs/ecs/world.h>
#include <tecs/gfx/image.h>

TECS_BEGIN_C

// ---- Keyboard ----

// A key is named after what the player's layout prints on it. On a layout without Latin letters, such as Russian or
// Greek, it has the name of its scancode.
bool tecs_key_down(tecs_world *world, const char *key);
bool tecs_key_pressed(tecs_world *world, const char *key);
bool tecs_key_released(tecs_world *world, const char *key);

// A scancode is named after its place on an American keyboard, so "w", "a", "s" and "d" lie together in any layout.
bool tecs_scancode_down(tecs_world *world, const char *scancode);
bool tecs_scancode_pressed(tecs_world *world, const char *scancode);
bool tecs_scancode_released(tecs_world *world, const char *scancode);

// ---- Text ----

const char *tecs_text_input(tecs_world *world); // all that was typed for this frame or step, in UTF-8; never NULL

// While text input is on, an input method may take keys for itself. It is off until the game reads tecs_text_input or
// observes TextInput or TextEdited. Once the game has switched it, only this call does.
void tecs_set_text_input(tecs_world *world, bool on);
bool tecs_text_input_active(tecs_world *world);
void tecs_set_text_input_area(tecs_world *world, tecs_rect area); // in the window's units; candidates show beside it

const char *tecs_clipboard(tecs_world *world); // never NULL; good until the clipboard is next read or set
bool tecs_set_clipboard(tecs_world *world, const char *text);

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

typedef enum tecs_cursor_shape {
    TECS_CURSOR_ARROW,
    TECS_CURSOR_IBEAM,
    TECS_CURSOR_WAIT,
    TECS_CURSOR_CROSSHAIR,
    TECS_CURSOR_WAITARROW,
    TECS_CURSOR_SIZENWSE,
    TECS_CURSOR_SIZENESW,
    TECS_CURSOR_SIZEWE,
    TECS_CURSOR_SIZENS,
    TECS_CURSOR_SIZEALL,
    TECS_CURSOR_NO,
    TECS_CURSOR_HAND,
} tecs_cursor_shape;

typedef struct tecs_cursor_options {
    tecs_cursor_shape shape; // one of the system's, unless there is an image
    tecs_image image;        // copied; at most 256 pixels on a side once it is scaled
    int hot_x, hot_y;        // the pixel of the image that points
    int scale;               // enlarges pixel art; default 1
} tecs_cursor_options;

// tecs_set_cursor(world, .shape = TECS_CURSOR_HAND)
#define tecs_set_cursor(world, ...) tecs_set_cursor_raw(world, TECS_OPTIONS_(tecs_cursor_options, __VA_ARGS__))
bool tecs_set_cursor_raw(tecs_world *world, const tecs_cursor_options *options);
bool tecs_set_window_icon(tecs_world *world, tecs_image image); // copied; at most 1024 pixels on a side

// ---- Gamepads and other joysticks ----

// Joysticks are numbered from 1, and keep their number while they are connected. One that is absent is at rest.
enum {
    TECS_NO_JOYSTICK = -1,
    TECS_ANY_JOYSTICK = 0,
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

// Runs the heavy and the light motor, each from 0 to 1, in place of an earlier rumble. Ignored by a gamepad without
// them.
bool tecs_rumble(tecs_world *world, int joystick, float low, float high, float seconds);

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

// ---- Players. The calls above answer for all of them together. ----

// Players are numbered from 1.
enum {
    TECS_ANY_PLAYER = 0,
    TECS_MAX_PLAYERS = 8,
};

// A gamepad joins when it is first used, and goes to the first player who has none. It leaves when it is unplugged.
bool tecs_set_player_count(tecs_world *world, int count); // TECS_MAX_PLAYERS by default
int tecs_player_gamepad(tecs_world *world, int player);   // TECS_NO_JOYSTICK while the player has none

// With TECS_NO_JOYSTICK the player stays without a gamepad, and with TECS_ANY_JOYSTICK waits for the next that joins.
bool tecs_assign_gamepad(tecs_world *world, int player, int joystick);

// A player has the action's controls on their own gamepad, and player 1 its keys and mouse buttons too. These give one
// player other controls, whose keys are that player's.
bool tecs_bind_player_action(tecs_world *world, int player, const char *action, const char *controls);
bool tecs_rebind_player_action(tecs_world *world, int player, const char *action, const char *controls);
const char *tecs_player_action_controls(tecs_world *world, int player, const char *action);

bool tecs_player_action_down(tecs_world *world, int player, const char *action);
bool tecs_player_action_pressed(tecs_world *world, int player, const char *action);
bool tecs_player_action_released(tecs_world *world, int player, const char *action);
float tecs_player_action_value(tecs_world *world, int player, const char *action);

// ---- For menus ----

// Waits for the player's next key, mouse button, gamepad button or push of an axis, which then reaches no action.
bool tecs_listen_for_control(tecs_world *world, int player);
void tecs_stop_listening(tecs_world *world);
bool tecs_listening_for_control(tecs_world *world);
const char *tecs_chosen_control(tecs_world *world); // such as "scancode:w", for one frame or step; otherwise NULL

// All that players have rebound, as lines of text. Good until the next call.
const char *tecs_bindings_text(tecs_world *world);
bool tecs_set_bindings_text(tecs_world *world, const char *text); // replaces all of that, or nothing if it fails

// What is printed on a control: "scancode:w" is "Z" on a French keyboard, and "gamepad:a" is "Cross" on a PlayStation's
// gamepad. An action's label is that of its first control on the device that the player used last, or "" if it has no
// controls. Both stay good as long as the world.
const char *tecs_control_label(tecs_world *world, int player, const char *control);
const char *tecs_action_label(tecs_world *world, int player, const char *action);
bool tecs_player_uses_gamepad(tecs_world *world, int player); // last, and not the keyboard or the mouse

// Takes the latest press of these controls away from all actions, until the control is pressed anew. Call it from an
// observer or in the phase First. "keyboard", "mouse" and "gamepad" stand for whole devices, and a touch is "mouse:1".
bool tecs_consume_controls(tecs_world *world, int joystick, const char *controls);
bool tecs_control_consumed(tecs_world *world, int joystick, const char *control);

// ---- Events. The state above has changed by the time that their observers are called. ----

TECS_EVENT(KeyPressed, (tecs_string, key), (tecs_string, scancode), (bool, is_repeat));
TECS_EVENT(KeyReleased, (tecs_string, key), (tecs_string, scancode));
TECS_EVENT(KeyLabelChanged, (tecs_string, scancode),
           (tecs_string, label)); // the layout is not American, or has changed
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

// These follow from the events above, and are not fed.
TECS_EVENT(GamepadAssigned, (int, player), (int, joystick));
TECS_EVENT(GamepadUnassigned, (int, player), (int, joystick));
TECS_EVENT(ControlChosen, (int, player), (tecs_string, control)); // ends tecs_listen_for_control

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

// The name under which to feed a key, from the names that the system has for it.
const char *tecs_input_key_name(tecs_world *world, const char *key, const char *scancode);

typedef enum tecs_request_kind {
    TECS_REQUEST_TEXT_INPUT, // `on`, and `area` unless that is empty
    TECS_REQUEST_RUMBLE,     // `joystick`, `low`, `high` and `seconds`
    TECS_REQUEST_CURSOR,     // `pixels` with their hot spot as the corner of `area`, or else `shape`
    TECS_REQUEST_ICON,       // `pixels`
} tecs_request_kind;

// Something that the game wants of a device.
typedef struct tecs_device_request {
    tecs_request_kind kind;
    bool on;
    tecs_rect area;
    int joystick;
    float low, high, seconds;
    tecs_cursor_shape shape;
    const uint8_t *pixels; // RGBA, of the size of `area`
} tecs_device_request;

// Takes the next request, if one is waiting. A host starts with text input off.
bool tecs_input_next_request(tecs_world *world, tecs_device_request *request);

TECS_END_C
