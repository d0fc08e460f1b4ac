// The stack of states. Title or Play is at the bottom, and menus cover those and each other.
#include "glimmer.h"

#include <stdio.h>
#include <string.h>

TECS_RESOURCE(Screen, (float, seconds)); // since it opened

// ---- From one state to the next ----

static void start_over(tecs_world *world, const char *state)
{
    while (tecs_peek_state(world))
        tecs_pop_state(world);
    tecs_push_state(world, state);
}

static void new_game(tecs_world *world, int players)
{
    tecs_set_resource(world, TECS(Quest, .players = players));
    start_over(world, "Play");
}

bool cover_play(tecs_world *world, const char *state)
{
    if (strcmp(tecs_peek_state(world), "Play") != 0)
        return false;
    announce(world, NULL);
    return tecs_push_state(world, state);
}

static void enter_title(tecs_world *world)
{
    tecs_set_resource(world, TECS(Quest));
    if (enter_cave(world, "assets/title.tmx") && cave_object(world, "Start"))
        spawn_hero(world, 1);
    else
        tecs_quit(world, 1);
}

// If it is not, the game goes back to the title.
static bool cave_is_whole(tecs_world *world)
{
    if (cave_map(world) && cave_object(world, "Start") && cave_object(world, "Hatch"))
        return true;
    announce(world, "That cave is missing or broken, or lacks a Start or a Hatch");
    start_over(world, "Title");
    return false;
}

static void enter_play(tecs_world *world)
{
    const Quest *quest = tecs_resource(world, Quest);
    enter_cave(world, quest->cave);
    if (!cave_is_whole(world))
        return;
    for (int player = 1; player <= quest->players; player++)
        spawn_hero(world, player);
    announce(world, tecs_tiled_text(cave_map(world)->properties, "title", NULL));
}

static void check_loaded_cave(tecs_world *world, const void *event, void *user)
{
    (void)event, (void)user;
    if (tecs_resource(world, Quest)->players)
        cave_is_whole(world);
}

// A map names the one after it in its property `next`.
void finish_cave(tecs_world *world)
{
    const char *next = tecs_tiled_text(cave_map(world)->properties, "next", NULL);
    if (next) {
        tecs_resource(world, Quest)->cave = tecs_intern(world, next);
        start_over(world, "Play");
    } else if (cover_play(world, "Won")) {
        play_sound(world, "hatch", hero_of(world, 1));
    }
}

static void pause_unattended(tecs_world *world, const void *event, void *user)
{
    (void)event, (void)user;
    cover_play(world, "Pause");
}

static void restart_clock(tecs_world *world, const void *event, void *user)
{
    (void)event, (void)user;
    tecs_set_resource(world, TECS(Screen));
}

// ---- Menus ----

bool button(tecs_world *world, const char *label)
{
    return tecs_ui_button(world, translated(world, label), .id = label);
}

static void link_to(tecs_world *world, const char *state)
{
    if (button(world, state))
        tecs_push_state(world, state);
}

void end_menu(tecs_world *world)
{
    if (button(world, "Back") || tecs_ui_back(world))
        tecs_pop_state(world);
    tecs_ui_end(world);
}

static void title_screen(tecs_world *world)
{
    tecs_ui_image(world, tecs_image_load(world, "assets/logo.png"), .anchor = TECS_UI_TOP, .y = 30, .width = 191);
    tecs_ui_menu(world, NULL, .id = "Title", .anchor = TECS_UI_BOTTOM, .y = 22, .width = 112);
    if (button(world, "One player"))
        new_game(world, 1);
    if (button(world, "Two players"))
        new_game(world, 2);
    link_to(world, "Load");
    link_to(world, "Options");
    if (button(world, "Quit"))
        tecs_quit(world, 0);
    tecs_ui_end(world);
}

static void play_screen(tecs_world *world)
{
    if (tecs_action_pressed(world, "pause"))
        cover_play(world, "Pause");
}

static void pause_screen(tecs_world *world)
{
    tecs_ui_modal(world, translated(world, "Paused"), .id = "Pause", .width = 120);
    if (button(world, "Resume") || tecs_ui_back(world) || tecs_action_pressed(world, "pause"))
        tecs_pop_state(world);
    link_to(world, "Save");
    link_to(world, "Load");
    link_to(world, "Options");
    if (button(world, "To the title"))
        start_over(world, "Title");
    tecs_ui_end(world);
}

// The menu waits a moment, so that a late swing chooses nothing.
static void begin_ending(tecs_world *world, const char *heading)
{
    const Quest *quest = tecs_resource(world, Quest);
    char score[128];
    describe_score(world, score, sizeof score, quest->gold, quest->seconds);
    tecs_ui_modal(world, translated(world, heading), .id = "Ending", .min_width = 150,
                  .disabled = tecs_resource(world, Screen)->seconds < 0.7F);
    tecs_ui_label(world, score, .align = TECS_UI_CENTER, .color = color_of(0xffe060), .padding = 3);
}

static void lost_screen(tecs_world *world)
{
    begin_ending(world, "Your lantern goes out");
    if (button(world, "Try again")) {
        tecs_resource(world, Quest)->gold = 0;
        start_over(world, "Play");
    }
    link_to(world, "Load");
    if (button(world, "To the title"))
        start_over(world, "Title");
    tecs_ui_end(world);
}

static void won_screen(tecs_world *world)
{
    begin_ending(world, "Every gem is yours!");
    if (button(world, "To the title"))
        start_over(world, "Title");
    tecs_ui_end(world);
}

static const struct {
    tecs_state_options state;
    void (*declare)(tecs_world *world);
} screens[] = {
    {{"Title", .on_enter.call = enter_title, .on_exit.call = leave_cave}, title_screen},
    {{"Play", .on_enter.call = enter_play, .on_exit.call = leave_cave, .on_blur.apply = TECS_STATE_PAUSE,
      .on_focus.apply = TECS_STATE_RESUME},
     play_screen},
    {{.name = "Pause"}, pause_screen},
    {{.name = "Save"}, save_screen},
    {{.name = "Load"}, load_screen},
    {{.name = "Options"}, options_screen},
    {{.name = "Controls"}, controls_screen},
    {{.name = "Lost"}, lost_screen},
    {{.name = "Won"}, won_screen},
};

static void show_screen(tecs_world *world, float dt)
{
    tecs_resource(world, Screen)->seconds += dt;
    for (size_t i = 0; i < sizeof screens / sizeof *screens; i++)
        if (strcmp(screens[i].state.name, tecs_peek_state(world)) == 0) {
            screens[i].declare(world);
            return;
        }
}

void screens_plugin(tecs_world *world)
{
    for (size_t i = 0; i < sizeof screens / sizeof *screens; i++)
        tecs_create_state_raw(world, &screens[i].state);
    tecs_observe(world, 0, OnRestore, .call = check_loaded_cave);
    tecs_observe(world, 0, StateEnter, .call = restart_clock);
    tecs_observe(world, 0, GamepadUnassigned, .call = pause_unattended);
    tecs_observe(world, 0, Visible, .call = pause_unattended);
    tecs_add_system(world, .name = "show_screen", .phase = TECS_UPDATE, .run = show_screen);
    tecs_push_state(world, "Title");
}
