// A light among pillars that cast shadows. Drag it with the mouse.
#include <tecs/tecs.h>

#include <math.h>

static void drag(tecs_world *world, float dt)
{
    (void)dt;
    if (tecs_mouse_down(world, 1)) {
        tecs_vec2 mouse = tecs_to_world(world, tecs_mouse_x(world), tecs_mouse_y(world));
        tecs_set(world, tecs_by_key(world, "lamp"), TECS(Transform2D, .x = mouse.x, .y = mouse.y));
    }
}

static void game(tecs_world *world)
{
    tecs_spawn(world, TECS(Rectangle, .width = 400, .height = 180));
    for (int i = 0; i < 7; i++)
        tecs_spawn(world, TECS(Transform2D, .x = 50 * tecs_cos(i * 0.9F), .y = 50 * tecs_sin(i * 0.9F), .z = 1),
                   TECS(Circle, .radius = 7), TECS(Tint, .r = 0.4F), TECS(Occluder2D));
    tecs_spawn(world, TECS(Key, .value = "lamp"), TECS(PointLight2D, .radius = 200, .height = 40, .b = 0.5F));
    tecs_add_system(world, .phase = TECS_UPDATE, .run = drag);
}

TECS_MAIN(.game = game, .render = {.virtual_height = 180, .ambient_light = {.r = 0.01F, .g = 0.01F, .b = 0.03F}});
