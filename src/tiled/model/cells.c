// Stores a layer's cells in blocks, and fills those from a stream of gids.
#include "tiled/model/cells.h"

#include "base/assert.h"
#include "base/memory.h"

#include <string.h>

tecs_cell_block *tecs_block_find(const tecs_tiled_cells *cells, int x, int y)
{
    uint32_t found = tecs_index_find(&cells->index, tecs_block_key(x, y));
    ASSERT(found <= cells->blocks.count);
    return found ? &cells->blocks.at[found - 1] : NULL;
}

tecs_cell_block *tecs_block_make(tecs_tiled_cells *cells, int x, int y)
{
    tecs_cell_block *block = tecs_block_find(cells, x, y);
    if (block)
        return block;
    uint32_t count = cells->blocks.count + 1;
    if (!ARRAY_RESERVE(cells->blocks, count) || !tecs_index_add(&cells->index, tecs_block_key(x, y), count))
        return NULL;
    block = &cells->blocks.at[cells->blocks.count++];
    *block = (tecs_cell_block){.corner = tecs_block_corner(x, y)};

    // While a layer is read, its blocks are made from left to right.
    tecs_index_prefetch(&cells->index, tecs_block_key(x + 2 * TECS_BLOCK_SIDE, y));
    if (count + 2 <= cells->blocks.capacity)
        tecs_block_prefetch(block + 2);
    return block;
}

int tecs_compare_cells(tecs_tiled_cell a, tecs_tiled_cell b)
{
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

static int by_corner(const void *a, const void *b)
{
    return tecs_compare_cells((*(tecs_original_block *const *)a)->corner, (*(tecs_original_block *const *)b)->corner);
}

void tecs_sort_originals(tecs_tiled_cells *cells)
{
    if (cells->unsorted)
        qsort(cells->originals.at, cells->originals.count, sizeof(tecs_original_block *), by_corner);
    cells->unsorted = false;
}

bool tecs_block_within(const tecs_cell_block *block, uint32_t first, uint32_t count)
{
    uint32_t outside = 0;
    for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++)
        outside |= (block->gids[slot] != 0) & ((block->gids[slot] & TECS_TILED_GID_MASK) - first >= count);
    return !outside;
}

tecs_rect tecs_cells_area(const tecs_tiled_cells *cells)
{
    tecs_rect area = {0};
    ARRAY_EACH (block, cells->blocks)
        area = rect_union(area, (tecs_rect){block->corner.x, block->corner.y, TECS_BLOCK_SIDE, TECS_BLOCK_SIDE});
    return area;
}

void tecs_cells_free(tecs_tiled_cells *cells)
{
    ARRAY_EACH (original, cells->originals)
        tecs_free(*original);
    tecs_free(cells->originals.at);
    tecs_free(cells->blocks.at);
    tecs_index_free(&cells->index);
    *cells = (tecs_tiled_cells){0};
}

// ---- Writing cells ----

static size_t cells_in(tecs_rect area)
{
    return (size_t)area.width * (size_t)area.height;
}

bool tecs_check_area(tecs_rect area)
{
    return cells_in(area) <= TECS_MAX_LAYER_CELLS ||
           tecs_fail("%d x %d is more than the %d cells that a layer can have", area.width, area.height,
                     TECS_MAX_LAYER_CELLS);
}

// Along a row, the block that is wanted mostly follows the one before.
static tecs_cell_block *block_after(tecs_tiled_cells *cells, tecs_cell_block *before, int x, int y)
{
    tecs_tiled_cell corner = tecs_block_corner(x, y);
    bool follows = before && before + 1 < cells->blocks.at + cells->blocks.count && before[1].corner.x == corner.x &&
                   before[1].corner.y == corner.y;
    return follows ? before + 1 : tecs_block_make(cells, x, y);
}

// The `count` gids lie within one block. It is inlined so that whole rows of a block are copied as vectors.
static inline __attribute__((always_inline)) bool write_run(tecs_tiled_cells *cells, tecs_cell_block **block, int x,
                                                            int y, const uint32_t *gids, int count)
{
    uint32_t any = 0;
    for (int i = 0; i < count; i++)
        any |= gids[i];
    if (any && (*block = block_after(cells, *block, x, y)))
        memcpy(&(*block)->gids[tecs_block_slot(x, y)], gids, (size_t)count * sizeof *gids);
    return !any || *block;
}

static bool write_row(tecs_tiled_cells *cells, int x, int y, const uint32_t *gids, int count)
{
    tecs_cell_block *block = NULL;
    for (int end = x + count, run; x < end; x += run, gids += run) {
        run = smaller_int((x | (TECS_BLOCK_SIDE - 1)) + 1, end) - x;
        if (!(run == TECS_BLOCK_SIDE ? write_run(cells, &block, x, y, gids, TECS_BLOCK_SIDE)
                                     : write_run(cells, &block, x, y, gids, run)))
            return false;
    }
    return true;
}

// Reserves blocks as if the remaining rows were as full as those so far, which saves copying them as the array doubles.
static bool reserve_blocks(const tecs_cell_writer *writer, int rows_done)
{
    size_t count = writer->cells->blocks.count, rows = (size_t)writer->area.height + TECS_BLOCK_SIDE - 1;
    size_t expected = count * rows / (size_t)rows_done;
    return writer->shares ||
           (ARRAY_RESERVE(writer->cells->blocks, expected) && tecs_index_reserve(&writer->cells->index, expected));
}

bool tecs_write_cells(tecs_cell_writer *writer, const void *gids, size_t size)
{
    tecs_rect area = writer->area;
    size_t first = writer->written / sizeof(uint32_t);
    writer->written += size;
    if (writer->written > cells_in(area) * sizeof(uint32_t))
        return tecs_fail("the data holds more cells than the %zu that %d x %d makes", cells_in(area), area.width,
                         area.height);
    if (!writer->cells)
        return !writer->inspect || writer->inspect(gids, size / sizeof(uint32_t), writer->user);
    for (int at = (int)first, end = (int)(first + size / sizeof(uint32_t)), count; at < end; at += count) {
        div_t place = div(at, area.width);
        count = smaller_int(area.width - place.rem, end - at);
        bool an_eighth_done = !place.rem && place.quot && place.quot == (area.height / 8 & -TECS_BLOCK_SIDE);
        if (an_eighth_done && !reserve_blocks(writer, place.quot))
            return false;
        if (!write_row(writer->cells, area.x + place.rem, area.y + place.quot, (const uint32_t *)gids + (at - first),
                       count))
            return false;
    }
    return true;
}

bool tecs_write_cells_end(const tecs_cell_writer *writer)
{
    return writer->written == cells_in(writer->area) * sizeof(uint32_t) ||
           tecs_fail("the data holds %zu cells, but %d x %d makes %zu", writer->written / sizeof(uint32_t),
                     writer->area.width, writer->area.height, cells_in(writer->area));
}
