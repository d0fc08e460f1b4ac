// The user's input while the game is paused or in the past. The game hears none of it then. When it next runs a new
// frame, it first gets the events that lead from what it believes is held to what really is.
#include "devtools/timeline/state.h"

#include "input/input.h"

// ---- The difference between two states, as events ----

typedef struct difference {
    tecs_recorder *recorder;
    bool failed;
} difference;

static void put(difference *out, tecs_value event)
{
    out->failed = out->failed || !tecs_recorder_put_event(out->recorder, event);
}

static bool differs(uint8_t button, uint8_t other)
{
    return (button ^ other) & BUTTON_HELD;
}

static void put_keys(difference *out, const input_state *from, const input_state *to)
{
    for (int i = 0; i < TECS_KEY_COUNT; i++) {
        if (!differs(from->scancodes[i], to->scancodes[i]))
            continue;
        bool is_press = to->scancodes[i] & BUTTON_HELD;
        const char *key = tecs_key_names[(is_press ? to : from)->key_of_scancode[i]], *scancode = tecs_key_names[i];
        put(out, is_press ? TECS(KeyPressed, .key = key, .scancode = scancode)
                          : TECS(KeyReleased, .key = key, .scancode = scancode));
    }
}

static void put_mouse(difference *out, const input_state *from, const input_state *to)
{
    if (from->mouse_x != to->mouse_x || from->mouse_y != to->mouse_y)
        put(out, TECS(MouseMoved, .x = to->mouse_x, .y = to->mouse_y));
    for (int i = 0; i < MAX_CONTROLS; i++) {
        MousePressed click = {.x = to->mouse_x, .y = to->mouse_y, .button = i + 1, .presses = 1};
        const tecs_type *type = to->mouse_buttons[i] & BUTTON_HELD ? TECS_TYPE(MousePressed) : TECS_TYPE(MouseReleased);
        if (differs(from->mouse_buttons[i], to->mouse_buttons[i]))
            put(out, (tecs_value){.type = type, .data = &click});
    }
}

static void put_gamepad_controls(difference *out, const joystick_state *from, const joystick_state *to)
{
    for (int i = 0; i < TECS_GAMEPAD_BUTTON_COUNT; i++) {
        GamepadPressed press = {to->number, tecs_gamepad_button_names[i]};
        const tecs_type *type =
            to->gamepad_buttons[i] & BUTTON_HELD ? TECS_TYPE(GamepadPressed) : TECS_TYPE(GamepadReleased);
        if (differs(from->gamepad_buttons[i], to->gamepad_buttons[i]))
            put(out, (tecs_value){.type = type, .data = &press});
    }
    for (int i = 0; i < TECS_GAMEPAD_AXIS_COUNT; i++)
        if (from->gamepad_axes[i] != to->gamepad_axes[i])
            put(out, TECS(GamepadAxis, .joystick = to->number, .axis = tecs_gamepad_axis_names[i],
                          .value = to->gamepad_axes[i]));
}

static void put_joystick_controls(difference *out, const joystick_state *from, const joystick_state *to)
{
    for (int i = 0; i < MAX_CONTROLS; i++) {
        JoystickPressed press = {to->number, i + 1};
        const tecs_type *type = to->buttons[i] & BUTTON_HELD ? TECS_TYPE(JoystickPressed) : TECS_TYPE(JoystickReleased);
        if (differs(from->buttons[i], to->buttons[i]))
            put(out, (tecs_value){.type = type, .data = &press});
        if (from->axes[i] != to->axes[i])
            put(out, TECS(JoystickAxis, .joystick = to->number, .axis = i + 1, .value = to->axes[i]));
        if (from->hats[i] != to->hats[i])
            put(out, TECS(JoystickHat, .joystick = to->number, .hat = i + 1, .direction = tecs_hat_names[to->hats[i]]));
    }
}

static void put_joysticks(difference *out, const input_state *from, const input_state *to)
{
    static const char *const names[STYLE_COUNT] = {"Gamepad", "PlayStation gamepad", "Nintendo gamepad"};
    static const joystick_state at_rest;
    ARRAY_EACH (joystick, to->joysticks) {
        const joystick_state *known = tecs_input_joystick(from, joystick->number);
        bool was_connected = known && known->connected;
        if (joystick->connected && !was_connected)
            put(out,
                TECS(JoystickAdded, .joystick = joystick->number, .name = names[joystick->style], .is_gamepad = true));
        if (joystick->connected) {
            put_gamepad_controls(out, known ? known : &at_rest, joystick);
            put_joystick_controls(out, known ? known : &at_rest, joystick);
        } else if (was_connected) {
            put(out, TECS(JoystickRemoved, .joystick = joystick->number));
        }
    }
}

// A NULL `from` has nothing held.
bool tecs_timeline_record_difference(tecs_recorder *recorder, tecs_world *from, tecs_world *to)
{
    static const input_state at_rest;
    const input_state *before = from ? tecs_input_of(from, __func__) : &at_rest, *after = tecs_input_of(to, __func__);
    difference out = {recorder, false};
    put_keys(&out, before, after);
    put_mouse(&out, before, after);
    put_joysticks(&out, before, after);
    return !out.failed;
}

// ---- What waits for a new frame ----

// Input in the past takes over, except for a release, which may be the end of a tap from before the rewind.
bool tecs_timeline_send(tecs_value event, void *user)
{
    tecs_timeline *timeline = user;
    if (!strstr(event.type->name, "Released"))
        tecs_timeline_take_over(timeline);
    return tecs_recorder_put_event(&timeline->sent, event);
}

// It was meant for another frame. What it holds down or lets go of still counts.
void tecs_timeline_drop_sent_input(tecs_timeline *timeline)
{
    tecs_recording sent = {.bytes = timeline->sent.waiting};
    for (tecs_value event; (event = tecs_recording_next_event(&sent)).type;)
        tecs_input_apply(timeline->devices, event);
    timeline->sent.waiting.size = 0;
}

void tecs_timeline_queue_input(tecs_timeline *timeline)
{
    tecs_buffer *sent = &timeline->sent.waiting;
    if (timeline->is_in_step && !sent->size)
        return;
    tecs_recorder queue = {0};
    if (!timeline->is_in_step)
        tecs_timeline_record_difference(&queue, timeline->world, timeline->devices);
    tecs_append_span(&queue.waiting, tecs_span_of(sent));
    tecs_recording_close(&timeline->waiting);
    timeline->waiting.bytes = queue.waiting;
    timeline->is_in_step = true;
    sent->size = 0;
}

bool tecs_timeline_next_event(tecs_timeline *timeline, tecs_value *event)
{
    *event = tecs_recording_next_event(&timeline->waiting);
    if (event->type)
        tecs_input_apply(timeline->devices, *event);
    return event->type;
}

// ---- The devices ----

bool tecs_timeline_takes(tecs_timeline *timeline, tecs_value event)
{
    if (!strcmp(event.type->name, "Resize")) // the window is as it is, whichever frame it shows
        return false;
    if (tecs_timeline_handle_event(timeline, event))
        return true;
    tecs_input_apply(timeline->devices, event);
    tecs_input_begin_frame(timeline->devices);
    tecs_input_skip_step(timeline->devices); // these two drop the typed text, which would pile up
    bool is_taken = timeline->running.is_held || timeline->running.is_replayed || timeline->app->suspended;
    timeline->is_in_step &= !is_taken;
    return is_taken;
}
