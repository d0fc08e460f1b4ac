// The on-screen keyboard, with which a gamepad or a finger fills in a field.
#include "ui/state.h"

#include <stdio.h>

enum {
    KEYS_IN_ROW = 10
};

// The keys share an id, and so are known by their order: the focus stays in place when they turn into capitals.
static void declare_letters(ui_state *ui, ui_node *field)
{
    const char *letters = field->shifted ? ui->theme.words.capitals : ui->theme.words.letters;
    tecs_ui_box(ui->world, .columns = KEYS_IN_ROW);
    for (int from = 0, to; letters[from]; from = to) {
        char letter[64];
        to = tecs_grapheme_next(letters, from);
        snprintf(letter, sizeof letter, "%.*s", to - from, letters + from);
        if (tecs_ui_button(ui->world, letter, .id = "key", .min_width = tecs_ui_control_height(ui),
                           .padding = TECS_UI_NONE))
            tecs_ui_insert(ui, field, letter);
    }
    tecs_ui_end(ui->world);
}

static void declare_commands(ui_state *ui, ui_node *field)
{
    const tecs_ui_words *words = &ui->theme.words;
    tecs_ui_row(ui->world);
    field->shifted ^= tecs_ui_button(ui->world, words->shift, .grow = 1);
    if (tecs_ui_button(ui->world, words->space, .grow = 2))
        tecs_ui_insert(ui, field, " ");
    if (tecs_ui_button(ui->world, words->erase, .grow = 1))
        tecs_ui_edit(ui, field, UI_BACKSPACE, false, false);
    field->finished = tecs_ui_button(ui->world, words->done, .grow = 1);
    tecs_ui_end(ui->world);
}

void tecs_ui_declare_keyboard(ui_state *ui, ui_node *field)
{
    tecs_world *world = ui->world;
    tecs_ui_modal(world, text_of(&field->text), .id = "tecs.keyboard");
    tecs_ui_box(world, .color = ui->theme.track.color, .padding = ui->theme.padding);
    tecs_ui_label(world, text_of(&field->detail), .color = ui->theme.track.text, .align = TECS_UI_CENTER);
    tecs_ui_end(world);
    declare_letters(ui, field);
    declare_commands(ui, field);
    field->has_keyboard = !tecs_ui_back(world) && !field->finished;
    tecs_ui_end(world);
    ui->latest = field;
}
