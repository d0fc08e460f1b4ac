// The cells of a tile layer, in blocks of 16x16. A region that never held a tile has no block, and a block keeps its
// index for good.
#pragma once

#include "base/array.h"
#include "base/index.h"
#include "base/rect.h"
#include "tiled/model/limits.h"

#include <tecs/tiled/map.h>

enum {
    TECS_BLOCK_SHIFT = 4,
    TECS_BLOCK_SIDE = 1 << TECS_BLOCK_SHIFT,
    TECS_BLOCK_CELLS = TECS_BLOCK_SIDE * TECS_BLOCK_SIDE,
};

// What the file has in a block that the game has edited.
typedef struct tecs_original_block {
    tecs_tiled_cell corner;
    uint32_t block;  // its index
    bool added;      // the file has no such block
    bool used;       // the game has put a tile into it
    uint64_t undone; // a hash of the block as it was before the edits were last undone
    uint32_t gids[TECS_BLOCK_CELLS];
} tecs_original_block;

typedef struct tecs_cell_block {
    tecs_tiled_cell corner;
    tecs_original_block *original; // NULL until the game edits the block
    uint32_t gids[TECS_BLOCK_CELLS];
} tecs_cell_block;

typedef struct tecs_tiled_cells {
    ARRAY(tecs_cell_block) blocks;
    tecs_index index;
    ARRAY(tecs_original_block *) originals;
    bool unsorted;       // the originals
    tecs_rect file_area; // the layer's, from before its first edit
} tecs_tiled_cells;

static inline tecs_tiled_cell tecs_block_corner(int x, int y)
{
    return (tecs_tiled_cell){x & -TECS_BLOCK_SIDE, y & -TECS_BLOCK_SIDE};
}

static inline bool tecs_is_block_corner(tecs_tiled_cell cell)
{
    return cell.x % TECS_BLOCK_SIDE == 0 && cell.x >= -TECS_MAX_CELL && cell.x < TECS_MAX_CELL &&
           cell.y % TECS_BLOCK_SIDE == 0 && cell.y >= -TECS_MAX_CELL && cell.y < TECS_MAX_CELL;
}

static inline int tecs_block_slot(int x, int y)
{
    return (y & (TECS_BLOCK_SIDE - 1)) * TECS_BLOCK_SIDE + (x & (TECS_BLOCK_SIDE - 1));
}

static inline tecs_tiled_cell tecs_block_cell(const tecs_cell_block *block, int slot)
{
    return (tecs_tiled_cell){block->corner.x + slot % TECS_BLOCK_SIDE, block->corner.y + slot / TECS_BLOCK_SIDE};
}

// For a loop over a large layer's blocks, which do not fit in the caches.
static inline void tecs_block_prefetch(const tecs_cell_block *block)
{
    for (size_t line = 0; line < sizeof *block; line += 64)
        __builtin_prefetch((const char *)block + line);
}

// The same for all cells of a block, and below 2^56.
static inline uint64_t tecs_block_key(int x, int y)
{
    return (uint64_t)((uint32_t)y >> TECS_BLOCK_SHIFT) << 28 | (uint32_t)x >> TECS_BLOCK_SHIFT;
}

// The block that holds a cell. Adding one moves the others.
tecs_cell_block *tecs_block_find(const tecs_tiled_cells *cells, int x, int y);
tecs_cell_block *tecs_block_make(tecs_tiled_cells *cells, int x, int y);

// Orders the originals row by row, so that the order of the game's edits leaves no trace.
void tecs_sort_originals(tecs_tiled_cells *cells);
int tecs_compare_cells(tecs_tiled_cell a, tecs_tiled_cell b); // row by row

// Whether every cell is 0, or has one of `count` ids from `first` on.
bool tecs_block_within(const tecs_cell_block *block, uint32_t first, uint32_t count);

tecs_rect tecs_cells_area(const tecs_tiled_cells *cells); // around all blocks
void tecs_cells_free(tecs_tiled_cells *cells);

typedef bool tecs_gids_fn(const uint32_t *gids, size_t count, void *user);

// Fills an area row by row from a stream of gids. Without `cells` it only counts them, and passes them to `inspect` if
// that is set.
typedef struct tecs_cell_writer {
    tecs_tiled_cells *cells;
    tecs_rect area;
    size_t written; // bytes
    bool shares;    // other areas have filled the same cells
    tecs_gids_fn *inspect;
    void *user;
} tecs_cell_writer;

bool tecs_check_area(tecs_rect area); // fails if that is too large for a layer

// Only the last call may end within a gid.
bool tecs_write_cells(tecs_cell_writer *writer, const void *gids, size_t size);

bool tecs_write_cells_end(const tecs_cell_writer *writer); // fails unless the area is full
