// A level of 16-pixel cells for the collision tests, in regions so small that their borders are everywhere.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <tecs/collision.h>
#include <tecs/ecs.h>

enum {
    CELL = 16,
    SIDE = 24,       // cells
    REGION_SIDE = 4, // cells
    MAX_CORNERS = 7,
};

typedef struct piece {
    tecs_point points[MAX_CORNERS]; // from the cell's top left, and up to a cell beyond it
    int count;
    bool open, one_way;
} piece;

typedef struct level {
    tecs_world *world;
    tecs_boundaries *boundaries;
    tecs_entity root;
    piece cells[SIDE][SIDE];
    int supplied; // regions so far
} level;

// # solid   / \ slopes   _ lower half   = one-way box   , one-way slope   | wall   ^ steep   a b: a gentle slope
piece piece_for(char letter);
piece random_polygon(void); // may cross itself and its neighbours

level *level_create(const char *rows); // each row ends in a newline
void level_set(level *l, int column, int row, piece p);
void level_fill(level *l, const char *letters); // each cell with one of these, at random
void level_destroy(level *l);

// Worked out from the pieces alone.
bool level_holds(const level *l, double x, double y);
double level_edge_distance(const level *l, double x, double y);

void seed_random(uint64_t seed);
double random_between(double low, double high);
