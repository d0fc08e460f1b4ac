// The stack of states. Title or Play is at the bottom, and Pause, Lost or Won may cover Play. All but Play are menus.
#include "glimmer.h"

#include <stdio.h>
#include <string.h>

TECS_RESOURCE(Cursor, (int, item), (float, seconds)); // since the menu opened

static const char save_file[] = "glimmer.save";

// ---- What there is to choose ----

static void start_over(tecs_world *world, const char *state)
{
    while (tecs_peek_state(world))
        tecs_pop_state(world);
    tecs_push_state(world, state);
}

static void new_game(tecs_world *world)
{
    tecs_set_resource(world, TECS(Quest));
    start_over(world, "Play");
}

static void try_again(tecs_world *world)
{
    tecs_resource(world, Quest)->gold = 0;
    start_over(world, "Play");
}

static void resume(tecs_world *world)
{
    tecs_pop_state(world);
}

static void save(tecs_world *world)
{
    resume(world);
    bool saved = tecs_save_file(world, tecs_save_path(world, save_file), NULL);
    announce(world, saved ? "Saved" : "The game could not be saved");
}

static void load(tecs_world *world)
{
    bool loaded = tecs_restore_file(world, tecs_save_path(world, save_file));
    announce(world, loaded ? "Welcome back" : "There is no saved game to load");
}

static void to_title(tecs_world *world)
{
    start_over(world, "Title");
}

static void quit(tecs_world *world)
{
    tecs_quit(world, 0);
}

typedef struct menu {
    const char *state, *heading;
    float delay; // in which a late swing chooses nothing
    int count;
    struct {
        const char *label;
        void (*choose)(tecs_world *world);
    } items[4];
} menu;

static const menu menus[] = {
    {"Title", NULL, 0, 3, {{"New game", new_game}, {"Load", load}, {"Quit", quit}}},
    {"Pause", "Paused", 0, 4, {{"Resume", resume}, {"Save", save}, {"Load", load}, {"Give up", to_title}}},
    {"Lost", "Your lantern goes out", 0.7F, 3, {{"Try again", try_again}, {"Load", load}, {"Give up", to_title}}},
    {"Won", "Every gem is yours!", 0.7F, 2, {{"Play again", new_game}, {"Quit", quit}}},
};

static const menu *open_menu(tecs_world *world)
{
    for (size_t i = 0; i < sizeof menus / sizeof *menus; i++)
        if (strcmp(menus[i].state, tecs_peek_state(world)) == 0)
            return &menus[i];
    return NULL;
}

// ---- Menus ----

static void navigate(tecs_world *world, float dt)
{
    const menu *open = open_menu(world);
    bool pause = tecs_action_pressed(world, "pause");
    if (!open) {
        if (pause)
            tecs_push_state(world, "Pause");
        return;
    }
    Cursor *cursor = tecs_resource(world, Cursor);
    cursor->seconds += dt;
    if (cursor->seconds < open->delay)
        return;
    int step = tecs_action_pressed(world, "down") - tecs_action_pressed(world, "up");
    cursor->item = (cursor->item + step + open->count) % open->count;
    if (step)
        tecs_sound_play(world, tecs_sound_load(world, "assets/sounds/menu.wav"));
    if (tecs_action_pressed(world, "choose"))
        open->items[cursor->item].choose(world);
    else if (pause && open->items[0].choose == resume)
        resume(world);
}

static void show_menu(tecs_world *world, float dt)
{
    (void)dt;
    const menu *open = open_menu(world);
    if (!open)
        return;
    if (open->heading) {
        const Quest *quest = tecs_resource(world, Quest);
        char score[64];
        snprintf(score, sizeof score, "%d gold in %d:%02d", quest->gold, (int)quest->seconds / 60,
                 (int)quest->seconds % 60);
        show_panel(world, 94 + 8 * open->count, 210, 64 + 16 * open->count, 0.85F);
        show_text(world, 0, 82, 16, 0xffe060, open->heading);
        show_text(world, 0, 100, 8, 0xffb8f0, score);
    } else {
        show_sprite(world, 0, 62, (Sprite){.image = tecs_image_load(world, "assets/logo.png")});
        show_panel(world, 136, 92, 56, 0.7F);
        show_text(world, 0, 228, 7, 0xa2b0c4, "Arrows: walk     Space: swing     Shift: dash     Esc: pause and save");
    }
    int chosen = tecs_resource(world, Cursor)->item;
    for (int i = 0; i < open->count; i++)
        show_text(world, 0, 120 + 16 * i, 10, i == chosen ? 0xffffff : 0x8a90a8, open->items[i].label);
    show_sprite(world, -36, 121 + 16 * chosen, tecs_sheet_sprite(things, GEM_FRAME));
}

static void reset_cursor(tecs_world *world, const void *event, void *user)
{
    (void)event, (void)user;
    tecs_set_resource(world, TECS(Cursor));
}

// ---- From one state to the next ----

static void enter_title(tecs_world *world)
{
    enter_cave(world, "assets/title.tmx");
}

static void enter_play(tecs_world *world)
{
    if (enter_cave(world, tecs_resource(world, Quest)->cave) && cave_has(world, "Hero") && cave_has(world, "Hatch")) {
        announce(world, tecs_tiled_text(cave_map(world)->properties, "title", ""));
    } else {
        announce(world, "That cave is broken, or lacks a Hero or a Hatch");
        to_title(world);
    }
}

// A map names the one after it in its property `next`.
void finish_cave(tecs_world *world)
{
    const char *next = tecs_tiled_text(cave_map(world)->properties, "next", NULL);
    if (next) {
        tecs_resource(world, Quest)->cave = tecs_intern(world, next);
        start_over(world, "Play");
    } else {
        play_sound(world, "hatch", place_of(world, tecs_by_key(world, "hero")));
        tecs_push_state(world, "Won");
    }
}

static void lose(tecs_world *world, const void *event, void *user)
{
    (void)user;
    if (tecs_has(world, ((const Died *)event)->entity, Hero))
        tecs_push_state(world, "Lost");
}

void screens_plugin(tecs_world *world)
{
    tecs_set_resource(world, TECS(Quest));
    tecs_create_state(world, .name = "Title", .on_enter.call = enter_title, .on_exit.call = leave_cave);
    tecs_create_state(world, .name = "Play", .on_enter.call = enter_play, .on_exit.call = leave_cave,
                      .on_blur.apply = TECS_STATE_PAUSE, .on_focus.apply = TECS_STATE_RESUME);
    tecs_create_state(world, .name = "Pause");
    tecs_create_state(world, .name = "Lost");
    tecs_create_state(world, .name = "Won");
    tecs_observe(world, 0, StateEnter, .call = reset_cursor);
    tecs_observe(world, 0, Died, .call = lose);
    tecs_add_system(world, .name = "navigate", .phase = TECS_UPDATE, .run = navigate);
    tecs_add_system(world, .name = "show_menu", .phase = TECS_POST_RENDER, .run = show_menu);
    tecs_push_state(world, "Title");
}
