// Ways over maps of every grid, held against a plain search that knows only where the cells lie.
#include "support/allocations.h"
#include "tiled/support.h"

#include <math.h>
#include <tecs/math.h>
#include <tecs/navigation.h>

enum {
    SIDE = 14,
    CELLS = SIDE * SIDE,
    GOAL = SIDE / 2 * SIDE + SIDE / 2,
    WALL = 1, // gids
    MUD = 2,
    ROAD = 3,
    GRASS = 4,
};

#define TILE(id, name, value) "<tile id='" #id "'>" PROPERTY(name, value) "</tile>"
#define TILES ATLAS_WITH(TILE(0, "collides", "true") TILE(1, "cost", "3") TILE(2, "cost", "0.5"))

static shown level;
static uint32_t seed;

static int below(int limit)
{
    seed = seed * 1664525 + 1013904223;
    return (int)(seed >> 16) % limit;
}

static void put(int x, int y, uint32_t gid)
{
    assert_true(tecs_tiled_set_tile(world, level.handle, 0, x, y, gid));
}

static void show_field(const char *grid, const char *more)
{
    char attributes[256], cells[CELLS * 2] = "4";
    for (size_t i = 1; i < CELLS; i++)
        memcpy(cells + 2 * i - 1, ",4", 3);
    snprintf(attributes, sizeof attributes, "%s width='%d' height='%d'", grid, SIDE, SIDE);
    renew_world();
    level = show_map(attributes, TILES LAYER("%s") "%s", cells, more);
    assert_true(tecs_navigation_install(world));
}

static tecs_point middle(int cell)
{
    return tecs_tiled_tile_center(level.map, cell % SIDE, cell / SIDE);
}

static double cost_of(int cell)
{
    return ((double[]){0, INFINITY, 3, 0.5, 1})[tecs_tiled_get_tile(level.map, 0, cell % SIDE, cell / SIDE)];
}

// Two cells share an edge if no other lies around the point halfway between their middles.
static bool share_edge(int a, int b)
{
    tecs_point halfway = {(middle(a).x + middle(b).x) / 2, (middle(a).y + middle(b).y) / 2};
    for (int i = 0; i < 8; i++) {
        tecs_tiled_cell cell =
            tecs_tiled_world_to_tile(level.map, halfway.x + cos(i * 0.8) / 2, halfway.y + sin(i * 0.8) / 2);
        if (cell.x < 0 || cell.x >= SIDE || (cell.y * SIDE + cell.x != a && cell.y * SIDE + cell.x != b))
            return false;
    }
    return a != b;
}

static void work_out_costs(double costs[CELLS])
{
    static double lengths[CELLS][CELLS];
    for (int a = 0; a < CELLS; a++)
        for (int b = 0; b < CELLS; b++)
            lengths[a][b] = abs(a - b) < 3 * SIDE && share_edge(a, b) ? 1 : INFINITY;
    for (int a = 0; a < CELLS && level.map->orientation != TECS_TILED_HEXAGONAL; a++)
        for (int b = 0; b < CELLS; b++) {
            int between = 0;
            for (int c = 0; a != b && abs(a - b) < 3 * SIDE && c < CELLS; c++)
                between += lengths[a][c] == 1 && lengths[c][b] == 1 && isfinite(cost_of(c));
            lengths[a][b] = between == 2 ? 1.4 : lengths[a][b];
        }
    for (int cell = 0; cell < CELLS; cell++)
        costs[cell] = cell == GOAL ? 0 : INFINITY;
    for (bool improved = true; improved;) {
        improved = false;
        for (int a = 0; a < CELLS; a++)
            for (int b = 0; b < CELLS; b++)
                if (isfinite(lengths[a][b]) && isfinite(cost_of(a)) &&
                    costs[b] + lengths[a][b] * cost_of(b) < costs[a] - 1e-9) {
                    costs[a] = costs[b] + lengths[a][b] * cost_of(b);
                    improved = true;
                }
    }
}

static void check_ways(void)
{
    double costs[CELLS];
    work_out_costs(costs);
    tecs_point to = middle(GOAL);
    for (int cell = 0; cell < CELLS; cell++) {
        tecs_point at = middle(cell);
        assert_int_equal(tecs_is_walkable(world, level.root, at.x + 1, at.y, NULL), !isinf(cost_of(cell)));
        if (isinf(cost_of(cell)))
            continue;
        tecs_flow flow;
        const tecs_route *route = tecs_find_path(world, level.root, at.x, at.y, to.x, to.y, NULL);
        assert_int_equal(route != NULL, !isinf(costs[cell]));
        assert_int_equal(tecs_flow_at(world, level.root, at.x, at.y, to.x, to.y, NULL, &flow), route != NULL);
        if (!route)
            continue;
        assert_float_equal(route->cost, costs[cell], 1e-3);
        assert_float_equal(flow.cost, costs[cell], 1e-3);
        for (const tecs_vec2 *next = route->points; next < route->points + route->count; next++) {
            for (int k = 0; k < 31; k++)
                assert_false(
                    tecs_overlaps(world, at.x + (next->x - at.x) * k / 31, at.y + (next->y - at.y) * k / 31, 0, 0));
            at = (tecs_point){next->x, next->y};
        }
        assert_true(at.x == to.x && at.y == to.y);
    }
}

#define STAGGERED(kind, axis, index)                                                             \
    "orientation='" kind "' tilewidth='16' tileheight='12' hexsidelength='6' staggeraxis='" axis \
    "' staggerindex='" index "'"
static const char *const grids[] = {GRID,
                                    "orientation='isometric' tilewidth='16' tileheight='8'",
                                    "orientation='oblique' tilewidth='8' tileheight='8' skewx='2'",
                                    STAGGERED("staggered", "y", "odd"),
                                    STAGGERED("staggered", "x", "even"),
                                    STAGGERED("hexagonal", "y", "even"),
                                    STAGGERED("hexagonal", "x", "odd")};

static void scatter(int count)
{
    for (int i = 0; i < count; i++) {
        int cell = below(CELLS);
        put(cell % SIDE, cell / SIDE, (uint32_t[]){WALL, WALL, MUD, ROAD, GRASS, GRASS}[below(6)]);
    }
    put(GOAL % SIDE, GOAL / SIDE, GRASS);
}

TEST(ways_are_the_cheapest_on_every_grid_and_follow_edits)
{
    for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
        show_field(grids[i], "");
        for (int round = 0; round < 3; round++) {
            scatter(((int[]){60, 20, 300})[round]); // the last are more edits than the map remembers
            check_ways();
        }
    }
}

// A hexagon that is not regular has its tips a little elsewhere than the lattice thinks.
static bool is_deep_in_wall(float x, float y)
{
    float depth = level.map->orientation == TECS_TILED_HEXAGONAL ? 1 : 0;
    return tecs_overlaps(world, x - depth, y, 0, 0) && tecs_overlaps(world, x + depth, y, 0, 0) &&
           tecs_overlaps(world, x, y - depth, 0, 0) && tecs_overlaps(world, x, y + depth, 0, 0);
}

TEST(agents_arrive_on_every_grid_without_entering_a_wall)
{
    for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
        show_field(grids[i], "");
        scatter(90);
        tecs_point to = middle(GOAL);
        tecs_entity agents[CELLS] = {0};
        for (int cell = 0; cell < CELLS; cell++)
            if (isfinite(cost_of(cell)))
                agents[cell] = tecs_spawn(world, TECS(Transform2D, .x = middle(cell).x + 1, .y = middle(cell).y),
                                          TECS(NavAgent2D, .goal = {to.x + 1, to.y}, .speed = 100));
        for (int step = 0; step < 400; step++) {
            tecs_run_phase(world, TECS_FIXED_UPDATE, 1 / 60.0);
            for (int cell = 0; cell < CELLS; cell++) {
                const Transform2D *at = tecs_get(world, agents[cell], Transform2D);
                if (at && is_deep_in_wall(at->x, at->y))
                    fail_msg("%s: an agent is in a wall at %g, %g", grids[i], at->x, at->y);
            }
        }
        for (int cell = 0; cell < CELLS; cell++) {
            const NavAgent2D *agent = tecs_get(world, agents[cell], NavAgent2D);
            bool has_way = tecs_find_path(world, level.root, middle(cell).x, middle(cell).y, to.x, to.y, NULL);
            assert_true(!agent || (agent->arrived == has_way && agent->lost != has_way));
        }
    }
}

static float cost_with(tecs_nav_options options)
{
    const tecs_route *route = tecs_find_path(world, level.root, 12, 12, 100, 12, &options);
    return route ? route->cost : -1;
}

static float cost_across(float size)
{
    return cost_with((tecs_nav_options){.size = size});
}

TEST(a_wide_walker_needs_a_wide_gap)
{
    show_field(GRID, "");
    for (int y = 0; y < SIDE; y++)
        put(6, y, y == 1 || y == 9 || y == 10 ? GRASS : WALL);
    assert_true(cost_across(8) == 11 && cost_across(16) > 18 && cost_across(17) == -1);
    put(6, 11, 0);
    assert_true(cost_across(24) > 18);
    save();
    put(6, 1, WALL);
    assert_true(cost_across(8) > 18);
    restore();
    assert_true(cost_across(8) == 11);
}

TEST(objects_properties_and_the_maps_place_count)
{
    show_field(GRID, "<objectgroup><object x='48' y='0' width='8' height='104'>" PROPERTY(
                         "collides", "true") "</object></objectgroup>");
    assert_true(tecs_is_walkable(world, level.root, 47, 4, NULL) && !tecs_is_walkable(world, level.root, 49, 99, NULL));
    assert_true(tecs_is_walkable(world, level.root, 57, 4, NULL) && cost_across(0) > 25);
    put(6, 13, MUD);
    float by_mud = cost_across(0);
    assert_float_equal(cost_with((tecs_nav_options){.cost = "swimming"}), by_mud - 2, 1e-3);
    assert_float_equal(cost_with((tecs_nav_options){.no_diagonals = true}), 11 + 2 * 12 + 2, 1e-3);

    tecs_set(world, level.root,
             TECS(Transform2D, .x = 1000, .rotation = (float)TECS_PI / 2, .scale_x = 2, .scale_y = 2));
    const tecs_route *route = tecs_find_path(world, level.root, 976, 24, 976, 200, NULL);
    assert_true(route && route->cost == by_mud);
}

static double crowd_after(int steps, float *closest)
{
    for (int i = 0; i < steps; i++)
        tecs_run_phase(world, TECS_FIXED_UPDATE, 1 / 60.0);
    double sum = 0;
    *closest = INFINITY;
    tecs_query *agents = tecs_query_create(world, .include = TECS_TYPES(NavAgent2D));
    tecs_each (rows, agents) {
        const Transform2D *at = tecs_column(rows, Transform2D);
        for (int i = 0; i < rows->count; i++) {
            assert_true(tecs_is_walkable(world, level.root, at[i].x, at[i].y, NULL));
            sum += hypotf(at[i].x - 100, at[i].y - 12) / rows->count;
            for (int k = 0; k < i; k++)
                *closest = fminf(*closest, hypotf(at[i].x - at[k].x, at[i].y - at[k].y));
        }
    }
    tecs_query_destroy(agents);
    return sum;
}

TEST(a_crowd_keeps_apart_and_goes_on_alike_after_a_restore)
{
    show_field(GRID, "");
    for (int y = 0; y < 11; y++)
        put(6, y, WALL);
    tecs_entity prey = tecs_spawn(world, TECS(Transform2D, .x = 100, .y = 12));
    assert_true(tecs_spawn_batch(world, 60, NULL, TECS(Transform2D, .x = 20, .y = 20),
                                 TECS(NavAgent2D, .target = prey, .spacing = 5)));
    float closest;
    crowd_after(100, &closest);
    save();
    double distance = crowd_after(500, &closest);
    if (!(closest > 2.5F && distance < 25))
        fail_msg("the closest are %g apart, and all are %g from the goal", closest, distance);
    renew_world();
    assert_true(tecs_navigation_install(world));
    restore();
    assert_true(crowd_after(500, &closest) == distance);
}

static void count_arrival(tecs_world *in, const void *event, void *count)
{
    (void)in, (void)event;
    ++*(int *)count;
}

TEST(an_agent_tells_of_its_arrival_and_of_what_stops_it)
{
    int arrivals = 0;
    assert_true(tecs_navigation_install(world));
    tecs_entity prey = tecs_spawn(world, TECS(Transform2D, .x = 100));
    tecs_entity agent = tecs_spawn(world, TECS(NavAgent2D, .target = prey, .speed = 30, .reach = 15), TECS(Paused));
    tecs_entity broken = tecs_spawn(world, TECS(NavAgent2D, .goal = {NAN, 0}));
    tecs_observe(world, agent, NavArrived, .call = count_arrival, .user = &arrivals);
    tecs_run_phase(world, TECS_FIXED_UPDATE, 1);
    expect_error("its goal is not a finite number");
    assert_true(tecs_get(world, agent, Transform2D)->x == 0 && tecs_get(world, broken, NavAgent2D)->lost);
    tecs_remove(world, agent, Paused);
    for (int i = 0; i < 6; i++)
        tecs_run_phase(world, TECS_FIXED_UPDATE, 1);
    assert_true(tecs_get(world, agent, Transform2D)->x == 90 && arrivals == 1);
    tecs_despawn(world, prey);
    tecs_run_phase(world, TECS_FIXED_UPDATE, 1);
    assert_true(tecs_get(world, agent, NavAgent2D)->lost);

    assert_null(tecs_find_path(world, agent, 0, 0, 1, 1, NULL));
    expect_error("shows no map");
    show_field(GRID, "");
    assert_true(cost_across(1000) < 0);
    expect_error("`size` is 1000");
    assert_null(tecs_find_path(world, level.root, 4, 4, 1e30F, -1e30F, NULL));
}

TEST(a_field_that_an_edit_has_outdated_gives_its_memory_to_the_next)
{
    show_field(GRID, "");
    size_t held = 0;
    for (int edit = 0; edit < 40; edit++) {
        tecs_flow flow;
        put(5, 5, edit % 2 ? WALL : GRASS);
        assert_true(tecs_flow_at(world, level.root, 12, 12, 100, 12, NULL, &flow));
        held = edit == 3 ? live_bytes() : held;
    }
    assert_in_range(live_bytes(), 0, held + 4096);
}

TEST(running_out_of_memory_leaves_no_wrong_way)
{
    bool failed = true;
    for (size_t n = 1; failed; n++) {
        show_field(GRID, "");
        fail_allocation(n);
        tecs_flow flow;
        bool found = cost_across(0) == 11 && tecs_flow_at(world, level.root, 12, 12, 100, 12, NULL, &flow);
        failed = stop_failing();
        if (!found)
            expect_error("out of memory");
        assert_true(cost_across(0) == 11 && tecs_flow_at(world, level.root, 12, 12, 100, 12, NULL, &flow) &&
                    flow.x == 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(ways_are_the_cheapest_on_every_grid_and_follow_edits),
        CASE(agents_arrive_on_every_grid_without_entering_a_wall),
        CASE(a_wide_walker_needs_a_wide_gap),
        CASE(objects_properties_and_the_maps_place_count),
        CASE(a_crowd_keeps_apart_and_goes_on_alike_after_a_restore),
        CASE(an_agent_tells_of_its_arrival_and_of_what_stops_it),
        CASE(a_field_that_an_edit_has_outdated_gives_its_memory_to_the_next),
        CASE(running_out_of_memory_leaves_no_wrong_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
