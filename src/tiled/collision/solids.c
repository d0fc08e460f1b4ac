// Supplies a map's collision shapes. Each region of the boundaries is a block of cells or an object. Its key has the
// layer in its high bits, and the block's position or the object's index below. Keys decide which region owns a shared
// edge, so they must not depend on the order of edits.
#include "tiled/collision/solids.h"

#include "base/memory.h"
#include "tiled/model/shapes.h"

typedef struct tecs_solids {
    tecs_map_record *record;
    tecs_boundaries *boundaries;
    tecs_extent reach; // holds the shapes of any tile, however flipped, from the top left of its cell's box
    tecs_tracer tracer;
    ARRAY(tecs_point) moved;

    // Of what is being traced.
    tecs_point offset;
    bool one_way;
    tecs_extent box;
} tecs_solids;

enum {
    LAYER_SHIFT = 48,
    ROW_SHIFT = 24,
    COLUMN_MASK = (1 << ROW_SHIFT) - 1,
};

static uint64_t key_of(int layer, uint64_t place)
{
    return (uint64_t)layer << LAYER_SHIFT | place;
}

static uint64_t place_of(const tecs_cell_block *block)
{
    uint64_t column = (uint64_t)(block->corner.x + TECS_MAX_CELL) / TECS_BLOCK_SIDE;
    uint64_t row = (uint64_t)(block->corner.y + TECS_MAX_CELL) / TECS_BLOCK_SIDE;
    return row << ROW_SHIFT | column;
}

static const tecs_cell_block *block_at(const tecs_tiled_cells *cells, uint64_t key)
{
    int column = (int)(key & COLUMN_MASK), row = (int)(key >> ROW_SHIFT & COLUMN_MASK);
    return tecs_block_find(cells, column * TECS_BLOCK_SIDE - TECS_MAX_CELL, row * TECS_BLOCK_SIDE - TECS_MAX_CELL);
}

static bool is_filtered(const tecs_map_record *record)
{
    return record->filter.enabled;
}

// ---- What is solid ----

// A hidden layer collides only if its property `collides` is true, as on a layer that is drawn just for collision.
static bool may_collide(const tecs_tiled_layer *layer)
{
    return tecs_tiled_bool(layer->properties, "collides", layer->visible);
}

static bool collides(const tecs_tiled_layer *layer, tecs_tiled_properties own, bool has_shapes)
{
    return may_collide(layer) &&
           tecs_tiled_bool(own, "collides", has_shapes || tecs_tiled_bool(layer->properties, "collides", false));
}

bool tecs_solid_unfiltered(const tecs_tiled_map *map, int layer, uint32_t gid)
{
    tecs_tiled_tile tile = tecs_tiled_tile_of(map, gid);
    return collides(&map->layers[layer], tile.properties, tile.shape_count);
}

bool tecs_solids_has_tile(const tecs_map_record *record, int layer, uint32_t gid)
{
    if (!gid)
        return false;
    return is_filtered(record) ? tecs_filter_is_solid(&record->filter, layer, gid)
                               : tecs_solid_unfiltered(&record->model->map, layer, gid);
}

bool tecs_solids_has_object(const tecs_map_record *record, int layer, const tecs_tiled_object *object)
{
    const tecs_tiled_map *map = &record->model->map;
    if (tecs_factory_for(record->maps, object))
        return false;
    if (object->gid && is_filtered(record))
        return tecs_solids_has_tile(record, layer, object->gid);
    bool has_shapes = object->visible && tecs_tiled_tile_of(map, object->gid).shape_count;
    return collides(&map->layers[layer], object->properties, has_shapes);
}

// ---- Supplying shapes ----

static bool add_outline(const tecs_shape_outline *outline, void *user)
{
    tecs_solids *solids = user;
    solids->moved.count = 0;
    ARRAY_EACH (point, outline->points)
        if (!ARRAY_PUSH(solids->moved, (tecs_point){point->x + solids->offset.x, point->y + solids->offset.y}))
            return false;
    return tecs_boundaries_add(solids->boundaries, solids->moved.at, solids->moved.count, outline->closed,
                               tecs_tiled_bool(outline->properties, "oneWay", solids->one_way));
}

bool tecs_solids_is_one_way(const tecs_tiled_layer *layer, tecs_tiled_properties own)
{
    return tecs_tiled_bool(own, "oneWay", tecs_tiled_bool(layer->properties, "oneWay", false));
}

static bool supply_block(tecs_solids *solids, int layer, const tecs_cell_block *block)
{
    const tecs_tiled_map *map = solids->tracer.map;
    tecs_grid grid = tecs_grid_of(map);
    bool solid = false;
    for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++) {
        uint32_t gid = block->gids[slot];
        if (!slot || gid != block->gids[slot - 1]) {
            solid = tecs_solids_has_tile(solids->record, layer, gid);
            solids->one_way =
                solid && tecs_solids_is_one_way(&map->layers[layer], tecs_tiled_tile_of(map, gid).properties);
        }
        tecs_tiled_cell cell = tecs_block_cell(block, slot);
        if (solid && !tecs_trace_cell(&solids->tracer, gid, tecs_grid_corner(&grid, cell.x, cell.y)))
            return false;
    }
    return true;
}

static bool supply(tecs_boundaries *boundaries, uint64_t region, void *user)
{
    (void)boundaries;
    tecs_solids *solids = user;
    int index = (int)(region >> LAYER_SHIFT);
    const tecs_tiled_layer *layer = &solids->tracer.map->layers[index];
    solids->tracer.visit = add_outline;
    solids->offset = layer->offset;
    if (layer->cells)
        return supply_block(solids, index, block_at(layer->cells, region));
    const tecs_tiled_object *object = &layer->objects[(uint32_t)region];
    solids->one_way = tecs_solids_is_one_way(layer, object->properties);
    return !tecs_solids_has_object(solids->record, index, object) || tecs_trace_object(&solids->tracer, object);
}

// ---- Declaring regions ----

static bool measure_outline(const tecs_shape_outline *outline, void *user)
{
    tecs_solids *solids = user;
    ARRAY_EACH (point, outline->points)
        extent_include(&solids->box, *point);
    return true;
}

static void begin_measuring(tecs_solids *solids)
{
    solids->tracer.visit = measure_outline;
    solids->box = NO_EXTENT;
}

static bool measure_reach(tecs_solids *solids)
{
    const tecs_tiled_map *map = solids->tracer.map;
    uint32_t step = map->orientation == TECS_TILED_HEXAGONAL ? 1 : 2; // elsewhere the lowest flag does nothing
    begin_measuring(solids);
    bool measured = tecs_trace_cell(&solids->tracer, 0, (tecs_point){0});
    for (int set = 0; set < map->tileset_count; set++) {
        for (int i = 0; i < map->tilesets[set].tile_count; i++) {
            const tecs_tiled_tile *tile = &map->tilesets[set].tiles[i];
            uint32_t gid = tile->shape_count ? tecs_tiled_gid(map, set, tile->id) : 0;
            for (uint32_t flags = 0; gid && measured && flags < 16; flags += step)
                measured = tecs_trace_cell(&solids->tracer, gid | flags << 28, (tecs_point){0});
        }
    }
    solids->reach = solids->box;
    return measured;
}

// The margin covers rounding.
static tecs_extent extent_of(tecs_extent box, tecs_point offset)
{
    const double margin = 1.0 / 64;
    return (tecs_extent){box.left + offset.x - margin, box.top + offset.y - margin, box.right + offset.x + margin,
                         box.bottom + offset.y + margin};
}

static tecs_extent cells_extent(const tecs_solids *solids, int layer, tecs_tiled_cell first, int side)
{
    tecs_grid grid = tecs_grid_of(solids->tracer.map);
    tecs_extent box = tecs_corners_extent(&grid, (tecs_rect){first.x, first.y, side, side}), reach = solids->reach;
    return extent_of(
        (tecs_extent){box.left + reach.left, box.top + reach.top, box.right + reach.right, box.bottom + reach.bottom},
        solids->tracer.map->layers[layer].offset);
}

static bool declare_block(const tecs_solids *solids, int layer, const tecs_cell_block *block)
{
    return tecs_boundaries_declare(solids->boundaries, key_of(layer, place_of(block)),
                                   cells_extent(solids, layer, block->corner, TECS_BLOCK_SIDE));
}

static bool declare_layer(tecs_solids *solids, int index)
{
    const tecs_tiled_layer *layer = &solids->tracer.map->layers[index];
    if (!is_filtered(solids->record) && !may_collide(layer))
        return true;
    for (uint32_t i = 0; layer->cells && i < layer->cells->blocks.count; i++)
        if (!declare_block(solids, index, &layer->cells->blocks.at[i]))
            return false;
    for (int i = 0; i < layer->object_count; i++) {
        const tecs_tiled_object *object = &layer->objects[i];
        bool undecided = object->gid && is_filtered(solids->record); // a host's filter answers later
        begin_measuring(solids);
        if ((undecided || tecs_solids_has_object(solids->record, index, object)) &&
            !tecs_trace_object(&solids->tracer, object))
            return false;
        if (solids->box.left <= solids->box.right &&
            !tecs_boundaries_declare(solids->boundaries, key_of(index, (uint32_t)i),
                                     extent_of(solids->box, layer->offset)))
            return false;
    }
    return true;
}

static bool declare_layers(tecs_solids *solids)
{
    for (int layer = 0; layer < solids->tracer.map->layer_count; layer++)
        if (!declare_layer(solids, layer))
            return false;
    return true;
}

// ---- The map's boundaries ----

tecs_boundaries *tecs_solids_boundaries(tecs_map_record *record)
{
    if (record->solids)
        return record->solids->boundaries;
    tecs_solids *solids = record->solids = tecs_malloc(sizeof *solids);
    if (!solids) {
        tecs_out_of_memory(NULL);
        return NULL;
    }
    *solids = (tecs_solids){.record = record,
                            .boundaries = tecs_boundaries_create(supply, solids),
                            .tracer = {.map = &record->model->map, .user = solids}};
    if (solids->boundaries && measure_reach(solids) && declare_layers(solids))
        return solids->boundaries;
    tecs_solids_free(record);
    return NULL;
}

bool tecs_solids_edit(tecs_map_record *record, int layer, tecs_tiled_cell cell, uint32_t before)
{
    const tecs_solids *solids = record->solids;
    if (!solids)
        return true;
    const tecs_cell_block *block = tecs_block_find(record->model->map.layers[layer].cells, cell.x, cell.y);
    uint32_t gid = block->gids[tecs_block_slot(cell.x, cell.y)];
    // A host's filter may answer later that the tile is solid, so with a filter the block is always declared.
    bool matters =
        tecs_solids_has_tile(solids->record, layer, before) || tecs_solids_has_tile(solids->record, layer, gid);
    if (matters)
        tecs_boundaries_edit(solids->boundaries, cells_extent(solids, layer, cell, 1));
    return !(matters || is_filtered(record)) || declare_block(solids, layer, block);
}

bool tecs_solids_edit_block(const tecs_map_record *record, int layer, const tecs_cell_block *block)
{
    const tecs_solids *solids = record->solids;
    if (!solids || !(is_filtered(record) || may_collide(&record->model->map.layers[layer])))
        return true;
    tecs_boundaries_edit(solids->boundaries, cells_extent(solids, layer, block->corner, TECS_BLOCK_SIDE));
    return declare_block(solids, layer, block);
}

void tecs_solids_edit_all(tecs_map_record *record)
{
    record->filter_changes++;
    if (record->solids)
        tecs_boundaries_edit(record->solids->boundaries, (tecs_extent){-1e30, -1e30, 1e30, 1e30});
}

bool tecs_solids_refilter(tecs_map_record *record)
{
    tecs_solids_edit_all(record);
    return !record->solids || declare_layers(record->solids);
}

void tecs_solids_free(tecs_map_record *record)
{
    tecs_solids *solids = record->solids;
    if (!solids)
        return;
    tecs_boundaries_destroy(solids->boundaries);
    tecs_free(solids->tracer.outline.points.at);
    tecs_free(solids->moved.at);
    tecs_free(solids);
    record->solids = NULL;
}
