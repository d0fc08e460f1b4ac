// Tiled can add or cut cells on any side of a map, which moves all the others, and the file does not say so. A few of
// the file's cells are therefore saved with the edits, to be looked for when the map's size has changed.
#pragma once

#include "tiled/model/summary.h"

typedef struct tecs_landmark {
    uint32_t layer, gid;
    tecs_tiled_cell cell;
} tecs_landmark;

enum {
    TECS_MAX_LANDMARKS = 32
};

typedef struct tecs_landmarks {
    uint32_t count;
    tecs_landmark at[TECS_MAX_LANDMARKS];
} tecs_landmarks;

void tecs_landmarks_pick(tecs_landmarks *landmarks, const tecs_model *model); // whatever the game has edited

// How far the contents of the map have moved, in cells. False, with no shift, if the landmarks are not found.
bool tecs_landmarks_find(const tecs_landmarks *landmarks, const tecs_match *match, tecs_tiled_cell *shift);
