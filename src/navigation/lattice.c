// Converts a map's cells to the nodes of a lattice.
#include "navigation/lattice.h"

#include "base/geometry_double.h"
#include "base/rect.h"

enum {
    MOST_NODES = 1 << 25
};

// Counted in half cells along its line, a staggered cell lies on the diagonals of a square lattice.
static tecs_tiled_cell coordinates_of(const tecs_lattice *lattice, tecs_tiled_cell cell)
{
    if (!lattice->is_staggered)
        return cell;
    int place = lattice->stagger_x ? cell.y : cell.x, line = lattice->stagger_x ? cell.x : cell.y;
    int halves = 2 * place + ((line & 1) != lattice->stagger_even) - lattice->stagger_even;
    return (tecs_tiled_cell){(line + halves) / 2, (line - halves) / 2};
}

static tecs_point middle_of(const tecs_lattice *lattice, const tecs_tiled_map *map, int x, int y)
{
    if (!lattice->is_staggered)
        return tecs_tiled_tile_center(map, x, y);
    int line = x + y, place = (x - y + lattice->stagger_even - ((line & 1) != lattice->stagger_even)) / 2;
    return lattice->stagger_x ? tecs_tiled_tile_center(map, line, place) : tecs_tiled_tile_center(map, place, line);
}

tecs_rect tecs_lattice_cells_of(const tecs_tiled_map *map)
{
    tecs_rect cells = {0, 0, map->infinite ? 0 : map->width, map->height};
    for (int i = 0; map->infinite && i < map->layer_count; i++)
        cells = rect_union(cells, map->layers[i].area);
    return cells;
}

bool tecs_lattice_init(tecs_lattice *lattice, const tecs_tiled_map *map, int border)
{
    *lattice = (tecs_lattice){.is_hexagonal = map->orientation == TECS_TILED_HEXAGONAL,
                              .stagger_x = map->stagger_x,
                              .stagger_even = map->stagger_even,
                              .cells = tecs_lattice_cells_of(map)};
    lattice->is_staggered = lattice->is_hexagonal || map->orientation == TECS_TILED_STAGGERED;
    tecs_rect cells = lattice->cells;
    tecs_extent box = NO_EXTENT;
    for (int corner = 0; corner < 4; corner++) {
        tecs_tiled_cell at = coordinates_of(
            lattice, (tecs_tiled_cell){cells.x + corner % 2 * cells.width, cells.y + corner / 2 * cells.height});
        extent_include(&box, (tecs_point){at.x, at.y});
    }
    border += 2; // for the stagger, and so that every node that is rounded to has all its neighbours
    double width = box.right - box.left + 2 * border, height = box.bottom - box.top + 2 * border;
    if (width * height > MOST_NODES)
        return tecs_fail("%s: with %d by %d cells, it is too large to find ways in", map->path, cells.width,
                         cells.height);
    tecs_tiled_cell first = lattice->first = (tecs_tiled_cell){(int)box.left - border, (int)box.top - border};
    lattice->width = (int)width;
    lattice->height = (int)height;
    lattice->origin = middle_of(lattice, map, first.x, first.y);
    lattice->u = point_sub(middle_of(lattice, map, first.x + 1, first.y), lattice->origin);
    lattice->v = point_sub(middle_of(lattice, map, first.x, first.y + 1), lattice->origin);
    return true;
}

uint32_t tecs_lattice_node_of(const tecs_lattice *lattice, tecs_tiled_cell cell)
{
    tecs_tiled_cell at = coordinates_of(lattice, cell);
    return (uint32_t)tecs_lattice_offset(lattice, (tecs_tiled_cell){at.x - lattice->first.x, at.y - lattice->first.y});
}
