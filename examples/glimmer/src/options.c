// The look of the interface, and the screens on which players change the language, the sound and their controls.
#include "glimmer.h"

language language_of(tecs_world *world)
{
    int chosen = tecs_ui_own_setting(world, "language", ENGLISH);
    return chosen >= 0 && chosen < LANGUAGES ? chosen : ENGLISH;
}

static void set_theme(tecs_world *world)
{
    tecs_ui_install(world, .height = 240, .font_size = 8, .title_size = 12, .padding = 6, .gap = 2, .radius = 1,
                    .value_width = 72, .right_to_left = language_of(world) == ARABIC,
                    .words.listening = translated(world, "Press a button"), .accent = color_of(0xf2c14e),
                    .panel = {.image = tecs_image_load(world, "assets/ui/panel.png"), .border = 4},
                    .normal = {.image = tecs_image_load(world, "assets/ui/button.png"), .border = 2},
                    .focused = {.image = tecs_image_load(world, "assets/ui/focused.png"),
                                .text = color_of(0xfff4b0),
                                .sound = "assets/sounds/menu.wav"},
                    .pressed.sound = "assets/sounds/clink.wav");
}

void options_screen(tecs_world *world)
{
    static const char *const languages[LANGUAGES] = {"English", "Русский", "العربية"};
    tecs_ui_settings *settings = tecs_ui_settings_of(world);
    int chosen = language_of(world);
    bool shakes = tecs_ui_own_setting(world, "shake", true);

    tecs_ui_modal(world, translated(world, "Options"), .id = "Options", .width = 190);
    bool translate =
        tecs_ui_choice(world, translated(world, "Language"), &chosen, languages, LANGUAGES, .id = "language");
    tecs_ui_slider(world, translated(world, "Volume"), &settings->master);
    tecs_ui_slider(world, translated(world, "Music"), &settings->music);
    tecs_ui_slider(world, translated(world, "Sounds"), &settings->sound);
    tecs_ui_toggle(world, translated(world, "Fullscreen"), &settings->fullscreen);
    if (tecs_ui_toggle(world, translated(world, "Screen shake"), &shakes))
        tecs_ui_set_own_setting(world, "shake", shakes);
    if (button(world, "Controls"))
        tecs_push_state(world, "Controls");
    end_menu(world);

    if (translate) {
        tecs_ui_set_own_setting(world, "language", chosen);
        set_theme(world);
    }
}

void controls_screen(tecs_world *world)
{
    static const char *const actions[][2] = {{"up", "Up"},       {"down", "Down"},   {"left", "Left"},
                                             {"right", "Right"}, {"swing", "Swing"}, {"dash", "Dash, jump"}};
    tecs_ui_modal(world, translated(world, "Controls"), .id = "Controls");
    tecs_ui_box(world, .columns = MOST_PLAYERS, .gap = 6);
    for (int player = 1; player <= MOST_PLAYERS; player++) {
        tecs_ui_box(world);
        tecs_ui_label(world, translated(world, player == 1 ? "Player 1" : "Player 2"), .color = color_of(0xf2c14e),
                      .align = TECS_UI_CENTER);
        for (size_t i = 0; i < sizeof actions / sizeof *actions; i++)
            tecs_ui_binding(world, translated(world, actions[i][1]), actions[i][0], .player = player);
        tecs_ui_end(world);
    }
    tecs_ui_end(world);
    if (button(world, "Reset controls"))
        tecs_set_bindings_text(world, "");
    end_menu(world);
}

void options_plugin(tecs_world *world)
{
    tecs_ui_install(world); // which reads the player's settings
    set_theme(world);
}
