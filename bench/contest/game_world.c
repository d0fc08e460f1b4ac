#include "contest/game_world.h"

#include "hosts/sdl/host.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WINDOW_SIDE = 16 // clearing a real window is work for a GPU, which a software rasterizer would add to the time
};

static tecs_sdl_host native;
static tecs_phase action_phase;
static tecs_plugin_fn *next_action;

static void run_action(tecs_world *world, float dt)
{
    (void)dt;
    next_action(world);
}

static void add_nothing(tecs_world *world)
{
    (void)world;
}

tecs_world *game_world_open(tecs_plugin_fn *game)
{
    setenv("TECS_HEADLESS", "1", true);
    setenv("TECS_FRAMES", "1000000000", true); // frames then follow each other without a wait
    setenv("LP_NUM_THREADS", "0", true);       // the software rasterizer gets no core of its own

    static char *arguments[] = {"bench", NULL};
    tecs_config config = {.game = game ? game : add_nothing, .window = {.width = WINDOW_SIDE, .height = WINDOW_SIDE}};
    if (!tecs_sdl_open(&native, &config, 1, arguments))
        exit(1);
    action_phase = tecs_register_phase(native.world, .name = "Action");
    tecs_add_system(native.world, .name = "action", .phase = action_phase, .run = run_action);
    tecs_add_plugin(native.world, config.game);
    tecs_startup(native.world);
    game_world_frame();
    return native.world;
}

void game_world_close(void)
{
    size_t errors = tecs_stats(native.world).errors;
    tecs_shutdown(native.world);
    if (tecs_sdl_close(&native) || errors) {
        fprintf(stderr, "the game's world reported %zu errors\n", errors);
        exit(1);
    }
}

void game_world_frame(void)
{
    tecs_update(native.world, tecs_sdl_begin_frame(&native));
    tecs_app_end_frame(native.app);
}

void game_world_run(tecs_plugin_fn *action)
{
    next_action = action;
    tecs_run_phase(native.world, action_phase, 0);
}
