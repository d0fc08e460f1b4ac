// What the player does to a control, with whichever device.
#include "ui/state.h"

#include <stdio.h>

enum {
    SLIDER_STEPS = 20,    // for keys, unless the slider has a step
    LISTENING_SECONDS = 5 // a gamepad has no button with which to give up
};

// ---- Values ----

static void change(ui_node *control, float value)
{
    if (control->value != value)
        tecs_ui_fire(control);
    control->value = value;
}

float tecs_ui_slider_share(const ui_node *slider)
{
    return (slider->value - slider->style.min) / (slider->style.max - slider->style.min);
}

// Counting whole steps from the start keeps rounding errors from adding up.
static void slide_to(ui_node *slider, double from_min, double step)
{
    double value = slider->style.min + (step > 0 ? floor(from_min / step + 0.5) * step : from_min);
    change(slider, clamped((float)value, slider->style.min, slider->style.max));
}

void tecs_ui_slide(ui_node *slider, float share)
{
    slide_to(slider, clamped(share, 0, 1) * ((double)slider->style.max - slider->style.min), slider->style.step);
}

bool tecs_ui_adjust(ui_state *ui, ui_node *control, int steps)
{
    const tecs_ui_style *style = &control->style;
    float before = control->value;
    if (control->kind == UI_SLIDER) {
        double step = style->step > 0 ? style->step : ((double)style->max - style->min) / SLIDER_STEPS;
        slide_to(control, control->value - style->min + steps * step, step);
    } else if (control->kind == UI_CHOICE && control->count > 0) {
        change(control, (float)(((int64_t)control->value + steps + control->count) % control->count));
    } else {
        return false;
    }
    if (control->value != before)
        tecs_ui_play(ui, &ui->theme.focused);
    return true;
}

// ---- Bindings ----

void tecs_ui_cancel_listening(ui_state *ui)
{
    tecs_stop_listening(ui->world);
    tecs_ui_mark_stale(ui->listening);
    ui->listening = NULL;
}

void tecs_ui_hear_control(tecs_world *world, const void *event, void *user)
{
    (void)world;
    ui_state *ui = user;
    const char *control = ((const ControlChosen *)event)->control;
    if (!ui->listening || !control)
        return;
    if (strcmp(control, "scancode:escape") != 0) {
        snprintf(ui->chosen, sizeof ui->chosen, "%s", control);
        tecs_ui_fire(ui->listening);
    }
    tecs_ui_cancel_listening(ui);
}

// ---- Pressing ----

// A button may close its menu, so a game must not hear of a second in the same frame.
void tecs_ui_activate(ui_state *ui, ui_node *control)
{
    if (control->kind == UI_BUTTON && ui->decided)
        return;
    ui->decided |= control->kind == UI_BUTTON;
    if (control->kind == UI_TOGGLE) {
        change(control, control->value == 0 ? 1 : 0);
    } else if (control->kind == UI_CHOICE) {
        tecs_ui_adjust(ui, control, 1);
    } else if (control->kind == UI_FIELD) {
        control->has_keyboard = true;
        control->caret = control->mark = length_of(&control->detail);
    } else if (control->kind == UI_BINDING) {
        ui->listening = tecs_listen_for_control(ui->world, control->style.player) ? control : NULL;
        ui->listening_left = LISTENING_SECONDS;
    } else if (control->kind == UI_DIALOGUE && control->value < (float)control->count) {
        control->value = (float)control->count;
    } else if (control->kind == UI_BUTTON || control->kind == UI_DIALOGUE) {
        control->fired = true;
    } else {
        return;
    }
    tecs_ui_mark_stale(control);
    tecs_ui_play(ui, &ui->theme.pressed);
}
