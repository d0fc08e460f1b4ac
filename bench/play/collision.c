// play.query and play.slide, on Tecs and on what each is compared with.
#include "contest/contest.h"
#include "contest/game_world.h"
#include "play/hitboxes.h"

#include <stdlib.h>

enum {
    MOVES = 4096, // in a step
};

extern const bench_side with_box2d __attribute__((weak));

static void open_world(void)
{
    game_world_open(NULL);
}

static double no_digest(void)
{
    return 0;
}

// ---- play.query ----

static tecs_entity first_hitbox;

IN_SYSTEM(spawn_hitboxes)
{
    for (size_t i = 0; i < bench_size; i++) {
        tecs_entity one = tecs_spawn(world, TECS(Transform2D, .x = scattered(i, 0), .y = scattered(i, 1)),
                                     TECS(Hitbox2D, .width = HITBOX_SIDE, .height = HITBOX_SIDE));
        first_hitbox = i ? first_hitbox : one;
    }
}

IN_SYSTEM(query)
{
    const Hitbox2D box = {.width = QUERY_SIDE, .height = QUERY_SIDE, .senses = 1};
    uint64_t tally = 0;
    for (size_t i = 0; i < bench_size; i++) {
        tecs_entity found[MOST_FOUND];
        size_t count = tecs_sense(world, query_at(i, 0), query_at(i, 1), &box, found, MOST_FOUND);
        for (size_t k = 0; k < count; k++)
            tally += found[k] - first_hitbox;
    }
    bench_tally = (double)tally;
}

// ---- play.slide ----
//
// Bodies walk about on one floor, while distant lifts move in each step. Every other lift is a map. The two sides share
// the world, and disable the lifts that they do not want.

static tecs_entity *lifts;
static tecs_boundaries *slab;
static size_t lift_count;
static tecs_query *walkers;

static bool supply_slab(tecs_boundaries *boundaries, uint64_t region, void *user)
{
    (void)region, (void)user;
    return tecs_boundaries_add(boundaries, (tecs_point[]){{0, 0}, {48, 0}, {48, 8}, {0, 8}}, 4, true, false);
}

IN_SYSTEM(spawn_lifts)
{
    slab = tecs_boundaries_create(supply_slab, NULL);
    lifts = calloc(bench_size, sizeof *lifts);
    if (!slab || !lifts || !tecs_boundaries_declare(slab, 0, (tecs_extent){0, 0, 48, 8}))
        exit(1);
    for (size_t i = 0; i < bench_size; i++)
        lifts[i] = tecs_spawn(world, TECS(Transform2D, .x = 5000 + scattered(i, 0), .y = scattered(i, 1)),
                              i % 2 ? TECS(Boundaries2D, .boundaries = slab) : TECS(Solid2D, .width = 48, .height = 8));
    tecs_spawn(world, TECS(Transform2D, .scale_x = 100), TECS(Boundaries2D, .boundaries = slab));
    for (int i = 0; i < MOVES; i++)
        tecs_spawn(world, TECS(Transform2D, .x = 100 + i, .y = -7),
                   TECS(Body2D, .width = 10, .height = 14, .platformer = true));
    walkers = tecs_query_create(world, .include = TECS_TYPES(Transform2D, Body2D));
}

IN_SYSTEM(enable_lifts)
{
    for (size_t i = 0; i < bench_size; i++) {
        if (i < lift_count)
            tecs_remove(world, lifts[i], Disabled);
        else
            tecs_set(world, lifts[i], TECS(Disabled));
    }
}

IN_SYSTEM(move_lifts)
{
    for (size_t i = 0; i < lift_count; i++)
        tecs_get_mut(world, lifts[i], Transform2D)->y += 1;
}

IN_SYSTEM(walk)
{
    static float pace = 1;
    pace = -pace;
    tecs_each (rows, walkers) {
        Transform2D *at = tecs_column_mut(rows, Transform2D);
        Body2D *body = tecs_column_mut(rows, Body2D);
        for (int i = 0; i < rows->count; i++)
            bench_tally += tecs_move_and_slide(world, &at[i], &body[i], pace, 0.2F);
    }
}

static void step(void)
{
    move_lifts();
    walk();
}

static void with_lifts(size_t count)
{
    lift_count = count;
    enable_lifts();
    step();
}

static void with_all_lifts(void)
{
    with_lifts(bench_size);
}

static void with_one_lift(void)
{
    with_lifts(1);
}

static void nothing(void)
{
}

static void close_world(void)
{
    game_world_close();
    tecs_boundaries_destroy(slab);
    free(lifts);
    slab = NULL;
    lifts = NULL;
}

int main(int argc, char **argv)
{
    static const bench_work ours[] = {{"query", .setup = spawn_hitboxes, .first = query},
                                      {"slide", .setup = spawn_lifts, .before = with_all_lifts, .first = step},
                                      {0}};
    static const bench_work one_lift[] = {{"slide", .before = with_one_lift, .first = step}, {0}};
    static const bench_side with_tecs = {"tecs", open_world, close_world, no_digest, ours};
    static const bench_side alone = {"alone", nothing, nothing, no_digest, one_lift};
    static const bench_case cases[] = {
        {"query", .scales = {{"10k", 10000, 60}}}, {"slide", .scales = {{"256", 256, 60}}, .items = MOVES}, {0}};
    return bench_main(&(bench_group){"play", cases, {&with_tecs, &with_box2d, &alone}}, argc, argv);
}
