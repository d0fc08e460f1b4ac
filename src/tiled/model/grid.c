// Converts between cells and pixels for each of Tiled's orientations.
#include "tiled/model/grid.h"

#include "tiled/model/cells.h"

#include <math.h>

static bool is_staggered(const tecs_tiled_map *map)
{
    return map->orientation == TECS_TILED_STAGGERED || map->orientation == TECS_TILED_HEXAGONAL;
}

// How far a hexagon's slanted sides reach along the stagger axis. Tiled halves in whole pixels, here and below.
static int slant_of(const tecs_tiled_map *map)
{
    return ((map->stagger_x ? map->tile_width : map->tile_height) - map->hex_side) / 2;
}

static tecs_grid staggered_grid(const tecs_tiled_map *map)
{
    int half = (map->stagger_x ? map->tile_height : map->tile_width) / 2;
    double pitch = slant_of(map) + map->hex_side, length = pitch + slant_of(map), breadth = 2.0 * half;
    double even = map->stagger_even ? half : 0, odd = map->stagger_even ? -half : half;
    if (map->stagger_x)
        return (tecs_grid){{0, even}, {pitch, 0}, {0, breadth}, 0, odd, length, breadth};
    return (tecs_grid){{even, 0}, {breadth, 0}, {0, pitch}, odd, 0, breadth, length};
}

static double isometric_top(const tecs_tiled_map *map)
{
    return floor((double)map->height * map->tile_width / 2);
}

tecs_grid tecs_grid_of(const tecs_tiled_map *map)
{
    double width = map->tile_width, height = map->tile_height;
    if (is_staggered(map))
        return staggered_grid(map);
    if (map->orientation == TECS_TILED_ISOMETRIC)
        return (tecs_grid){{isometric_top(map) - floor(width / 2), 0},
                           {width / 2, height / 2},
                           {-width / 2, height / 2},
                           0,
                           0,
                           width,
                           height};
    return (tecs_grid){{map->skew_x, 0}, {width, map->skew_y}, {map->skew_x, height}, 0, 0, width, height};
}

int tecs_cell_outline(const tecs_tiled_map *map, tecs_point points[6])
{
    tecs_grid grid = tecs_grid_of(map);
    double w = grid.width, h = grid.height, skew_x = map->skew_x, skew_y = map->skew_y;
    double slant = is_staggered(map) ? slant_of(map) : h / 2;
    const tecs_point sheared[] = {{-skew_x, 0}, {w - skew_x, skew_y}, {w, h + skew_y}, {0, h}};
    const tecs_point flat_top[] = {{slant, 0}, {w - slant, 0}, {w, h / 2}, {w - slant, h}, {slant, h}, {0, h / 2}};
    const tecs_point pointed[] = {{w / 2, 0}, {w, slant}, {w, h - slant}, {w / 2, h}, {0, h - slant}, {0, slant}};
    bool square = map->orientation == TECS_TILED_ORTHOGONAL || map->orientation == TECS_TILED_OBLIQUE;
    int count = square ? 4 : 6;
    for (int i = 0; i < count; i++)
        points[i] = square ? sheared[i] : is_staggered(map) && map->stagger_x ? flat_top[i] : pointed[i];
    return count;
}

tecs_point tecs_tiled_tile_to_world(const tecs_tiled_map *map, int x, int y)
{
    tecs_grid grid = tecs_grid_of(map);
    return tecs_grid_corner(&grid, x, y);
}

tecs_point tecs_tiled_tile_center(const tecs_tiled_map *map, int x, int y)
{
    tecs_grid grid = tecs_grid_of(map);
    tecs_point corner = tecs_grid_corner(&grid, x, y);
    return (tecs_point){corner.x + (grid.width - map->skew_x) / 2, corner.y + (grid.height + map->skew_y) / 2};
}

tecs_point tecs_tiled_object_to_world(const tecs_tiled_map *map, double x, double y)
{
    if (map->orientation == TECS_TILED_ISOMETRIC)
        return (tecs_point){(x - y) / map->tile_height * map->tile_width / 2 + isometric_top(map), (x + y) / 2};
    return (tecs_point){x + y * map->skew_x / map->tile_height, y + x * map->skew_y / map->tile_width};
}

// Rounds down to what an int holds with room to spare. NaN becomes the lowest.
static int whole(double number)
{
    return (int)fmin(fmax(floor(number), -(1 << 29)), 1 << 29);
}

// `along` runs with the stagger axis. The cell is {place in its line, line}.
static tecs_tiled_cell staggered_cell(const tecs_tiled_map *map, double across, double along, double breadth)
{
    double slant = slant_of(map), pitch = slant + map->hex_side;
    int line = whole(along / pitch);
    double place = across / breadth - ((line & 1) != map->stagger_even ? 0.5 : 0);
    bool before_tip = fabs(place - floor(place) - 0.5) * 2 * slant > along - line * pitch;
    if (!before_tip)
        return (tecs_tiled_cell){whole(place), line};
    return (tecs_tiled_cell){whole(across / breadth - ((line & 1) != map->stagger_even ? 0 : 0.5)), line - 1};
}

tecs_tiled_cell tecs_tiled_world_to_tile(const tecs_tiled_map *map, double x, double y)
{
    tecs_grid grid = tecs_grid_of(map);
    if (is_staggered(map) && !map->stagger_x)
        return staggered_cell(map, x, y, grid.width);
    if (is_staggered(map)) {
        tecs_tiled_cell cell = staggered_cell(map, y, x, grid.height);
        return (tecs_tiled_cell){cell.y, cell.x};
    }
    x -= tecs_tiled_object_to_world(map, 0, 0).x;
    double area = grid.column.x * grid.row.y - grid.column.y * grid.row.x;
    return (tecs_tiled_cell){whole((x * grid.row.y - y * grid.row.x) / area),
                             whole((y * grid.column.x - x * grid.column.y) / area)};
}

// Whatever the stagger, the outermost are among the two first and the two last of each axis.
tecs_extent tecs_corners_extent(const tecs_grid *grid, tecs_rect cells)
{
    const int columns[] = {0, 1, cells.width - 2, cells.width - 1}, rows[] = {0, 1, cells.height - 2, cells.height - 1};
    tecs_extent box = NO_EXTENT;
    for (int i = 0; i < 16; i++) {
        int x = cells.x + columns[i % 4], y = cells.y + rows[i / 4];
        if (rect_contains(cells, x, y))
            extent_include(&box, tecs_grid_corner(grid, x, y));
    }
    return box;
}

static tecs_rect pixels_of(tecs_extent box, tecs_point offset)
{
    int x = whole(box.left + offset.x), y = whole(box.top + offset.y);
    return (tecs_rect){x, y, -whole(-box.right - offset.x) - x, -whole(-box.bottom - offset.y) - y};
}

static tecs_extent cells_box(const tecs_tiled_map *map, tecs_rect cells)
{
    tecs_grid grid = tecs_grid_of(map);
    tecs_extent corners = tecs_corners_extent(&grid, cells), cell = NO_EXTENT;
    tecs_point outline[6];
    for (int i = 0, count = tecs_cell_outline(map, outline); i < count; i++)
        extent_include(&cell, outline[i]);
    return (tecs_extent){corners.left + cell.left, corners.top + cell.top, corners.right + cell.right,
                         corners.bottom + cell.bottom};
}

// An image that repeats has no ends along that axis, so it takes those of the cells.
static tecs_rect image_bounds(const tecs_tiled_layer *layer, tecs_rect cells)
{
    tecs_rect image = pixels_of((tecs_extent){0, 0, layer->image.width, layer->image.height}, layer->offset);
    return (tecs_rect){layer->repeat_x ? cells.x : image.x, layer->repeat_y ? cells.y : image.y,
                       layer->repeat_x ? cells.width : image.width, layer->repeat_y ? cells.height : image.height};
}

tecs_rect tecs_tiled_bounds(const tecs_tiled_map *map)
{
    tecs_rect cells = {0}, bounds = {0};
    for (int i = 0; i < map->part_count; i++)
        bounds = rect_union(bounds, map->parts[i].rect);
    if (map->part_count)
        return bounds;

    for (int i = 0; map->infinite && i < map->layer_count; i++)
        cells = rect_union(cells, map->layers[i].area);
    cells = rect_union(cells, (tecs_rect){0, 0, map->infinite ? 0 : map->width, map->height});
    tecs_extent box = cells_box(map, cells.width ? cells : (tecs_rect){0, 0, 1, 1});
    tecs_rect unmoved = bounds = pixels_of(box, (tecs_point){0});
    for (int i = 0; i < map->layer_count; i++) {
        const tecs_tiled_layer *layer = &map->layers[i];
        if (layer->kind == TECS_TILED_TILES)
            bounds = rect_union(bounds, pixels_of(box, layer->offset));
        else if (layer->image.width)
            bounds = rect_union(bounds, image_bounds(layer, unmoved));
    }
    return bounds;
}
