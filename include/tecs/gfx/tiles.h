// A grid of 16x16 tiles from one atlas, as one entity.
#pragma once

#include <tecs/gfx/drawable.h>

TECS_BEGIN_C

enum {
    TECS_TILE_CHUNK_SIZE = 16
};

// A cell is 0, or a tile's index in the atlas counted from 1, with Tiled's flags. The diagonal flip comes first.
#define TECS_TILE_FLIP_X 0x80000000U
#define TECS_TILE_FLIP_Y 0x40000000U
#define TECS_TILE_FLIP_DIAGONAL 0x20000000U // on a hexagonal grid: a turn of 60 degrees
#define TECS_TILE_TURN_120 0x10000000U      // on a hexagonal grid only
#define TECS_TILE_ID 0x0fffffffU

// Where the cells lie, if not side by side. The top left of a cell's box is at column * (column_x, column_y) +
// row * (row_x, row_y), shifted by `odd_row_x` in odd rows and by `odd_column_y` in odd columns.
TECS_STRUCT(tecs_tile_grid, (float, column_x), (float, column_y), (float, row_x), (float, row_y), (float, odd_row_x),
            (float, odd_column_y), (bool, hexagonal));

TECS_TAG(DirtyTileChunk, TECS_SPARSE); // set it after writing tiles without tecs_get_mut; the renderer removes it

// The entity's position is the top left of the first cell. A tile stands on the bottom left of its cell, moved by the
// offset. The cell and the drawn size are the tile's size unless given. The cell in `row` and `column` is
// tiles[1 + row * 16 + column]. Tiles that overlap are ordered one by one, as with a DrawOrder.
TECS_COMPONENT(TileChunk, (tecs_image, tileset), (int32_t, tile_width, 32), (int32_t, tile_height, 32),
               (int32_t, columns, 16), (int32_t, spacing), (int32_t, margin), (float, cell_width), (float, cell_height),
               (float, offset_x), (float, offset_y), (float, draw_width), (float, draw_height), (tecs_tile_grid, grid),
               TECS_ARRAY(uint32_t, tiles, 257), TECS_REQUIRES(Transform2D, Tint, Renderable2D, DirtyTileChunk));

TECS_END_C
