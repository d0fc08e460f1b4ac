// The state of input, which feed.c writes and the other files read.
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
    BUTTON_CONSUMED = 1 << 5, // actions do not see its latest press

    BUTTON_PRESSED = FRAME_PRESSED | STEP_PRESSED,
    BUTTON_RELEASED = FRAME_RELEASED | STEP_RELEASED,
    FRAME_EDGES = FRAME_PRESSED | FRAME_RELEASED,
    STEP_EDGES = STEP_PRESSED | STEP_RELEASED,
};

enum {
    MAX_JOYSTICKS = 256,
    MAX_CONTROLS = 256, // of one kind on one device; SDL numbers them with a byte
    MAX_BOUND = 16,     // controls of one binding
    AXIS_HALVES = TECS_GAMEPAD_AXIS_COUNT * 2,
    CONTROL_TEXT_SIZE = 64,
    KEY_LABEL_SIZE = 8,
};

// Whose labels a gamepad's buttons have.
typedef enum gamepad_style {
    STYLE_XBOX,
    STYLE_PLAYSTATION,
    STYLE_NINTENDO,
    STYLE_COUNT,
} gamepad_style;

// A joystick stays in the list after it is unplugged, so that the releases of its buttons are seen.
typedef struct joystick_state {
    int number;
    bool connected;
    gamepad_style style;
    int former_player;                // who gets it back when it joins again, or 0
    uint8_t axis_halves[AXIS_HALVES]; // each is a button that is held while the axis is pushed well to that side
    uint8_t gamepad_buttons[TECS_GAMEPAD_BUTTON_COUNT], buttons[MAX_CONTROLS], hats[MAX_CONTROLS];
    float gamepad_axes[TECS_GAMEPAD_AXIS_COUNT], axes[MAX_CONTROLS];
} joystick_state;

// What adds up during a frame or a step.
typedef struct input_totals {
    float wheel_x, wheel_y;
    tecs_buffer text; // a zero byte follows it, unless it is empty
    bool has_chosen;  // a control was chosen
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
    int count;
    input_control controls[MAX_BOUND];
    char text[512];
} input_binding;

// An action as one player has it. Either binding may be NULL.
typedef struct player_action {
    input_binding *by_default, *rebound;
    uint8_t button;
    float value;
} player_action;

typedef struct input_action {
    char name[64];
    bool is_declared;                            // or else only stored bindings have named it so far
    player_action players[TECS_MAX_PLAYERS + 1]; // TECS_ANY_PLAYER has the bindings that the others fall back on
} input_action;

typedef struct input_player {
    int joystick;  // TECS_ANY_JOYSTICK while the player waits for one
    int announced; // the joystick that events have told of, or 0
    int last_used; // a joystick, or 0 for the keyboard and the mouse
} input_player;

// A picture that waits for the host, as a cursor or an icon.
typedef struct input_picture {
    bool is_waiting;
    tecs_cursor_shape shape;
    tecs_rect area;
    tecs_buffer pixels;
} input_picture;

// What the game wants of the devices.
typedef struct input_requests {
    bool reads_text;                // parallel systems may set this
    bool text_is_switched, text_on; // by tecs_set_text_input
    bool host_text_on;              // as the host was last told
    bool text_area_is_waiting;
    tecs_rect text_area;
    ARRAY(tecs_device_request) rumbles;
    input_picture cursor, icon;
} input_requests;

// The app's way to the system's clipboard. `read` replaces the text, if the system has another.
typedef struct input_clipboard {
    tecs_buffer text; // a zero byte follows it, unless it is empty
    bool (*read)(void *user, tecs_buffer *text);
    void (*write)(void *user, const char *text);
    void *user;
} input_clipboard;

typedef struct input_state {
    tecs_index key_positions; // by the hash of the name, plus one

    // saved.c copies from here up to `frame`.
    uint8_t keys[TECS_KEY_COUNT], scancodes[TECS_KEY_COUNT], mouse_buttons[MAX_CONTROLS];
    uint16_t key_of_scancode[TECS_KEY_COUNT]; // what each was when it was last pressed
    float mouse_x, mouse_y;
    input_player players[TECS_MAX_PLAYERS + 1];
    bool is_listening;
    int listener; // a player

    input_totals frame, step;
    ARRAY(joystick_state) joysticks;
    ARRAY(input_action) actions;
    uint32_t rebindings; // how often the players' choices have changed, for whoever saves those
    int player_count;

    char chosen[CONTROL_TEXT_SIZE];
    int chooser;         // a player
    bool chosen_is_news; // ControlChosen is still to be sent

    char key_labels[TECS_LAYOUT_SCANCODES][KEY_LABEL_SIZE]; // empty where the layout is like the American one
    ARRAY(char *) labels;                                   // those that were given out
    tecs_buffer bindings_text;
    input_requests requests;
    input_clipboard clipboard;
} input_state;

// input.c
input_state *tecs_input_of(tecs_world *world, const char *caller); // NULL, after a report, if it is not installed
input_state *tecs_input_to_change(tecs_world *world, const char *caller);  // also NULL in a parallel system
int tecs_key_position(const input_state *input, const char *name);         // in tecs_key_names, or -1
joystick_state *tecs_input_joystick(const input_state *input, int number); // NULL if it was never connected

// feed.c and read.c
void tecs_input_set_button(uint8_t *button, bool held);
bool tecs_input_append_text(tecs_buffer *text, const char *more);
bool tecs_input_is_set(const tecs_world *world, uint8_t button, int flags); // for the running frame or step
bool tecs_input_is_meant(const joystick_state *joystick, int number);       // by that number, or as any joystick

// controls.c
bool tecs_control_parse(const input_state *input, const char *text, size_t length, input_control *control);
void tecs_control_format(input_control control, char text[CONTROL_TEXT_SIZE]);
input_binding *tecs_binding_parse(const input_state *input, const char *text); // from tecs_malloc; NULL after tecs_fail
size_t tecs_next_word(const char **text); // skips white space, and returns the length of what follows
uint8_t *tecs_control_button(input_state *input, joystick_state *joystick, input_control control);
float tecs_axis_half_value(const joystick_state *joystick, int half); // from 0 at the edge of the dead zone to 1

static const float press_threshold = 0.5F; // an axis or an action is held above this value

// actions.c
input_action *tecs_input_add_action(input_state *input, const char *name); // or finds it; NULL after tecs_fail
input_action *tecs_input_action(tecs_world *world, int player, const char *name, const char *caller); // or reports
const input_binding *tecs_action_binding(const input_action *action, int player);                     // never NULL
bool tecs_action_has_keyboard(const input_action *action, int player);
void tecs_input_update_actions(input_state *input);
void tecs_input_settle_actions(input_state *input); // after a change of bindings, which is no press and no release
bool tecs_input_read_bindings(input_state *input, const char *text); // tecs_set_bindings_text, without a report
void tecs_input_retract_presses(input_state *input);                 // after controls were consumed
void tecs_input_free_actions(input_state *input);

// players.c
bool tecs_input_check_player(tecs_world *world, int player, int least, const char *caller);
void tecs_input_join(input_state *input, joystick_state *joystick);
void tecs_input_leave(input_state *input, joystick_state *joystick);
void tecs_input_note_press(input_state *input, const joystick_state *joystick); // NULL for the keyboard or the mouse
void tecs_input_announce_players(tecs_world *world, input_state *input);

// choosing.c. `joystick` is NULL for a key or a mouse button.
void tecs_input_offer_control(input_state *input, joystick_state *joystick, input_control control);
void tecs_input_announce_choice(tecs_world *world, input_state *input);

// consuming.c
void tecs_input_consume(input_state *input, joystick_state *joystick, input_control control);

// labels.c
gamepad_style tecs_gamepad_style(const char *name);

// layout.c
void tecs_input_set_key_label(input_state *input, const KeyLabelChanged *change);

// Returns whether the scancode's label changes if the layout gives it this character. `label` holds the new one.
bool tecs_input_relabels(const input_state *input, int scancode, int32_t character, char label[KEY_LABEL_SIZE]);

// requests.c
void tecs_input_free_requests(input_requests *requests);
