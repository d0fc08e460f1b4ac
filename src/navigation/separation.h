// Keeps the members of a crowd apart. They are sorted into a grid, so that each meets only its neighbours.
#pragma once

#include "base/array.h"

#include <tecs/base.h>

typedef struct tecs_crowd_member {
    float x, y, spacing;
} tecs_crowd_member;

// Starts as {0}.
typedef struct tecs_crowd {
    ARRAY(tecs_crowd_member) members, sorted;
    ARRAY(uint32_t) ends; // of each cell's members in `sorted`
    float cells_per_unit;
    int side_bits; // the grid repeats after 2^side_bits cells
} tecs_crowd;

bool tecs_crowd_sort(tecs_crowd *crowd); // after `members` is filled
void tecs_crowd_free(tecs_crowd *crowd);

typedef struct tecs_jostle {
    tecs_vec2 push; // how far to move
    float blocked;  // from 0 to 1: how much those ahead are in the way
} tecs_jostle;

// `heading` has the length 1 or 0. `seed` parts members that are in the same place.
tecs_jostle tecs_crowd_jostle(const tecs_crowd *crowd, tecs_crowd_member member, tecs_vec2 heading, uint32_t seed);
