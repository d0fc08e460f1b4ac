#include "tiled/model/cells.h"

#include <string.h>

static int least(int a, int b)
{
    return a < b ? a : b;
}

static int most(int a, int b)
{
    return a > b ? a : b;
}

tecs_block *tecs_block_find(const tecs_tiled_cells *cells, int x, int y)
{
    uint32_t found = tecs_index_find(&cells->index, tecs_block_key(x, y));
    return found ? &cells->blocks.at[found - 1] : NULL;
}

tecs_block *tecs_block_make(tecs_tiled_cells *cells, int x, int y)
{
    tecs_block *block = tecs_block_find(cells, x, y);
    if (block)
        return block;
    uint32_t count = cells->blocks.count + 1;
    if (!ARRAY_RESERVE(cells->blocks, count) || !tecs_index_add(&cells->index, tecs_block_key(x, y), count))
        return NULL;
    block = &cells->blocks.at[cells->blocks.count++];
    *block = (tecs_block){.corner = tecs_block_corner(x, y)};
    return block;
}

static bool any_tile(const uint32_t *gids, int stride, tecs_tiled_rect part)
{
    for (int row = 0; row < part.height; row++, gids += stride)
        for (int column = 0; column < part.width; column++)
            if (gids[column])
                return true;
    return false;
}

// `part` lies within one block.
static bool put_part(tecs_tiled_cells *cells, tecs_tiled_rect part, const uint32_t *gids, int stride)
{
    if (!any_tile(gids, stride, part))
        return true;
    tecs_block *block = tecs_block_make(cells, part.x, part.y);
    for (int row = 0; block && row < part.height; row++, gids += stride)
        memcpy(&block->gids[tecs_block_slot(part.x, part.y + row)], gids, (size_t)part.width * sizeof *gids);
    return block != NULL;
}

bool tecs_cells_put(tecs_tiled_cells *cells, tecs_tiled_rect area, const uint32_t *gids)
{
    tecs_tiled_rect part;
    for (part.y = area.y; part.y < area.y + area.height; part.y += part.height) {
        part.height = least((part.y | (TECS_BLOCK_SIDE - 1)) + 1, area.y + area.height) - part.y;
        const uint32_t *row = gids + (ptrdiff_t)(part.y - area.y) * area.width;
        for (part.x = area.x; part.x < area.x + area.width; part.x += part.width) {
            part.width = least((part.x | (TECS_BLOCK_SIDE - 1)) + 1, area.x + area.width) - part.x;
            if (!put_part(cells, part, row + (part.x - area.x), area.width))
                return false;
        }
    }
    return true;
}

tecs_tiled_rect tecs_cells_area(const tecs_tiled_cells *cells)
{
    tecs_tiled_rect area = {0};
    ARRAY_EACH (block, cells->blocks)
        area = tecs_rect_union(area,
                               (tecs_tiled_rect){block->corner.x, block->corner.y, TECS_BLOCK_SIDE, TECS_BLOCK_SIDE});
    return area;
}

void tecs_cells_free(tecs_tiled_cells *cells)
{
    free(cells->blocks.at);
    tecs_index_free(&cells->index);
    *cells = (tecs_tiled_cells){0};
}

bool tecs_rect_holds(tecs_tiled_rect rect, int x, int y)
{
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

tecs_tiled_rect tecs_rect_union(tecs_tiled_rect a, tecs_tiled_rect b)
{
    if (b.width <= 0 || b.height <= 0)
        return a;
    if (a.width <= 0 || a.height <= 0)
        return b;
    int x = least(a.x, b.x), y = least(a.y, b.y);
    return (tecs_tiled_rect){x, y, most(a.x + a.width, b.x + b.width) - x, most(a.y + a.height, b.y + b.height) - y};
}
