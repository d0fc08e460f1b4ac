// The cases without a peer: scenes that each load one part of the renderer. A row gives the mean frame, since some of
// the work comes in bursts.
#include "bench.h"
#include "os/os.h"

#include <math.h>
#include <stdio.h>

enum {
    WARM_UP_FRAMES = 3,
    MAP_SIDE = 128,
};

// The camera goes right by `speed` in each frame. Gives the mean seconds, and closes the world.
static double pan(const bench_case *c, tecs_world *world, float speed)
{
    double total = 0;
    for (int frame = -WARM_UP_FRAMES; frame < c->frames; frame++) {
        tecs_camera(world)->x += speed;
        double seconds = finish_frame(world, tecs_os_seconds());
        total += frame < 0 ? 0 : seconds;
    }
    require(tecs_gfx_stats(world).quads_drawn || tecs_fail("%s: nothing was drawn", c->name));
    close_world(world);
    return total / c->frames;
}

// Of `count` sprites over the world, those within `reach` of its middle.
static tecs_world *still_sprites(int count, tecs_vec2 reach)
{
    tecs_world *world = open_world(NULL);
    tecs_image image = tecs_image_load(world, write_sprite(0).text);
    uint32_t seed = 1;
    for (int i = 0; i < count; i++) {
        float x = random_below(&seed, WIDTH * WORLD_SCREENS) - WIDTH * WORLD_SCREENS / 2.0F;
        float y = random_below(&seed, HEIGHT * WORLD_SCREENS) - HEIGHT * WORLD_SCREENS / 2.0F;
        if (fabsf(x) < reach.x && fabsf(y) < reach.y)
            tecs_spawn(world, TECS(Transform2D, .x = x, .y = y), TECS(Sprite, .image = image));
    }
    return world;
}

// The limit is a world of only the sprites that come into view.
static void pan_over_sprites(const bench_case *c, float speed)
{
    tecs_vec2 seen = {WIDTH / 2.0F + SPRITE + speed * (WARM_UP_FRAMES + c->frames), HEIGHT / 2.0F + SPRITE};
    double ours = pan(c, still_sprites(c->size, (tecs_vec2){INFINITY, INFINITY}), speed);
    print_row(c, ours, pan(c, still_sprites(c->size, seen), speed), "in_view");
}

void sprites_idle(const bench_case *c)
{
    pan_over_sprites(c, 0);
}

void sprites_panning(const bench_case *c)
{
    pan_over_sprites(c, 20);
}

static void walk(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    for (int i = 0; i < rows->count; i++)
        at[i].y += 1;
}

TECS_TAG(Walker);

// One sprite walks over the map, as in any game, so the order changes in each frame.
static void pan_over_map(const bench_case *c, map_recipe recipe)
{
    tecs_world *world = open_world(NULL);
    recipe.side = MAP_SIDE;
    require(tecs_tiled_spawn(world, tecs_tiled_load(world, write_tmx(c->name, &recipe).text), NULL));
    float x = MAP_SIDE * TILE / 2.0F, y = recipe.orientation ? x / 2 : x;
    look_at(world, x, y);
    tecs_spawn(world, TECS(Transform2D, .x = x, .y = y, .z = 1), TECS(Walker),
               TECS(Sprite, .image = tecs_image_load(world, write_sprite(0).text)));
    tecs_add_system(world, .phase = TECS_UPDATE, .each = walk, .include = TECS_TYPES(Transform2D, Walker));
    print_row(c, pan(c, world, 3), 0, NULL);
}

void tiles_isometric(const bench_case *c)
{
    pan_over_map(c, (map_recipe){.layers = c->size, .orientation = "orientation=\"isometric\" tileheight=\"8\""});
}

void tiles_hexagonal(const bench_case *c)
{
    pan_over_map(c, (map_recipe){.layers = c->size,
                                 .orientation = "orientation=\"hexagonal\" tileheight=\"16\" hexsidelength=\"8\" "
                                                "staggeraxis=\"y\" staggerindex=\"odd\""});
}

void tiles_animated(const bench_case *c)
{
    pan_over_map(c, (map_recipe){.layers = 1, .animated = true});
}

void tiles_tilesets(const bench_case *c)
{
    pan_over_map(c, (map_recipe){.layers = 3, .more_tilesets = c->size - 1});
}

void tiles_layers(const bench_case *c)
{
    pan_over_map(c, (map_recipe){.layers = c->size, .rarity = c->size});
}

static void rewrite(tecs_rows *rows)
{
    for (int i = 0; i < rows->count; i++) {
        char text[32];
        snprintf(text, sizeof text, "Score %d", (int)tecs_time(rows->world)->frames + i);
        tecs_set(rows->world, rows->entities[i], TECS(Text, .text = text, .size = 12));
    }
}

void labels(const bench_case *c)
{
    tecs_world *world = open_world(NULL);
    look_at(world, WIDTH / 2.0F, HEIGHT / 2.0F);
    uint32_t seed = 1;
    for (int i = 0; i < c->size; i++) {
        float x = random_below(&seed, WIDTH), y = random_below(&seed, HEIGHT);
        tecs_spawn(world, TECS(Transform2D, .x = x, .y = y), TECS(Text));
    }
    tecs_add_system(world, .phase = TECS_UPDATE, .each = rewrite, .include = TECS_TYPES(Text));
    print_row(c, pan(c, world, 0), 0, NULL);
}

static void pan_over_lights(const bench_case *c, float radius, int occluders)
{
    tecs_world *world = lit_map(c->size, radius);
    tecs_image image = tecs_image_load(world, write_sprite(0).text);
    look_at(world, WIDTH / 2.0F, HEIGHT / 2.0F);
    uint32_t seed = 2;
    for (int i = 0; i < occluders; i++) {
        float x = random_below(&seed, WIDTH), y = random_below(&seed, HEIGHT);
        tecs_spawn(world, TECS(Transform2D, .x = x, .y = y, .z = 1, .scale_x = 2, .scale_y = 2),
                   TECS(Sprite, .image = image), TECS(Occluder2D));
    }
    print_row(c, pan(c, world, 1), 0, NULL);
}

void shadows(const bench_case *c)
{
    pan_over_lights(c, c->size > 100 ? 96 : 192, 200);
}

void lights_crowded(const bench_case *c)
{
    pan_over_lights(c, 48, 0);
}
