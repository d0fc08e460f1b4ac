// Sorting by y shuffles drawables of different materials, blend modes and atlas pages, and each change of state would
// be a draw call. But only quads that overlap have to keep their order. So a quad joins the earliest group of its state
// that comes after all that it overlaps, and each group is one draw.
#pragma once

#include "render/view/draw_order.h"

typedef struct tecs_quad_group {
    uint32_t state, size;
} tecs_quad_group;

typedef struct tecs_regrouper {
    tecs_sort_entries entries; // the result

    ARRAY(tecs_quad_group) groups;
    ARRAY(uint32_t) group_of;     // by entry
    ARRAY(uint32_t) latest_group; // by state
    ARRAY(uint32_t) cells;        // the latest group that has drawn in each square of a grid
} tecs_regrouper;

// Gives the order's entries in fewer runs of one state, or no entries if there is little to gain. `scale` has the
// pixels to a unit in each space.
bool tecs_regroup(tecs_regrouper *regrouper, const tecs_draw_order *order, const tecs_scene *scene, const float *scale);
void tecs_regrouper_free(tecs_regrouper *regrouper);
