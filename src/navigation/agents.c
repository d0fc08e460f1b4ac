// Moves the entities that have a NavAgent2D, and is navigation's part of the engine.
#include "base/geometry.h"
#include "ecs/part.h"
#include "navigation/navigator.h"

#include <tecs/collision.h>
#include <tecs/ecs/order.h>

// What neighbouring agents mostly share, so that it is looked up once for a run of them.
typedef struct errand {
    NavAgent2D like;
    bool is_known, has_goal;
    tecs_vec2 goal;
    tecs_placed_graph placed; // without a graph if there is no map
    tecs_nav_search *field;   // NULL if the goal is off the map
} errand;

typedef struct step {
    tecs_navigator *navigator;
    tecs_world *world;
    float dt;
    tecs_entity default_map;
    errand errand;
} step;

static bool is_same_errand(const NavAgent2D *a, const NavAgent2D *b)
{
    return a->target == b->target && (a->target || (a->goal.x == b->goal.x && a->goal.y == b->goal.y)) &&
           a->map == b->map && a->size == b->size && a->cost == b->cost && a->no_diagonals == b->no_diagonals;
}

static bool look_up_errand(step *s, const NavAgent2D *agent)
{
    errand *e = &s->errand;
    if (e->is_known && is_same_errand(&e->like, agent))
        return true;
    const Transform2D *target = tecs_get(s->world, agent->target, Transform2D);
    *e = (errand){*agent, .has_goal = target || !agent->target,
                  .goal = target ? (tecs_vec2){target->x, target->y} : agent->goal};
    tecs_entity map = agent->map ? agent->map : s->default_map;
    tecs_nav_options options = {agent->size, agent->cost, agent->no_diagonals};
    if (!isfinite(e->goal.x + e->goal.y))
        return tecs_fail("its goal is not a finite number");
    if (map && !tecs_navigator_place(s->navigator, s->world, map, &options, &e->placed))
        return false;
    uint32_t node = map && e->has_goal ? tecs_placed_nearest(&e->placed, e->goal) : 0;
    return e->is_known = !node || (e->field = tecs_navigator_field(s->navigator, e->placed.graph, node));
}

static float length_of(tecs_vec2 v)
{
    return sqrtf(v.x * v.x + v.y * v.y);
}

// Sets `lost` and `arrived`, and gives where the agent wants to go: its own place, if nowhere.
static bool choose_waypoint(step *s, NavAgent2D *agent, tecs_vec2 from, tecs_vec2 *waypoint)
{
    const errand *e = &s->errand;
    uint32_t cost = e->has_goal && !e->placed.graph ? 0 : NAV_UNREACHED;
    *waypoint = e->goal;
    if (e->field && !tecs_navigator_steer(&e->placed, e->field, from, e->goal, waypoint, &cost))
        return false;
    float to_goal = length_of((tecs_vec2){e->goal.x - from.x, e->goal.y - from.y});
    bool at_end = cost == 0 && waypoint->x == from.x && waypoint->y == from.y;
    agent->lost = cost == NAV_UNREACHED;
    agent->arrived = !agent->lost && (to_goal <= agent->reach || at_end);
    if (agent->lost || agent->arrived)
        *waypoint = from;
    return true;
}

// Keeps a push from taking an agent into a wall, and lets it slide along that.
static tecs_vec2 push_within(const tecs_placed_graph *placed, tecs_vec2 from, tecs_vec2 push)
{
    static const double margin = 0.3; // of a cell, so that a crowd does not stand half in the walls
    const tecs_nav_graph *graph = placed->graph;
    tecs_point at = tecs_placed_to_lattice(placed, from);
    tecs_point to = tecs_placed_to_lattice(placed, (tecs_vec2){from.x + push.x, from.y + push.y});
    to = (tecs_point){at.x + clamped(to.x - at.x, -0.5F, 0.5F), at.y + clamped(to.y - at.y, -0.5F, 0.5F)};
    if (!graph->costs[tecs_lattice_round(&graph->terrain.lattice,
                                         (tecs_point){to.x + copysign(margin, to.x - at.x), at.y})])
        to.x = at.x;
    if (!graph->costs[tecs_lattice_round(&graph->terrain.lattice,
                                         (tecs_point){to.x, to.y + copysign(margin, to.y - at.y)})])
        to.y = at.y;
    return graph->costs[tecs_lattice_round(&graph->terrain.lattice, to)] ? tecs_placed_to_world(placed, to) : from;
}

static tecs_vec2 next_place(const step *s, const NavAgent2D *agent, tecs_entity entity, tecs_vec2 from,
                            tecs_vec2 waypoint)
{
    tecs_vec2 way = {waypoint.x - from.x, waypoint.y - from.y};
    float distance = length_of(way), stride = agent->speed * s->dt;
    tecs_vec2 heading = distance > 0 ? (tecs_vec2){way.x / distance, way.y / distance} : way;
    tecs_jostle jostle = {{0, 0}, 0};
    if (agent->spacing > 0)
        jostle = tecs_crowd_jostle(&s->navigator->crowd, (tecs_crowd_member){from.x, from.y, agent->spacing}, heading,
                                   tecs_slot_of(entity));
    float walked = stride * (1 - jostle.blocked), pushed = length_of(jostle.push);
    tecs_vec2 to =
        walked >= distance ? waypoint : (tecs_vec2){from.x + heading.x * walked, from.y + heading.y * walked};
    if (!(pushed > 0))
        return to;
    float share = smaller(stride / pushed, 1);
    tecs_vec2 push = {jostle.push.x * share, jostle.push.y * share};
    return s->errand.placed.graph ? push_within(&s->errand.placed, to, push)
                                  : (tecs_vec2){to.x + push.x, to.y + push.y};
}

static bool is_sound(const NavAgent2D *agent, const Transform2D *at)
{
    return isfinite(at->x + at->y + agent->speed + agent->spacing) && agent->speed >= 0;
}

// An agent that cannot go is reported once, and is `lost` for as long as that lasts.
static void move_rows(step *s, const tecs_rows *rows)
{
    NavAgent2D *agents = tecs_column_mut(rows, NavAgent2D);
    Transform2D *places = tecs_column_mut(rows, Transform2D);
    Body2D *bodies = tecs_column_mut(rows, Body2D);
    for (int i = 0; i < rows->count; i++) {
        NavAgent2D *agent = &agents[i];
        tecs_vec2 from = {places[i].x, places[i].y}, waypoint;
        bool had_arrived = agent->arrived;
        if (!(is_sound(agent, &places[i]) ||
              tecs_fail("its place, `speed` or `spacing` is not a finite number, or its speed is negative")) ||
            !look_up_errand(s, agent) || !choose_waypoint(s, agent, from, &waypoint)) {
            if (!agent->lost) {
                tecs_wrap_error("the NavAgent2D of entity %llu cannot move", (unsigned long long)rows->entities[i]);
                tecs_report_error(s->world, NULL);
            }
            agent->lost = true;
            agent->velocity = (tecs_vec2){0, 0};
            continue;
        }
        tecs_vec2 to = next_place(s, agent, rows->entities[i], from, waypoint);
        if (bodies) {
            tecs_move_and_slide(s->world, &places[i], &bodies[i], to.x - from.x, to.y - from.y);
        } else {
            places[i].x = to.x;
            places[i].y = to.y;
        }
        agent->velocity = (tecs_vec2){(places[i].x - from.x) / s->dt, (places[i].y - from.y) / s->dt};
        if (agent->arrived && !had_arrived) // without memory, it arrives in a later step
            agent->arrived = ARRAY_PUSH(s->navigator->arrivals, rows->entities[i]);
    }
}

static bool gather_crowd(tecs_navigator *navigator)
{
    navigator->crowd.members.count = 0;
    tecs_each (rows, navigator->agents) {
        const NavAgent2D *agents = tecs_column(rows, NavAgent2D);
        const Transform2D *at = tecs_column(rows, Transform2D);
        for (int i = 0; i < rows->count; i++)
            if (agents[i].spacing > 0 && is_sound(&agents[i], &at[i]) &&
                !ARRAY_PUSH(navigator->crowd.members, (tecs_crowd_member){at[i].x, at[i].y, agents[i].spacing}))
                return false;
    }
    return !navigator->crowd.members.count || tecs_crowd_sort(&navigator->crowd);
}

static tecs_entity first_map(tecs_world *world, tecs_query *maps)
{
    const tecs_maps *known = tecs_maps_if_any(world);
    tecs_entity first = 0;
    tecs_each (rows, maps) {
        const Tilemap *tilemaps = tecs_column(rows, Tilemap);
        for (int i = 0; i < rows->count; i++) {
            const tecs_map_record *record = known ? tecs_map_loaded(known, tilemaps[i].map) : NULL;
            if (record && !record->model->map.part_count && (!first || rows->entities[i] < first))
                first = rows->entities[i];
        }
    }
    return first;
}

static void move_agents(tecs_world *world, float dt)
{
    tecs_navigator *navigator = tecs_user(world);
    if (!(dt > 0) || !tecs_query_count(navigator->agents))
        return;
    if (!gather_crowd(navigator)) {
        tecs_report_error(world, "NavAgent2D");
        return;
    }
    step s = {navigator, world, dt, .default_map = first_map(world, navigator->maps)};
    tecs_each (rows, navigator->agents)
        move_rows(&s, rows);
    ARRAY_EACH (agent, navigator->arrivals) {
        tecs_emit(world, *agent, TECS(NavArrived, .agent = *agent));
        tecs_emit(world, 0, TECS(NavArrived, .agent = *agent));
    }
    navigator->arrivals.count = 0;
}

bool tecs_navigation_install(tecs_world *world)
{
    tecs_navigator *navigator = tecs_navigator_of(world);
    if (!navigator)
        return tecs_report_error(world, __func__);
    return navigator->agents ||
           ((navigator->maps = tecs_query_create(world, .include = TECS_TYPES(Tilemap))) &&
            (navigator->agents = tecs_query_create(world, .include = TECS_TYPES(NavAgent2D, Transform2D),
                                                   .exclude = TECS_TYPES(Paused))) &&
            tecs_add_system(world, .name = "navigation", .phase = TECS_FIXED_UPDATE, .order = TECS_ORDER_AGENTS,
                            .run = move_agents, .user = navigator));
}

static bool install(tecs_world *world, const struct tecs_config *config)
{
    (void)config;
    return tecs_navigation_install(world);
}

const tecs_part tecs_part_navigation = {.install = install};
