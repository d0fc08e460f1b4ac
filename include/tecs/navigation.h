// Finding ways over a map's cells: single paths, flow fields, and agents that follow those and keep apart. Positions
// are in world coordinates, and `map` is an entity with a Tilemap. All of it follows the map's edits.
#pragma once

#include <tecs/ecs/builtin.h>

TECS_BEGIN_C

// Who is going. A cell is closed to it if a solid tile or object is there, or if its cost is 0.
typedef struct tecs_nav_options {
    float size;        // it passes only gaps of at least this width; 0 fits through any one cell
    const char *cost;  // the property of tiles and layers that says how dear a cell is; default "cost"
    bool no_diagonals; // it never cuts a closed cell's corner in any case
} tecs_nav_options;

// `options` may be NULL in all of these.
bool tecs_is_walkable(tecs_world *world, tecs_entity map, float x, float y, const tecs_nav_options *options);

typedef struct tecs_route {
    const tecs_vec2 *points; // the middle of each cell where it turns, and then the end
    uint32_t count;
    float cost; // in cells of cost 1
} tecs_route;

// The cheapest way, which is good until the next call. NULL if there is none.
const tecs_route *tecs_find_path(tecs_world *world, tecs_entity map, float x, float y, float to_x, float to_y,
                                 const tecs_nav_options *options);

typedef struct tecs_flow {
    float x, y; // the direction to go in, of length 1; 0 at the goal
    float cost; // of the rest of the way
} tecs_flow;

// For many that have one goal: they share one search. False if there is no way.
bool tecs_flow_at(tecs_world *world, tecs_entity map, float x, float y, float to_x, float to_y,
                  const tecs_nav_options *options, tecs_flow *flow);

// In each fixed step, walks towards `target`, or without one to `goal`. With a Body2D it moves by tecs_move_and_slide.
//   map:     0 means the world's first, and without any map it goes straight.
//   reach:   it stops this far from the goal.
//   spacing: it keeps this far from the middle of other agents that have a spacing.
//   size, cost and no_diagonals are those of tecs_nav_options.
// The other fields tell of the latest step. `lost` means that there is no way, or that the target is gone.
TECS_COMPONENT(NavAgent2D, (tecs_entity, target), (tecs_vec2, goal), (float, speed, 60), (float, reach),
               (float, spacing), (float, size), (tecs_string, cost), (bool, no_diagonals), (tecs_entity, map),
               (tecs_vec2, velocity), (bool, arrived), (bool, lost), TECS_REQUIRES(Transform2D));

TECS_EVENT(NavArrived, (tecs_entity, agent)); // at the agent and then at 0, when its `arrived` turns true

bool tecs_navigation_install(tecs_world *world); // for agents; a game's world has it already

TECS_END_C
