// Reads the costs of a map's cells. A solid tile on any layer closes a cell; otherwise the topmost tile that has a cost
// decides, so a bridge may cross deep water.
#include "navigation/terrain.h"

#include "base/memory.h"
#include "tiled/collision/solids.h"
#include "tiled/model/shapes.h"

#include <tecs/math.h>

enum {
    NO_COST = -1,
    SOLID_MARK = UINT8_MAX, // in `costs`, while the layers are read
    CACHED_TILES = 256,
};

typedef struct tile_effect {
    uint32_t gid;
    int cost;       // NO_COST if it states none
    bool is_solid;  // in its own cell
    bool overhangs; // it is solid and larger than a cell, so its shapes say where
} tile_effect;

static tile_effect effect_of(const tecs_terrain *terrain, int index, uint32_t gid)
{
    const tecs_tiled_map *map = &terrain->record->model->map;
    const tecs_tiled_layer *layer = &map->layers[index];
    tile_effect effect = {gid, NO_COST, false, false};
    if (!gid)
        return effect;
    tecs_tiled_tile tile = tecs_tiled_tile_of(map, gid);
    double cost = tecs_tiled_number(tile.properties, terrain->property,
                                    tecs_tiled_number(layer->properties, terrain->property, NAN));
    if (!isnan(cost))
        effect.cost = cost > 0 ? (int)fmin(fmax(round(cost * NAV_UNIT_COST), 1), SOLID_MARK - 1) : NAV_CLOSED;
    if (tecs_solids_has_tile(terrain->record, index, gid) && !tecs_solids_is_one_way(layer, tile.properties)) {
        // Isometric blocks are taller than their cells, and stand in them all the same.
        bool is_large = tile.rect.width > map->tile_width ||
                        (tile.rect.height > map->tile_height && map->orientation == TECS_TILED_ORTHOGONAL);
        effect.overhangs = tile.shape_count && is_large;
        effect.is_solid = !effect.overhangs;
    }
    return effect;
}

// ---- Shapes ----

typedef struct shape_painter {
    tecs_terrain *terrain;
    tecs_point offset;
    tecs_tracer tracer;
} shape_painter;

static void cover(const shape_painter *painter, tecs_point at)
{
    const tecs_lattice *lattice = &painter->terrain->lattice;
    tecs_tiled_cell cell =
        tecs_tiled_world_to_tile(painter->tracer.map, at.x + painter->offset.x, at.y + painter->offset.y);
    if (rect_contains(lattice->cells, cell.x, cell.y))
        painter->terrain->covered[tecs_lattice_node_of(lattice, cell)] = true;
}

// Covers the cells along a line, moved by `shift`. Only a line of more than 16,000 cells gets gaps.
static void cover_line(const shape_painter *painter, tecs_point from, tecs_point to, tecs_point shift, double step)
{
    tecs_point along = point_sub(to, from);
    int count = (int)fmin(ceil(tecs_hypot(along.x, along.y) / step), 1 << 16);
    for (int i = 0; i < count; i++)
        cover(painter, point_add(point_add(from, shift), point_scale(along, (i + 0.5) / count)));
}

// The rim is enough to keep walkers out of an area. It is drawn a little inside, so that an area that ends at a cell's
// edge leaves the next cell open.
static bool cover_outline(const tecs_shape_outline *outline, void *user)
{
    const shape_painter *painter = user;
    const tecs_point *points = outline->points.at;
    uint32_t count = outline->points.count;
    double step = fmin(painter->tracer.map->tile_width, painter->tracer.map->tile_height) / 4, area = 0;
    for (uint32_t i = 0; outline->closed && i < count; i++)
        area += points[i].x * points[(i + 1) % count].y - points[i].y * points[(i + 1) % count].x;
    for (uint32_t i = 0; i + !outline->closed < count; i++) {
        tecs_point from = points[i], to = points[(i + 1) % count], along = point_sub(to, from);
        double inward = area != 0 ? copysign(step / 8, area) / tecs_hypot(along.x, along.y) : 0;
        if (isfinite(inward))
            cover_line(painter, from, to, (tecs_point){-along.y * inward, along.x * inward}, step);
    }
    return true;
}

// ---- Layers ----

static bool read_block(shape_painter *painter, int layer, const tecs_cell_block *block, tile_effect *cache)
{
    tecs_terrain *terrain = painter->terrain;
    const tecs_tiled_map *map = painter->tracer.map;
    bool is_shifted = painter->offset.x != 0 || painter->offset.y != 0;
    for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++) {
        uint32_t gid = block->gids[slot];
        tile_effect *effect = &cache[gid % CACHED_TILES];
        if (gid && effect->gid != gid)
            *effect = effect_of(terrain, layer, gid);
        if (!gid || (effect->cost == NO_COST && !effect->is_solid && !effect->overhangs))
            continue;
        tecs_tiled_cell cell = tecs_block_cell(block, slot);
        terrain->has_overhangs |= effect->overhangs || is_shifted;
        if (effect->overhangs && !tecs_trace_cell(&painter->tracer, gid, tecs_tiled_tile_to_world(map, cell.x, cell.y)))
            return false;
        if (is_shifted) {
            tecs_point middle = point_add(tecs_tiled_tile_center(map, cell.x, cell.y), painter->offset);
            cell = tecs_tiled_world_to_tile(map, middle.x, middle.y);
        }
        uint32_t node =
            rect_contains(terrain->lattice.cells, cell.x, cell.y) ? tecs_lattice_node_of(&terrain->lattice, cell) : 0;
        if (node && terrain->costs[node] != SOLID_MARK)
            terrain->costs[node] = effect->is_solid          ? SOLID_MARK
                                   : effect->cost == NO_COST ? terrain->costs[node]
                                                             : effect->cost;
    }
    return true;
}

static bool read_layer(shape_painter *painter, int index)
{
    const tecs_tiled_layer *layer = &painter->tracer.map->layers[index];
    tile_effect cache[CACHED_TILES] = {0};
    painter->offset = layer->offset;
    for (uint32_t i = 0; layer->cells && i < layer->cells->blocks.count; i++)
        if (!read_block(painter, index, &layer->cells->blocks.at[i], cache))
            return false;
    for (int i = 0; i < layer->object_count; i++) {
        const tecs_tiled_object *object = &layer->objects[i];
        if (tecs_solids_has_object(painter->terrain->record, index, object) &&
            !tecs_solids_is_one_way(layer, object->properties) && !tecs_trace_object(&painter->tracer, object))
            return false;
    }
    return true;
}

bool tecs_terrain_read(tecs_terrain *terrain, int border)
{
    const tecs_tiled_map *map = &terrain->record->model->map;
    const tecs_lattice *lattice = &terrain->lattice;
    tecs_terrain_free(terrain);
    if (!tecs_lattice_init(&terrain->lattice, map, border))
        return false;
    size_t count = (size_t)lattice->width * lattice->height;
    if (!(terrain->costs = tecs_calloc(count, 1)) || !(terrain->covered = tecs_calloc(count, sizeof(bool))))
        return tecs_out_of_memory(map->path);
    for (int y = 0; y < lattice->cells.height; y++)
        for (int x = 0; x < lattice->cells.width; x++)
            terrain
                ->costs[tecs_lattice_node_of(lattice, (tecs_tiled_cell){lattice->cells.x + x, lattice->cells.y + y})] =
                NAV_UNIT_COST;

    shape_painter painter = {terrain, .tracer = {map, cover_outline, .user = &painter}};
    bool read = true;
    for (int i = 0; read && i < map->layer_count; i++)
        read = read_layer(&painter, i);
    tecs_free(painter.tracer.outline.points.at);
    for (size_t node = 0; node < count; node++)
        if (terrain->covered[node] || terrain->costs[node] == SOLID_MARK)
            terrain->costs[node] = NAV_CLOSED;
    return read;
}

bool tecs_terrain_update(tecs_terrain *terrain, tecs_tiled_cell cell)
{
    const tecs_tiled_map *map = &terrain->record->model->map;
    if (terrain->has_overhangs || !rect_contains(terrain->lattice.cells, cell.x, cell.y))
        return false;
    uint32_t node = tecs_lattice_node_of(&terrain->lattice, cell);
    bool is_solid = terrain->covered[node];
    int cost = NAV_UNIT_COST;
    for (int i = 0; i < map->layer_count; i++) {
        tile_effect effect = effect_of(terrain, i, tecs_tiled_get_tile(map, i, cell.x, cell.y));
        bool is_shifted = map->layers[i].offset.x != 0 || map->layers[i].offset.y != 0;
        if (effect.overhangs || (is_shifted && (effect.is_solid || effect.cost != NO_COST)))
            return false;
        is_solid |= effect.is_solid;
        cost = effect.cost == NO_COST ? cost : effect.cost;
    }
    terrain->costs[node] = is_solid ? NAV_CLOSED : cost;
    return true;
}

void tecs_terrain_free(tecs_terrain *terrain)
{
    tecs_free(terrain->costs);
    tecs_free(terrain->covered);
    *terrain = (tecs_terrain){terrain->record, terrain->property, .has_overhangs = false};
}
