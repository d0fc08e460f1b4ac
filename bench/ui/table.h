// The interface that all sides lay out: two columns of 25 rows, each row with an icon, 17 labels and a bar that grows.
#pragma once

#include "contest/contest.h"

enum {
    HALVES = 2,
    ROWS = 25,
    LABELS = 17,
    WINDOW_WIDTH = 1600,
    WINDOW_HEIGHT = 900,
    FONT_SIZE = 10,
    ROW_HEIGHT = 24,
    ICON_SIDE = 12,
};

typedef struct bench_table {
    char labels[HALVES][ROWS][LABELS][8];
    uint32_t revisions[HALVES][ROWS]; // a row's rises when something in it has changed
    int spacing;                      // every gap, padding and size follows it, so it moves or resizes every node
    unsigned round;
} bench_table;

// Each side has a table of its own.
void table_reset(bench_table *table);
void table_change_all(bench_table *table);
void table_change_label(bench_table *table);

extern const bench_side with_clay __attribute__((weak));
