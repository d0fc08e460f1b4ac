// The template's garden from its top left, with a shaded square over it.
#include <tecs/tecs.h>

static void start(tecs_world *world, float dt)
{
    (void)dt;
    tecs_tiled_spawn(world, tecs_tiled_load(world, "assets/garden.tmx"), NULL);
    tecs_spawn(world, TECS(Transform2D, .x = 100, .y = 100, .layer = 2), TECS(Rectangle, .width = 20, .height = 20),
               TECS(Material, .id = tecs_material_load(world, "assets/paint.glsl")));
    tecs_camera(world)->x = tecs_camera(world)->y = 64;
}

static void game(tecs_world *world)
{
    tecs_add_system(world, .phase = TECS_STARTUP, .run = start);
}

TECS_MAIN(.game = game, .window = {.title = "Picture", .width = 512, .height = 384}, .render.virtual_height = 128);
