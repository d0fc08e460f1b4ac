// A program that uses the ECS alone, and is linked against libc alone.
#include <tecs/ecs.h>

int main(void)
{
    tecs_world *world = tecs_world_create();
    tecs_entity parent = tecs_spawn(world, TECS(Transform2D, .x = 3));
    tecs_entity child = tecs_spawn(world, TECS(RelativeTransform, .x = 4), TECS(ChildOf, .target = parent));
    tecs_update(world, 1.0 / 60);
    bool right = tecs_get(world, child, Transform2D)->x == 7;
    tecs_world_destroy(world);
    return !right;
}
