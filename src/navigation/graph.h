// Where one kind of walker can stand and step on one map. A walker that is several cells wide stands on a square of
// nodes, or on a hexagon of them, and the graph's node is that square's first or that hexagon's middle.
#pragma once

#include "navigation/terrain.h"

enum {
    NAV_WIDEST = 8 // cells
};

typedef struct tecs_nav_graph {
    tecs_terrain terrain;
    int span; // the walker's width in cells
    bool no_diagonals;
    uint8_t *costs; // by node: the highest under the walker, or NAV_CLOSED
    uint8_t *exits; // by node: a bit for each direction that can be taken
    uint8_t least_cost;
    int offsets[NAV_DIRECTIONS], lengths[NAV_DIRECTIONS];

    uint32_t version, revision, filter_changes; // of the map, as it was read
    uint32_t stamp;                             // rises with every change
    bool is_read;
} tecs_nav_graph;

// Brings it up to date with its map, which must be loaded.
bool tecs_nav_graph_sync(tecs_nav_graph *graph);
void tecs_nav_graph_free(tecs_nav_graph *graph);

// The open node nearest to a place in columns and rows, within the walker's width and one cell. 0 if there is none.
uint32_t tecs_nav_graph_nearest(const tecs_nav_graph *graph, tecs_point at);
