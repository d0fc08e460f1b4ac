// Counts frames in an entity. Given an argument, it quits with that code in its first frame.
#include <stdio.h>
#include <stdlib.h>
#include <tecs/tecs.h>

TECS_COMPONENT(Counter, (int, frames));

static Counter *counter(tecs_world *world)
{
    return tecs_get_mut(world, tecs_by_key(world, "counter"), Counter);
}

static void start(tecs_world *world, float dt)
{
    (void)dt;
    setvbuf(stdout, NULL, _IOLBF, 0);
    tecs_spawn(world, TECS(Key, .value = "counter"), TECS(Counter));
}

static void greet(tecs_world *world, float dt)
{
    (void)dt;
    printf("first build starts at %d\n", counter(world)->frames);
}

static void count(tecs_world *world, float dt)
{
    (void)dt;
    static int own_frames;
    if (tecs_argument(world, 1))
        tecs_quit(world, (int)strtol(tecs_argument(world, 1), NULL, 10));
    counter(world)->frames++;
    if (++own_frames == 5)
        puts("passed 5");
}

static void stop(tecs_world *world, float dt)
{
    (void)dt;
    printf("shut down at %d\n", counter(world)->frames);
}

static void game(tecs_world *world)
{
    tecs_add_system(world, .phase = TECS_STARTUP, .run = start);
    tecs_add_system(world, .phase = TECS_POST_STARTUP, .run = greet);
    tecs_add_system(world, .phase = TECS_UPDATE, .run = count);
    tecs_add_system(world, .phase = TECS_SHUTDOWN, .run = stop);
}

TECS_MAIN(.game = game, .window = {.width = 64, .height = 64}, .hot_reload.enabled = true);
