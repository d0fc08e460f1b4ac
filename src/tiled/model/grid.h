// Where a map's cells lie, in one form for all orientations.
#pragma once

#include "base/geometry_double.h"

#include <tecs/tiled/map.h>

// A cell's box has its top left at origin + x * column + y * row, plus `odd_row` along x in odd rows and `odd_column`
// along y in odd columns. Tiles stand on the bottom left of the box.
typedef struct tecs_grid {
    tecs_point origin, column, row;
    double odd_row, odd_column;
    double width, height; // of the box
} tecs_grid;

tecs_grid tecs_grid_of(const tecs_tiled_map *map);

static inline tecs_point tecs_grid_corner(const tecs_grid *grid, int x, int y)
{
    return (tecs_point){grid->origin.x + x * grid->column.x + y * grid->row.x + (y & 1) * grid->odd_row,
                        grid->origin.y + x * grid->column.y + y * grid->row.y + (x & 1) * grid->odd_column};
}

// The cell's own shape, clockwise from the top left of its box. Returns the number of points.
int tecs_cell_outline(const tecs_tiled_map *map, tecs_point points[6]);

tecs_extent tecs_corners_extent(const tecs_grid *grid, tecs_rect cells); // around the top lefts of their boxes
