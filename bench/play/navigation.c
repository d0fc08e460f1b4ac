// play.path and play.flow on a square map of which a quarter is walls, beside libtcod; and play.swarm, a whole frame of
// agents that chase over it. Neither side cuts corners, and a diagonal step costs 1.4.
#include "base/hash.h"
#include "contest/contest.h"
#include "contest/game_world.h"

#include <libtcod/path.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TILE = 16,
    SWARM_SIDE = 256,
    LARGEST_SIDE = 1024,
};

static bool walls[LARGEST_SIDE][LARGEST_SIDE];
static int side, round_number[2];

// Two corners are kept open, for the start and the goals.
static void scatter_walls(int new_side)
{
    side = new_side;
    round_number[0] = round_number[1] = 0;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            walls[y][x] = tecs_hash_word(tecs_hash_word((uint64_t)y << 16 | x)) % 4 == 0;
    for (int i = 0; i < 16; i++)
        for (int k = 0; k < 16; k++)
            walls[i][k] = walls[side - 1 - i][side - 1 - k] = false;
}

// Another in each round, and more than the engine keeps fields for.
static tecs_tiled_cell next_goal(int *round)
{
    ++*round;
    return (tecs_tiled_cell){side - 1 - *round % 16, side - 1 - *round / 16 % 16};
}

// ---- Tecs ----

static tecs_entity map, prey;

static float middle(int cell)
{
    return (cell + 0.5F) * TILE;
}

IN_SYSTEM(spawn_map)
{
    FILE *file = fopen(WORK_FOLDER "/maze.tmx", "w");
    if (!file)
        exit(1);
    fprintf(file,
            "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' tileheight='16'>"
            "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='" TILES "'/></tileset>"
            "<layer><properties><property name='collides' value='true'/></properties><data encoding='csv'>",
            side, side);
    for (int i = 0; i < side * side; i++)
        fprintf(file, i ? ",%d" : "%d", walls[i / side][i % side]);
    fputs("</data></layer></map>", file);
    fclose(file);
    map = tecs_tiled_spawn(world, tecs_tiled_load(world, WORK_FOLDER "/maze.tmx"), NULL);
}

static void set_up_map(void)
{
    scatter_walls((int)bench_size);
    spawn_map();
}

IN_SYSTEM(find_path)
{
    tecs_tiled_cell goal = next_goal(&round_number[0]);
    const tecs_route *route = tecs_find_path(world, map, middle(0), middle(0), middle(goal.x), middle(goal.y), NULL);
    bench_tally = route ? round(route->cost * 5.0) : NAN;
}

// No cell is farther than the opposite corner, but for a few dead ends.
IN_SYSTEM(spread_flow)
{
    tecs_tiled_cell goal = next_goal(&round_number[0]);
    tecs_flow flow;
    bool flows = tecs_flow_at(world, map, middle(0), middle(0), middle(goal.x), middle(goal.y), NULL, &flow);
    bench_tally = flows ? round(flow.cost * 5.0) : NAN;
}

IN_SYSTEM(spawn_swarm)
{
    prey = tecs_spawn(world, TECS(Transform2D, .x = middle(side - 8), .y = middle(side - 8)));
    for (uint64_t i = 0, count = 0; count < bench_size; i++) {
        int x = (int)(tecs_hash_word(2 * i + 1) % side), y = (int)(tecs_hash_word(2 * i + 2) % side);
        count += !walls[y][x] &&
                 tecs_spawn(world, TECS(Transform2D, .x = middle(x), .y = middle(y)), TECS(Circle, .radius = 3),
                            TECS(NavAgent2D, .target = prey, .speed = 200, .spacing = 6));
    }
}

static void set_up_swarm(void)
{
    scatter_walls(SWARM_SIDE);
    spawn_map();
    spawn_swarm();
    for (int i = 0; i < 300; i++) // until they throng
        game_world_frame();
}

// The prey is in another cell in each frame, so each has a new flow field.
IN_SYSTEM(move_prey)
{
    tecs_tiled_cell goal = next_goal(&round_number[0]);
    tecs_set(world, prey, TECS(Transform2D, .x = middle(goal.x), .y = middle(goal.y)));
}

static void open_world(void)
{
    game_world_open(NULL);
}

// ---- libtcod ----

static TCOD_path_t path;
static TCOD_dijkstra_t field;

static float step_cost(int x, int y, int to_x, int to_y, void *user)
{
    (void)user;
    return !(walls[to_y][to_x] || walls[y][to_x] || walls[to_y][x]);
}

static void set_up_tcod(void)
{
    scatter_walls((int)bench_size);
    path = TCOD_path_new_using_function(side, side, step_cost, NULL, 1.4F);
    field = TCOD_dijkstra_new_using_function(side, side, step_cost, NULL, 1.4F);
}

static void close_tcod(void)
{
    if (path) {
        TCOD_path_delete(path);
        TCOD_dijkstra_delete(field);
    }
    path = NULL;
}

static void find_path_in_tcod(void)
{
    tecs_tiled_cell goal = next_goal(&round_number[1]);
    bench_tally = TCOD_path_compute(path, 0, 0, goal.x, goal.y) ? 0 : NAN;
    for (int x = 0, y = 0, to_x, to_y; TCOD_path_walk(path, &to_x, &to_y, false); x = to_x, y = to_y)
        bench_tally += x != to_x && y != to_y ? 7 : 5;
}

static void spread_flow_in_tcod(void)
{
    tecs_tiled_cell goal = next_goal(&round_number[1]);
    TCOD_dijkstra_compute(field, goal.x, goal.y);
    bench_tally = round(TCOD_dijkstra_get_distance(field, 0, 0) * 5.0);
}

static void nothing(void)
{
}

static double no_digest(void)
{
    return 0;
}

int main(int argc, char **argv)
{
    static const bench_case cases[] = {{"path", .scales = {{"256", 256, 100}, {"1024", 1024, 10}}},
                                       {"flow", .scales = {{"256", 256, 100}, {"1024", 1024, 10}}},
                                       {"swarm", .scales = {{"10k", 10000, 100}}},
                                       {0}};
    static const bench_work ours[] = {{"path", set_up_map, .first = find_path},
                                      {"flow", set_up_map, .first = spread_flow},
                                      {"swarm", set_up_swarm, move_prey, .first = game_world_frame},
                                      {0}};
    static const bench_work theirs[] = {
        {"path", set_up_tcod, .first = find_path_in_tcod}, {"flow", set_up_tcod, .first = spread_flow_in_tcod}, {0}};
    static const bench_side tecs = {"tecs", open_world, game_world_close, no_digest, ours};
    static const bench_side tcod = {"tcod", nothing, close_tcod, no_digest, theirs};
    return bench_main(&(bench_group){"play", cases, {&tecs, &tcod}}, argc, argv);
}
