// Tiled can add or cut cells on any side of a map, which moves all the others, and the file does not say so. A few of
// the file's cells are therefore saved with the edits, to be looked for when the map's size has changed.
#pragma once

#include "tiled/model/summary.h"

typedef struct tecs_cell_sample {
    uint32_t layer, gid;
    tecs_tiled_cell cell;
} tecs_cell_sample;

enum {
    TECS_MAX_CELL_SAMPLES = 32
};

typedef struct tecs_cell_samples {
    uint32_t count;
    tecs_cell_sample at[TECS_MAX_CELL_SAMPLES];
} tecs_cell_samples;

void tecs_cell_samples_pick(tecs_cell_samples *samples, const tecs_model *model); // whatever the game has edited

// How far the contents of the map have moved, in cells. False, with no shift, if the samples are not found.
bool tecs_cell_samples_find(const tecs_cell_samples *samples, const tecs_map_match *match, tecs_tiled_cell *shift);
