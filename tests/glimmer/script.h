// Plays Glimmer by a script of keys, with its saves in a folder of the test's own.
#pragma once

#include <setjmp.h>
#include <stdarg.h>

#include "glimmer.h"

#include <cmocka.h>

// Holds the keys, which have spaces between them, for so many frames, lets go, and then makes the call.
typedef struct step {
    const char *keys;
    int frames;
    tecs_plugin_fn *call;
} step;

#define TAP(key) ((step){key, 1, NULL})
#define HOLD(keys, frames) ((step){keys, frames, NULL})
#define WAIT(frames) HOLD("", frames)
#define THEN(call) ((step){"", 1, call})

#define ONE_PLAYER TAP("return")
#define TWO_PLAYERS TAP("down"), TAP("return")
#define SAVE_MENU TAP("escape"), TAP("down"), TAP("return")
#define LOAD_MENU TAP("down"), TAP("down"), TAP("return") // from the title
#define DIG_TO_THE_SLIMES HOLD("up", 16), HOLD("right space", 400)

// How a run ended.
typedef struct ending {
    char state[16], cave[32];
    tecs_vec2 heroes[MOST_PLAYERS], cameras[MOST_PLAYERS];
    int hearts[MOST_PLAYERS], gold, gems_found, gems_left, walls;
    double seconds, creatures; // the sum of where monsters, kegs and crates are
} ending;

// The game starts afresh each time, and must report no error.
#define play(...) play_script((const step[]){__VA_ARGS__, {0}})
ending play_script(const step *script);
ending replay(const char *path, tecs_system_fn *each_frame);

extern const char *game_folder;
int forget_saves(void **state); // also goes back to the game's own folder
#define GAME_TEST(name) cmocka_unit_test_setup(name, forget_saves)

tecs_entity entity_of(tecs_world *world, int object); // of the cave, by its id; 0 if it is gone
void put(tecs_world *world, tecs_entity entity, float x, float y);
