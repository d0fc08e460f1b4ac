// A map's cells as a lattice, in which each direction is the same step everywhere. A staggered or hexagonal map is
// turned by an eighth for that. Its nodes are numbered row by row, with a closed border around them.
#pragma once

#include <math.h>
#include <tecs/tiled/map.h>

enum {
    NAV_DIRECTIONS = 8,
    NAV_STRAIGHT = 5, // the length of a step
    NAV_DIAGONAL = 7,
};

// The first four lead across an edge. Hexagons also have the next two.
static const tecs_tiled_cell nav_steps[NAV_DIRECTIONS] = {{1, 0},  {0, 1},  {-1, 0}, {0, -1},
                                                          {1, -1}, {-1, 1}, {1, 1},  {-1, -1}};

typedef struct tecs_lattice {
    bool is_hexagonal, is_staggered, stagger_x, stagger_even;
    tecs_rect cells;         // of the map
    tecs_tiled_cell first;   // the lattice coordinates of node 0
    int width, height;       // in nodes
    tecs_point origin, u, v; // in the map's pixels: the middle of node 0, and the steps to the next column and row
} tecs_lattice;

// Fails if the map is too large. `border` is in nodes.
bool tecs_lattice_init(tecs_lattice *lattice, const tecs_tiled_map *map, int border);
tecs_rect tecs_lattice_cells_of(const tecs_tiled_map *map);
uint32_t tecs_lattice_node_of(const tecs_lattice *lattice, tecs_tiled_cell cell); // which must be among its cells

static inline int tecs_lattice_offset(const tecs_lattice *lattice, tecs_tiled_cell step)
{
    return step.y * lattice->width + step.x;
}

// The node nearest to a place in columns and rows. Node 0, which is closed, for a place outside.
static inline uint32_t tecs_lattice_round(const tecs_lattice *lattice, tecs_point at)
{
    if (!(at.x >= 0.5 && at.y >= 0.5 && at.x < lattice->width - 1.5 && at.y < lattice->height - 1.5))
        return 0;
    int x = (int)(at.x + 0.5), y = (int)(at.y + 0.5);
    if (lattice->is_hexagonal) { // two corners of the square around a node belong to its neighbours
        double dx = at.x - x, dy = at.y - y;
        if (fabs(dx) >= fabs(dy) && fabs(2 * dx + dy) > 1)
            x += dx > 0 ? 1 : -1;
        else if (fabs(2 * dy + dx) > 1)
            y += dy > 0 ? 1 : -1;
    }
    return (uint32_t)(y * lattice->width + x);
}
