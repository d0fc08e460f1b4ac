// What each cell of a map costs, by its tiles and objects.
#pragma once

#include "navigation/lattice.h"
#include "tiled/maps.h"

enum {
    NAV_CLOSED = 0,
    NAV_UNIT_COST = 8, // so a byte holds costs from 1/8 to almost 32
};

typedef struct tecs_terrain {
    tecs_map_record *record;
    const char *property;
    tecs_lattice lattice;
    uint8_t *costs;     // by node
    bool *covered;      // by node: a solid object is there, or the shape of a tile from another cell
    bool has_overhangs; // some tile counts in another cell than its own
} tecs_terrain;

// Needs `record` and `property`. `border` is in nodes.
bool tecs_terrain_read(tecs_terrain *terrain, int border);
void tecs_terrain_free(tecs_terrain *terrain);

// After an edit of one cell. Returns false, without an error, if all has to be read again.
bool tecs_terrain_update(tecs_terrain *terrain, tecs_tiled_cell cell);
