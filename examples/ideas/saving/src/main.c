// A snapshot as a saved game. Click to add dots; they are still there when you next start.
#include <tecs/tecs.h>

#include <unistd.h>

static void add_dot(tecs_world *world, const void *event, void *user)
{
    (void)user;
    const MousePressed *click = event;
    tecs_vec2 at = tecs_to_world(world, click->x, click->y);
    tecs_spawn(world, TECS(Transform2D, .x = at.x, .y = at.y), TECS(Circle, .radius = 4));
}

static void load(tecs_world *world, float dt)
{
    (void)dt;
    const char *path = tecs_save_path(world, "dots");
    if (path && access(path, F_OK) == 0)
        tecs_restore_file(world, path);
    else
        tecs_spawn(world, TECS(Text, .text = "Click, quit, and come back"), TECS(Pivot));
}

static void save(tecs_world *world, float dt)
{
    (void)dt;
    tecs_save_file(world, tecs_save_path(world, "dots"), NULL);
}

static void game(tecs_world *world)
{
    tecs_observe(world, 0, MousePressed, .call = add_dot);
    tecs_add_system(world, .phase = TECS_STARTUP, .run = load);
    tecs_add_system(world, .phase = TECS_SHUTDOWN, .run = save);
}

TECS_MAIN(.game = game, .identity = "tecs-saving", .render.virtual_height = 180);
