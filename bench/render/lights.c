// The draw.lights case. Its twin is in love/lights.lua.
#include "bench.h"
#include "os/os.h"

#include <math.h>

enum {
    MAP_SIDE = 128
};

static void drift(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    for (int i = 0; i < rows->count; i++)
        at[i].x = fmodf(at[i].x + 1, WIDTH);
}

static double scroll(tecs_world *world, int frame, void *user)
{
    (void)user;
    double started = tecs_os_seconds();
    look_at(world, WIDTH / 2.0 + frame, HEIGHT / 2.0);
    return finish_frame(world, started);
}

tecs_world *lit_map(int lights, float radius)
{
    tecs_world *world = open_world(&(tecs_render_config){.ambient_light = {0.2F, 0.2F, 0.2F, 1}});
    require(tecs_tiled_spawn(world, tecs_tiled_load(world, write_map(MAP_BUMPY, MAP_SIDE).text), NULL));
    uint32_t seed = 1;
    for (int i = 0; i < lights; i++) {
        float x = random_below(&seed, WIDTH), y = random_below(&seed, HEIGHT);
        float r = random_below(&seed, 256) / 255.0F, g = random_below(&seed, 256) / 255.0F;
        float b = random_below(&seed, 256) / 255.0F;
        tecs_spawn(world, TECS(Transform2D, .x = x, .y = y),
                   TECS(PointLight2D, .radius = radius, .height = radius / 4, .r = r, .g = g, .b = b));
    }
    tecs_add_system(world, .phase = TECS_UPDATE, .each = drift, .include = TECS_TYPES(Transform2D, PointLight2D));
    return world;
}

void lights(const bench_case *c)
{
    tecs_world *world = lit_map(c->size, c->size > 100 ? 48 : 192);
    duel(c, world, scroll, NULL, (likeness){1, 6});
    close_world(world);
}
