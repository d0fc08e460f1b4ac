// Children move with their parents: a sun, a planet and its moon.
#include <tecs/tecs.h>

static void turn(tecs_world *world, float dt)
{
    tecs_get_mut(world, tecs_by_key(world, "sun"), Transform2D)->rotation += dt;
    tecs_get_mut(world, tecs_by_key(world, "planet"), RelativeTransform)->rotation += 4 * dt;
}

static void game(tecs_world *world)
{
    tecs_entity sun = tecs_spawn(world, TECS(Key, .value = "sun"), TECS(Circle, .radius = 20), TECS(Tint, .b = 0));
    tecs_entity planet = tecs_spawn(world, TECS(Key, .value = "planet"), TECS(Circle, .radius = 7), TECS(Tint, .r = 0),
                                    TECS(ChildOf, .target = sun), TECS(RelativeTransform, .x = 60));
    tecs_spawn(world, TECS(Circle, .radius = 3), TECS(ChildOf, .target = planet), TECS(RelativeTransform, .x = 16));
    tecs_add_system(world, .phase = TECS_UPDATE, .run = turn);
}

TECS_MAIN(.game = game, .render.virtual_height = 180);
