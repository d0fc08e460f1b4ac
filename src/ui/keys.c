// The keyboard and gamepads. Held controls repeat by the frames' own time, so every host and every replay agrees.
#include "ui/state.h"

#include <stdio.h>

static const float FIRST_REPEAT = 0.4F, LATER_REPEATS = 0.07F; // seconds
static const float STICK_PUSHED = 0.6F, STICK_RELEASED = 0.4F;

typedef enum ui_device {
    ON_KEY,
    ON_SCANCODE,
    ON_GAMEPAD,
    ON_AXIS
} ui_device;

typedef enum ui_use {
    ANYWHERE,
    IN_MENUS, // in a field it types
    IN_FIELDS,
    IN_FIELDS_WITH_CONTROL,
} ui_use;

typedef struct ui_shortcut {
    const char *name;
    ui_device device;
    ui_command command;
    ui_use use;
} ui_shortcut;

// The stick's four come first, in the order of their commands.
static const ui_shortcut shortcuts[] = {
    {"leftx", ON_AXIS, UI_LEFT, ANYWHERE},
    {"leftx", ON_AXIS, UI_RIGHT, ANYWHERE},
    {"lefty", ON_AXIS, UI_UP, ANYWHERE},
    {"lefty", ON_AXIS, UI_DOWN, ANYWHERE},
    {"dpleft", ON_GAMEPAD, UI_LEFT, ANYWHERE},
    {"dpright", ON_GAMEPAD, UI_RIGHT, ANYWHERE},
    {"dpup", ON_GAMEPAD, UI_UP, ANYWHERE},
    {"dpdown", ON_GAMEPAD, UI_DOWN, ANYWHERE},
    {"leftshoulder", ON_GAMEPAD, UI_PAGE_UP, ANYWHERE},
    {"rightshoulder", ON_GAMEPAD, UI_PAGE_DOWN, ANYWHERE},
    {"a", ON_GAMEPAD, UI_ACCEPT, ANYWHERE},
    {"b", ON_GAMEPAD, UI_BACK, ANYWHERE},
    {"left", ON_KEY, UI_LEFT, ANYWHERE},
    {"right", ON_KEY, UI_RIGHT, ANYWHERE},
    {"up", ON_KEY, UI_UP, ANYWHERE},
    {"down", ON_KEY, UI_DOWN, ANYWHERE},
    {"tab", ON_KEY, UI_NEXT, ANYWHERE},
    {"pageup", ON_KEY, UI_PAGE_UP, ANYWHERE},
    {"pagedown", ON_KEY, UI_PAGE_DOWN, ANYWHERE},
    {"home", ON_KEY, UI_HOME, ANYWHERE},
    {"end", ON_KEY, UI_END, ANYWHERE},
    {"return", ON_KEY, UI_ACCEPT, ANYWHERE},
    {"kpenter", ON_KEY, UI_ACCEPT, ANYWHERE},
    {"escape", ON_KEY, UI_BACK, ANYWHERE},
    {"space", ON_KEY, UI_ACCEPT, IN_MENUS},
    {"a", ON_SCANCODE, UI_LEFT, IN_MENUS},
    {"d", ON_SCANCODE, UI_RIGHT, IN_MENUS},
    {"w", ON_SCANCODE, UI_UP, IN_MENUS},
    {"s", ON_SCANCODE, UI_DOWN, IN_MENUS},
    {"backspace", ON_KEY, UI_BACKSPACE, IN_FIELDS},
    {"delete", ON_KEY, UI_DELETE, IN_FIELDS},
    {"a", ON_KEY, UI_SELECT_ALL, IN_FIELDS_WITH_CONTROL},
    {"c", ON_KEY, UI_COPY, IN_FIELDS_WITH_CONTROL},
    {"x", ON_KEY, UI_CUT, IN_FIELDS_WITH_CONTROL},
    {"v", ON_KEY, UI_PASTE, IN_FIELDS_WITH_CONTROL},
};

static bool is_either_down(const ui_state *ui, const char *left, const char *right)
{
    return tecs_key_down(ui->world, left) || tecs_key_down(ui->world, right);
}

// Windows reports AltGr, with which many layouts type, as Control and Alt.
static bool is_control_down(const ui_state *ui)
{
    return (is_either_down(ui, "lctrl", "rctrl") || is_either_down(ui, "lgui", "rgui")) &&
           !is_either_down(ui, "lalt", "ralt");
}

static bool applies(const ui_state *ui, ui_use use)
{
    if (use == IN_FIELDS_WITH_CONTROL)
        return ui->editing && is_control_down(ui);
    return use == ANYWHERE || (use == IN_FIELDS) == (ui->editing != NULL);
}

static const ui_shortcut *find_shortcut(const ui_state *ui, ui_device device, const char *name)
{
    for (const ui_shortcut *each = shortcuts; name && each < shortcuts + COUNT_OF(shortcuts); each++)
        if (each->device == device && !strcmp(each->name, name) && applies(ui, each->use))
            return each;
    return NULL;
}

// ---- Commands. Each function returns whether it had a use for one. ----

static bool obey_in_field(ui_state *ui, ui_command command, bool shift)
{
    ui_node *field = ui->editing;
    bool in_menu = field->root == ui->scope;
    if (length_of(&ui->composition) || tecs_ui_edit(ui, field, command, shift, is_control_down(ui)))
        return true;
    if (command == UI_ACCEPT) {
        field->finished = true;
        tecs_ui_mark_stale(field);
    }
    if (!in_menu && (command == UI_ACCEPT || command == UI_BACK))
        tecs_ui_set_editing(ui, NULL);
    return command == UI_ACCEPT || !in_menu;
}

static bool obey_in_menu(ui_state *ui, ui_command command, bool shift)
{
    ui_node *root = ui->scope, *focus = root->focus;
    root->awaited = NULL;
    if (command == UI_BACK) {
        root->going_back |= root->takes_back && !ui->decided;
        ui->decided |= root->going_back;
        tecs_ui_invalidate(root);
        return root->takes_back;
    }
    if (!focus)
        return false;
    int steps = (command == UI_RIGHT) != ui->theme.right_to_left ? 1 : -1;
    if (command == UI_ACCEPT)
        tecs_ui_activate(ui, focus);
    else if (command > UI_RIGHT || !tecs_ui_adjust(ui, focus, steps))
        tecs_ui_move_focus(ui, command, shift);
    return true;
}

static bool obey(ui_state *ui, const ui_shortcut *shortcut)
{
    bool on_keyboard = shortcut->device < ON_GAMEPAD, shift = on_keyboard && is_either_down(ui, "lshift", "rshift");
    if (ui->listening || !applies(ui, shortcut->use))
        return false;
    if (shortcut->command == UI_ACCEPT && on_keyboard && is_either_down(ui, "lalt", "ralt")) // games go fullscreen so
        return false;
    if (ui->editing && on_keyboard && obey_in_field(ui, shortcut->command, shift))
        return true;
    return ui->scope && obey_in_menu(ui, shortcut->command, shift);
}

// ---- Pressing and holding ----

static void consume(const ui_state *ui, const ui_shortcut *shortcut, int joystick)
{
    static const char *const devices[] = {"key", "scancode", "gamepad", "axis"};
    const char *sign = shortcut->command == UI_LEFT || shortcut->command == UI_UP ? "-" : "+";
    char control[32];
    snprintf(control, sizeof control, "%s:%s%s", devices[shortcut->device], shortcut->name,
             shortcut->device == ON_AXIS ? sign : "");
    tecs_consume_controls(ui->world, joystick, control);
}

static void press(ui_state *ui, const ui_shortcut *shortcut, int joystick)
{
    if (!shortcut || !obey(ui, shortcut))
        return;
    consume(ui, shortcut, joystick);
    ui->repeat = (ui_repeat){shortcut->command < UI_HOME ? shortcut : NULL, joystick, FIRST_REPEAT};
}

static uint64_t bit_of(int joystick)
{
    return 1ULL << (unsigned)joystick % 64;
}

static bool is_held(const ui_state *ui, const ui_repeat *repeat)
{
    const ui_shortcut *shortcut = repeat->shortcut;
    switch (shortcut->device) {
    case ON_KEY:
        return tecs_key_down(ui->world, shortcut->name);
    case ON_SCANCODE:
        return tecs_scancode_down(ui->world, shortcut->name);
    case ON_GAMEPAD:
        return tecs_gamepad_down(ui->world, repeat->joystick, shortcut->name);
    default:
        return ui->pushed_sticks[shortcut->command] & bit_of(repeat->joystick) &&
               tecs_gamepad_axis(ui->world, repeat->joystick, shortcut->name) != 0;
    }
}

void tecs_ui_repeat_keys(ui_state *ui, float dt)
{
    ui_repeat *repeat = &ui->repeat;
    if (repeat->shortcut && !is_held(ui, repeat))
        repeat->shortcut = NULL;
    if (!repeat->shortcut || (repeat->wait -= smaller(dt, LATER_REPEATS)) > 0)
        return;
    repeat->wait += LATER_REPEATS;
    obey(ui, repeat->shortcut);
}

// ---- Events ----

// A field takes every key, except an Escape that its menu leaves to the game.
static void on_key(tecs_world *world, const void *event, void *user)
{
    ui_state *ui = user;
    const KeyPressed *key = event;
    if (key->is_repeat)
        return;
    const ui_shortcut *shortcut = find_shortcut(ui, ON_KEY, key->key);
    if (ui->editing && !(shortcut && shortcut->command == UI_BACK))
        tecs_consume_controls(world, TECS_ANY_JOYSTICK, "keyboard");
    press(ui, shortcut ? shortcut : find_shortcut(ui, ON_SCANCODE, key->scancode), TECS_ANY_JOYSTICK);
}

static void on_button(tecs_world *world, const void *event, void *user)
{
    (void)world;
    const GamepadPressed *button = event;
    if (button->joystick > 0)
        press(user, find_shortcut(user, ON_GAMEPAD, button->button), button->joystick);
}

static void on_axis(tecs_world *world, const void *event, void *user)
{
    (void)world;
    ui_state *ui = user;
    const GamepadAxis *axis = event;
    for (int command = UI_LEFT; command <= UI_DOWN && axis->axis && axis->joystick > 0; command++) {
        const ui_shortcut *shortcut = &shortcuts[command];
        if (strcmp(shortcut->name, axis->axis) != 0)
            continue;
        uint64_t *pushed = &ui->pushed_sticks[command], bit = bit_of(axis->joystick);
        float push = command == UI_LEFT || command == UI_UP ? -axis->value : axis->value;
        if (push < STICK_RELEASED) {
            *pushed &= ~bit;
        } else if (push > STICK_PUSHED && !(*pushed & bit)) {
            *pushed |= bit;
            press(ui, shortcut, axis->joystick);
        } else if (ui->scope && ui->scope->focus) { // an action would count it before the menu does
            consume(ui, shortcut, axis->joystick);
        }
    }
}

bool tecs_ui_observe_keys(ui_state *ui)
{
    return tecs_observe(ui->world, 0, KeyPressed, .call = on_key, .user = ui) &&
           tecs_observe(ui->world, 0, GamepadPressed, .call = on_button, .user = ui) &&
           tecs_observe(ui->world, 0, GamepadAxis, .call = on_axis, .user = ui) &&
           tecs_observe(ui->world, 0, ControlChosen, .call = tecs_ui_hear_control, .user = ui);
}
