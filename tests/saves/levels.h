// What the random game and the test that writes its files agree on.
#pragma once

enum {
    LEVELS = 3,
    WIDTH = 40, // in cells, so that a layer has several chunks
    HEIGHT = 20,
    CELL = 8,
    PATCHED_ROW = HEIGHT - 1, // of the layer "decor": the update changes it, and the game never does
};

// The column in the tileset of each tile of that row.
static inline int patched_column(int version)
{
    return version == 1 ? 0 : 2;
}
