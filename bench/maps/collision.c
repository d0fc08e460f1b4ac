// Questions about a cave, at random places. Its outlines have been merged, unless the case is about that.
#include "bench.h"

#include <math.h>
#include <stdlib.h>
#include <tecs/collision.h>
#include <tecs/ecs.h>
#include <tecs/overlap.h>

enum {
    SIDE = 300, // cells
    QUESTIONS = 20000,
    EDITS = 500,
    STEPS = 20,
};

static tecs_map map;

static tecs_world *open_solid_map(void)
{
    tecs_world *world = open_world();
    map = tecs_tiled_load(world, "map");
    require(map.id && tecs_tiled_spawn(world, map, &(tecs_tiled_options){.collision = true}));
    return world;
}

static tecs_world *open_cave(void)
{
    write_cave(SIDE);
    tecs_world *world = open_solid_map();
    require(tecs_collision_outlines(world, NULL));
    return world;
}

static float anywhere(void)
{
    return (float)random_below(SIDE * TILE * 8) / 8;
}

// `ask` is called `count` times a round, and must sometimes say yes.
static void time_each(const bench_case *c, tecs_world *world, int count, bool (*ask)(tecs_world *, int size, int nth))
{
    stopwatch watch = {0};
    int yes = 0;
    for (int round = 0; round < ROUNDS; round++) {
        start(&watch);
        for (int i = 0; i < count; i++)
            yes += ask(world, c->size, i);
        stop(&watch);
    }
    require((yes && !tecs_stats(world).errors) || tecs_fail("%s: nothing was met", c->name));
    print_row(c, watch.best * 1e6 / count, 0, NULL);
    tecs_world_destroy(world);
}

static bool cast_ray(tecs_world *world, int length, int nth)
{
    float x = anywhere(), y = anywhere();
    return tecs_raycast(world, x, y, x + (float)length * cosf((float)nth), y + (float)length * sinf((float)nth), NULL);
}

void cast_rays(const bench_case *c)
{
    time_each(c, open_cave(), QUESTIONS, cast_ray);
}

static bool test_box(tecs_world *world, int side, int nth)
{
    (void)nth;
    float x = anywhere();
    return tecs_overlaps(world, x, anywhere(), (float)side, (float)side);
}

void test_boxes(const bench_case *c)
{
    time_each(c, open_cave(), QUESTIONS, test_box);
}

static Transform2D *places;

static bool walk(tecs_world *world, int bodies, int nth)
{
    Body2D body = {.width = 10, .height = 14, .platformer = true};
    return tecs_move_and_slide(world, &places[nth % bodies], &body, nth % 2 ? 2 : -2, 4);
}

void slide_bodies(const bench_case *c)
{
    tecs_world *world = open_cave();
    require((places = calloc((size_t)c->size, sizeof *places)));
    for (int i = 0; i < c->size; i += !tecs_overlaps(world, places[i].x, places[i].y, 10, 14)) {
        places[i].x = anywhere();
        places[i].y = anywhere();
    }
    time_each(c, world, QUESTIONS, walk);
    free(places);
}

// Digs or fills a cell, and moves a body there.
static bool edit(tecs_world *world, int side, int nth)
{
    (void)nth;
    int x = (int)random_below((uint32_t)side), y = (int)random_below((uint32_t)side);
    Transform2D at = {.x = (float)x * TILE, .y = (float)y * TILE};
    return tecs_tiled_set_tile(world, map, 0, x, y, !tecs_tiled_get_tile(tecs_tiled_data(world, map), 0, x, y)) &&
           tecs_move_and_slide(world, &at, &(Body2D){.width = 10, .height = 14}, 2, 4);
}

void edit_cave(const bench_case *c)
{
    time_each(c, open_cave(), EDITS, edit);
}

static void time_outlines(const bench_case *c)
{
    stopwatch watch = {0};
    for (int round = 0; round < ROUNDS; round++) {
        tecs_world *world = open_solid_map();
        start(&watch);
        const tecs_outlines *outlines = tecs_collision_outlines(world, NULL);
        stop(&watch);
        require(outlines && outlines->count);
        tecs_world_destroy(world);
    }
    print_row(c, watch.best * 1e6, 0, NULL);
}

void outline_cave(const bench_case *c)
{
    write_cave(c->size);
    time_outlines(c);
}

void outline_polygon(const bench_case *c)
{
    write_polygon(c->size);
    time_outlines(c);
}

static tecs_query *movers;

static bool step(tecs_world *world, int count, int nth)
{
    (void)count, (void)nth;
    bool sensed = false;
    tecs_each (rows, movers) {
        Transform2D *at = tecs_column_mut(rows, Transform2D);
        for (int i = 0; i < rows->count; i++) {
            at[i].x += (float)(i % 5 - 2);
            at[i].y += (float)(i % 7 - 3) / 2;
            sensed = sensed || tecs_sensed(world, rows->entities[i], NULL, 0);
        }
    }
    return tecs_run_system(world, "overlap", 1 / 60.0F) && sensed;
}

// Each senses all the others, and touches about one.
void move_triggers(const bench_case *c)
{
    tecs_world *world = open_world();
    require(tecs_overlap_install(world) &&
            (movers = tecs_query_create(world, .include = TECS_TYPES(Transform2D, Hitbox2D))));
    uint32_t side = (uint32_t)(32 * sqrt(c->size));
    for (int i = 0; i < c->size; i++) {
        float x = (float)random_below(side);
        require(tecs_spawn(world, TECS(Transform2D, .x = x, .y = (float)random_below(side)),
                           TECS(Hitbox2D, .width = 16, .height = 16, .senses = 1)));
    }
    time_each(c, world, STEPS, step);
}
