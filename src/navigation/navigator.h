// What a world keeps for finding ways. All of it can be worked out again from the maps, so none of it is saved.
#pragma once

#include "navigation/search.h"
#include "navigation/separation.h"

#include <tecs/navigation.h>

enum {
    NAV_GRAPHS = 16, // that are kept; the one that was used longest ago makes room
    NAV_FIELDS = 64,
};

typedef struct tecs_navigator {
    struct tecs_kept_graph {
        tecs_nav_graph graph;
        uint64_t used;
    } graphs[NAV_GRAPHS];
    struct tecs_kept_field {
        tecs_nav_search *search;
        uint64_t used;
    } fields[NAV_FIELDS];
    uint64_t clock;

    tecs_nav_search path_search;
    ARRAY(tecs_vec2) points;
    tecs_route route;

    tecs_query *agents, *maps; // NULL until agents are installed
    tecs_crowd crowd;
    ARRAY(tecs_entity) arrivals;
} tecs_navigator;

// A graph where its map stands in the world.
typedef struct tecs_placed_graph {
    const tecs_nav_graph *graph;
    tecs_point origin, u, v;      // where a walker at node 0 has its middle, and the steps to the next column and row
    tecs_point to_column, to_row; // the inverse of those steps
} tecs_placed_graph;

// These fail by tecs_fail. A graph or a field is good until the next one is asked for.
tecs_navigator *tecs_navigator_of(tecs_world *world);
bool tecs_navigator_place(tecs_navigator *navigator, tecs_world *world, tecs_entity map,
                          const tecs_nav_options *options, tecs_placed_graph *placed);
tecs_nav_search *tecs_navigator_field(tecs_navigator *navigator, const tecs_nav_graph *graph, uint32_t goal);

// Gives the place to head for from `from`, and what the rest of the way costs, or NAV_UNREACHED.
bool tecs_navigator_steer(const tecs_placed_graph *placed, tecs_nav_search *field, tecs_vec2 from, tecs_vec2 goal,
                          tecs_vec2 *waypoint, uint32_t *cost);

static inline tecs_point tecs_placed_to_lattice(const tecs_placed_graph *placed, tecs_vec2 at)
{
    double x = at.x - placed->origin.x, y = at.y - placed->origin.y;
    return (tecs_point){x * placed->to_column.x + y * placed->to_column.y, x * placed->to_row.x + y * placed->to_row.y};
}

static inline tecs_vec2 tecs_placed_to_world(const tecs_placed_graph *placed, tecs_point at)
{
    return (tecs_vec2){(float)(placed->origin.x + at.x * placed->u.x + at.y * placed->v.x),
                       (float)(placed->origin.y + at.x * placed->u.y + at.y * placed->v.y)};
}

static inline uint32_t tecs_placed_nearest(const tecs_placed_graph *placed, tecs_vec2 at)
{
    return tecs_nav_graph_nearest(placed->graph, tecs_placed_to_lattice(placed, at));
}
