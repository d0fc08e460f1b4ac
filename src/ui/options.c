// The ready-made options screen.
#include "input/input.h"
#include "ui/state.h"

// "move_left" is shown as "Move left".
static void declare_binding(tecs_world *world, const input_action *action)
{
    char label[sizeof action->name];
    memcpy(label, action->name, sizeof label);
    for (char *letter = label; (letter = strchr(letter, '_'));)
        *letter = ' ';
    if (*label >= 'a' && *label <= 'z')
        *label += 'A' - 'a';
    tecs_ui_binding(world, label, action->name);
}

// Returns whether the game has any actions.
static bool declare_bindings(ui_state *ui)
{
    const input_state *input = tecs_input_of(ui->world, "tecs_ui_options");
    bool any = false;
    for (uint32_t i = 0; i < input->actions.count; i++) {
        if (!input->actions.at[i].is_declared)
            continue;
        if (!any)
            tecs_ui_label(ui->world, ui->theme.words.controls, .color = ui->theme.accent, .padding = ui->theme.gap);
        any = true;
        declare_binding(ui->world, &input->actions.at[i]);
    }
    return any;
}

bool tecs_ui_options(tecs_world *world)
{
    ui_state *ui = tecs_ui_of(world, __func__);
    if (!ui)
        return false;
    const tecs_ui_words *words = &ui->theme.words;
    tecs_ui_settings *settings = &ui->settings.now;
    float margin = tecs_ui_scrollbar_width(ui); // on both sides, so that the bar leaves the controls in the middle
    tecs_ui_modal(world, words->options, .id = "tecs.options", .min_width = ui->theme.value_width * 2.25F,
                  .max_height = ui->screen.size[AXIS_Y] * 0.92F, .padding = margin, .gap = TECS_UI_NONE);
    tecs_ui_box(world, .scroll = true, .padding = margin);
    tecs_ui_slider(world, words->master, &settings->master);
    tecs_ui_slider(world, words->music, &settings->music);
    tecs_ui_slider(world, words->sound, &settings->sound);
    tecs_ui_toggle(world, words->fullscreen, &settings->fullscreen);
    bool has_bindings = declare_bindings(ui);
    tecs_ui_end(world);

    tecs_ui_row(world, .padding = margin);
    if (has_bindings && tecs_ui_button(world, words->reset, .grow = 1))
        tecs_set_bindings_text(world, "");
    bool leaving = tecs_ui_button(world, words->back, .grow = 1);
    tecs_ui_end(world);
    leaving |= tecs_ui_back(world);
    tecs_ui_end(world);
    return leaving;
}
