// Wanders by chance, by the clock and by the keys, and says where it ended. It keeps that in its save folder too.
#include <stdio.h>
#include <stdlib.h>
#include <tecs/tecs.h>

static double place;
static int presses;

static void wander(tecs_world *world, float dt)
{
    place = place * 0.99 + tecs_random(world) * dt + rand() % 3;
    place += tecs_to_world(world, tecs_mouse_x(world), 0).x + *tecs_text_input(world);
    if (tecs_key_pressed(world, "escape"))
        tecs_quit(world, presses);
}

static void count_presses(tecs_world *world, float dt)
{
    (void)dt;
    if (tecs_key_pressed(world, "w"))
        printf("press %d, %d wide\n", ++presses, tecs_window(world).width);
}

static void stop(tecs_world *world, float dt)
{
    (void)dt;
    printf("ended at %a after %d steps\n", place, (int)tecs_time(world)->fixed_steps);
    tecs_save_file(world, tecs_save_path(world, "slot"), NULL);
}

static void game(tecs_world *world)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    tecs_add_system(world, .phase = TECS_UPDATE, .run = wander);
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .run = count_presses);
    tecs_add_system(world, .phase = TECS_SHUTDOWN, .run = stop);
}

TECS_MAIN(.game = game, .fps = 47, .window = {.title = "Wander", .width = 200, .height = 100});
