// Calls `trouble` from deep in a query loop, and prints how it is doing after each run of its plugin.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <tecs/tecs.h>

static int plugs, reported;
static int reports;

static int trouble(volatile int zero)
{
    return zero; // the line to break
}

static void work(tecs_rows *rows)
{
    if (reported < plugs)
        printf("report %d: %d entities\n", ++reports + trouble(0), rows->count);
    reported = plugs;
}

static void start(tecs_world *world, float dt)
{
    (void)dt;
    tecs_spawn(world, TECS(Rectangle, .width = 2000, .height = 2000), TECS(Tint, .r = 0, .b = 0));
}

static void game(tecs_world *world)
{
    plugs++;
    tecs_add_system(world, .phase = TECS_STARTUP, .run = start);
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = work, .include = TECS_TYPES(Rectangle));
}

TECS_MAIN(.game = game, .window = {.title = "Faults", .width = 400, .height = 400});
