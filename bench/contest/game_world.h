// Our side's world: the one that TECS_MAIN gives a game, without a display. Only one is open at a time.
#pragma once

#include <tecs/tecs.h>

// Runs the plugin, if any, the startup phases and a first frame.
tecs_world *game_world_open(tecs_plugin_fn *game);
void game_world_close(void); // exits if the world reported an error

void game_world_frame(void);                 // a whole one, of one fixed step
void game_world_run(tecs_plugin_fn *action); // as a system, up to the end of its barrier

// Defines `name`, a step that runs the block after it as a system with `world` in scope.
#define IN_SYSTEM(name)                           \
    static void name##_action(tecs_world *world); \
    static void name(void)                        \
    {                                             \
        game_world_run(name##_action);            \
    }                                             \
    static void name##_action(tecs_world *world)
