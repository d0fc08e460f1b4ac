// Declaring controls. Each hands the game what the player has done to it since the last frame, or else takes the game's
// value.
#include "ui/state.h"

static bool take_fired(ui_node *node)
{
    bool fired = node && node->fired;
    if (fired)
        node->fired = false;
    return fired;
}

static void show_value(ui_node *node, float value)
{
    if (node->value != value)
        tecs_ui_mark_repaint(node);
    node->value = value;
}

// `valid` says whether the game's other arguments are.
static ui_node *declare_labelled(tecs_world *world, const char *caller, ui_kind kind, const char *label, bool valid,
                                 const tecs_ui_style *style, ui_state **found)
{
    if (!valid) {
        tecs_report(world, "%s: it was given no value to show", caller);
        return NULL;
    }
    ui_node *node = tecs_ui_declare(world, caller, kind, kind == UI_LABEL ? NULL : label, style, found);
    if (node)
        tecs_ui_set_text(*found, node, &node->text, label);
    return node;
}

// The layout needs the size of the image, and has to know when that changes.
static tecs_ui_style with_image(tecs_ui_style style, tecs_image image)
{
    tecs_image_info info = tecs_image_describe(image);
    style.image = image;
    if (style.region.width <= 0 || style.region.height <= 0)
        style.region = (tecs_rect){0, 0, info.width, info.height};
    return style;
}

void tecs_ui_label_raw(tecs_world *world, const char *text, const tecs_ui_style *style)
{
    ui_state *ui;
    declare_labelled(world, "tecs_ui_label", UI_LABEL, text, true, style, &ui);
}

void tecs_ui_image_raw(tecs_world *world, tecs_image image, const tecs_ui_style *style)
{
    ui_state *ui;
    tecs_ui_style sized = with_image(*style, image);
    tecs_ui_declare(world, "tecs_ui_image", UI_IMAGE, NULL, &sized, &ui);
}

void tecs_ui_progress_raw(tecs_world *world, float share, const tecs_ui_style *style)
{
    ui_state *ui;
    ui_node *bar = tecs_ui_declare(world, "tecs_ui_progress", UI_PROGRESS, NULL, style, &ui);
    if (bar)
        show_value(bar, clamped(share, 0, 1));
}

bool tecs_ui_button_raw(tecs_world *world, const char *label, const tecs_ui_style *style)
{
    ui_state *ui;
    tecs_ui_style sized = style->image.id ? with_image(*style, style->image) : *style;
    return take_fired(declare_labelled(world, "tecs_ui_button", UI_BUTTON, label, true, &sized, &ui));
}

bool tecs_ui_toggle_raw(tecs_world *world, const char *label, bool *on, const tecs_ui_style *style)
{
    ui_state *ui;
    ui_node *toggle = declare_labelled(world, "tecs_ui_toggle", UI_TOGGLE, label, on, style, &ui);
    if (!toggle)
        return false;
    bool changed = take_fired(toggle);
    if (changed)
        *on = toggle->value != 0;
    show_value(toggle, *on);
    return changed;
}

bool tecs_ui_slider_raw(tecs_world *world, const char *label, float *value, const tecs_ui_style *style)
{
    ui_state *ui;
    tecs_ui_style ranged = *style;
    if (ranged.min == 0 && ranged.max == 0)
        ranged.max = 1;
    if (!(ranged.min < ranged.max))
        return tecs_report(world, "tecs_ui_slider: its min must lie below its max");
    ui_node *slider = declare_labelled(world, "tecs_ui_slider", UI_SLIDER, label, value, &ranged, &ui);
    if (!slider)
        return false;
    bool changed = take_fired(slider);
    if (changed)
        *value = slider->value;
    show_value(slider, clamped(*value, ranged.min, ranged.max));
    return changed;
}

bool tecs_ui_choice_raw(tecs_world *world, const char *label, int *chosen, const char *const *names, int count,
                        const tecs_ui_style *style)
{
    ui_state *ui;
    ui_node *choice =
        declare_labelled(world, "tecs_ui_choice", UI_CHOICE, label, chosen && names && count > 0, style, &ui);
    if (!choice)
        return false;
    bool changed = take_fired(choice);
    int shown = smaller_int(larger_int(changed ? (int)choice->value : *chosen, 0), count - 1);
    if (changed)
        *chosen = shown;
    choice->count = count;
    show_value(choice, (float)shown);
    tecs_ui_set_text(ui, choice, &choice->detail, names[shown]);
    return changed;
}

bool tecs_ui_field_raw(tecs_world *world, const char *label, char *text, size_t capacity, const tecs_ui_style *style)
{
    ui_state *ui;
    bool is_string = text && memchr(text, 0, capacity);
    ui_node *field = declare_labelled(world, "tecs_ui_field", UI_FIELD, label, is_string, style, &ui);
    if (!field)
        return false;
    field->count = capacity > INT16_MAX ? INT16_MAX : (int)capacity - 1;
    if (!field->fired && tecs_ui_set_text(ui, field, &field->detail, text))
        field->caret = field->mark = length_of(&field->detail);
    if (field->has_keyboard)
        tecs_ui_declare_keyboard(ui, field);
    ui->submitted = field->finished;
    field->finished = false;
    bool changed = take_fired(field) && (size_t)length_of(&field->detail) < capacity;
    if (changed)
        memcpy(text, text_of(&field->detail), (size_t)length_of(&field->detail) + 1);
    return changed;
}

// ---- Bindings ----

static bool is_on_gamepad(const char *control)
{
    return !strncmp(control, "gamepad:", 8) || !strncmp(control, "axis:", 5);
}

// The chosen control replaces the first on its kind of device, so that rebinding a key leaves the gamepad alone.
static bool rebind(ui_state *ui, int player, const char *action)
{
    const char *rest = tecs_player_action_controls(ui->world, player, action);
    tecs_buffer *controls = &ui->scratch;
    controls->size = 0;
    bool ok = rest && tecs_buffer_append(controls, ui->chosen, strlen(ui->chosen)), replaced = false;
    while (ok && *(rest += strspn(rest, " "))) {
        size_t length = strcspn(rest, " ");
        bool is_chosen = length == strlen(ui->chosen) && !memcmp(rest, ui->chosen, length);
        if (!replaced && is_on_gamepad(rest) == is_on_gamepad(ui->chosen))
            replaced = true;
        else if (!is_chosen)
            ok = tecs_buffer_append(controls, " ", 1) && tecs_buffer_append(controls, rest, length);
        rest += length;
    }
    return ok && tecs_buffer_append(controls, "", 1) &&
           tecs_rebind_player_action(ui->world, player, action, (const char *)controls->data);
}

bool tecs_ui_binding_raw(tecs_world *world, const char *label, const char *action, const tecs_ui_style *style)
{
    ui_state *ui;
    ui_node *binding = declare_labelled(world, "tecs_ui_binding", UI_BINDING, label, action, style, &ui);
    if (!binding)
        return false;
    bool changed = take_fired(binding) && rebind(ui, style->player, action);
    const char *shown =
        ui->listening == binding ? ui->theme.words.listening : tecs_action_label(world, style->player, action);
    tecs_ui_set_text(ui, binding, &binding->detail, shown);
    return changed;
}

// ---- Dialogues ----

bool tecs_ui_dialogue_raw(tecs_world *world, const char *speaker, const char *text, const tecs_ui_style *style)
{
    ui_state *ui = tecs_ui_of(world, "tecs_ui_dialogue");
    if (!ui)
        return false;
    tecs_ui_style placed = *style;
    if (!ui->depth && !style->entity) {
        placed.anchor = style->anchor ? style->anchor : TECS_UI_BOTTOM;
        placed.y = or_default(style->y, ui->theme.font_size);
        placed.width_share = or_default(style->width_share, style->width > 0 ? 0 : 0.75F);
        placed.min_height = or_default(style->min_height, ui->line_height * 4 + ui->theme.padding * 2);
    }
    placed.takes_focus = true;
    ui_node *dialogue = tecs_ui_declare(world, "tecs_ui_dialogue", UI_DIALOGUE, NULL, &placed, &ui);
    if (!dialogue)
        return false;
    tecs_ui_set_text(ui, dialogue, &dialogue->detail, speaker);
    if (tecs_ui_set_text(ui, dialogue, &dialogue->text, text)) {
        Text words = tecs_ui_text(ui, dialogue, text);
        dialogue->count = tecs_text_length(&words);
        dialogue->value = 0;
        dialogue->fired = false;
    }
    if (dialogue->finished) // the next line may have the same words
        dialogue->value = 0;
    if (dialogue->value < (float)dialogue->count) {
        dialogue->value += ui->theme.typing_speed * (float)tecs_time(world)->unscaled_dt;
        tecs_ui_mark_stale(dialogue);
    }
    return dialogue->finished = take_fired(dialogue);
}

// ---- The latest node ----

static ui_node *latest(tecs_world *world, const char *caller, ui_state **found)
{
    *found = tecs_ui_of(world, caller);
    return *found ? (*found)->latest : NULL;
}

void tecs_ui_focus(tecs_world *world)
{
    ui_state *ui;
    ui_node *node = latest(world, __func__, &ui);
    if (node && is_control(node) && !tecs_ui_is_disabled(node))
        tecs_ui_set_focus(ui, ui->to_reveal = node);
}

static bool lies_in(const ui_node *node, const ui_node *ancestor)
{
    while (node && node != ancestor)
        node = node->parent;
    return node;
}

bool tecs_ui_focused(tecs_world *world)
{
    ui_state *ui;
    const ui_node *node = latest(world, __func__, &ui);
    return node && (lies_in(ui->editing, node) || (ui->scope && lies_in(ui->scope->focus, node)));
}

bool tecs_ui_hovered(tecs_world *world)
{
    ui_state *ui;
    const ui_node *node = latest(world, __func__, &ui);
    return node && lies_in(ui->pointer.hovered, node);
}

bool tecs_ui_submitted(tecs_world *world)
{
    ui_state *ui;
    const ui_node *node = latest(world, __func__, &ui);
    return node && node->kind == UI_FIELD && ui->submitted;
}

tecs_bounds tecs_ui_bounds(tecs_world *world)
{
    ui_state *ui;
    const ui_node *node = latest(world, __func__, &ui);
    return node ? tecs_ui_to_screen(ui, tecs_ui_box_of(ui, node)) : (tecs_bounds){0};
}
