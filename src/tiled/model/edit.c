#include "tiled/model/model.h"

static bool is_edited(const tecs_block *block, int slot)
{
    return block->edited[slot / 8] >> slot % 8 & 1;
}

static bool can_edit(const tecs_model *model, int index, int x, int y, uint32_t gid)
{
    static const tecs_tiled_rect everywhere = {-TECS_MAX_CELL, -TECS_MAX_CELL, 2 * TECS_MAX_CELL, 2 * TECS_MAX_CELL};
    const tecs_tiled_map *map = &model->map;
    if (index < 0 || index >= map->layer_count)
        return tecs_fail("%s has no layer with index %d", map->path, index);
    const tecs_tiled_layer *layer = &map->layers[index];
    if (!layer->cells)
        return tecs_fail("layer \"%s\" of %s is no tile layer", layer->name, map->path);
    if (!tecs_rect_holds(map->infinite ? everywhere : layer->area, x, y))
        return tecs_fail("cell %d,%d lies outside layer \"%s\" of %s", x, y, layer->name, map->path);
    return !gid || tecs_model_owner(model, gid) ||
           tecs_fail("no tileset of %s holds tile %u", map->path, gid & TECS_TILED_GID_MASK);
}

tecs_block *tecs_model_edit(tecs_model *model, int index, int x, int y, uint32_t gid, uint32_t *before)
{
    if (!can_edit(model, index, x, y, gid))
        return NULL;
    tecs_tiled_layer *layer = &model->layers.at[index];
    tecs_block *block = tecs_block_make(layer->cells, x, y);
    if (!block)
        return NULL;
    int slot = tecs_block_slot(x, y);
    *before = block->gids[slot];
    block->gids[slot] = gid;
    block->edited[slot / 8] |= 1 << slot % 8;
    if (model->map.infinite && gid)
        layer->area = tecs_rect_union(
            layer->area, (tecs_tiled_rect){block->corner.x, block->corner.y, TECS_BLOCK_SIDE, TECS_BLOCK_SIDE});
    model->map.revision++;
    return block;
}

// ---- Carrying edits over to a map that was read anew ----

// Layers have had ids since Tiled 1.2.
static int same_layer(const tecs_tiled_map *map, const tecs_tiled_layer *old)
{
    for (int i = 0; old->id && i < map->layer_count; i++)
        if (map->layers[i].id == old->id)
            return i;
    return old->id ? -1 : tecs_tiled_layer_named(map, old->name);
}

static uint32_t same_tile(const tecs_tiled_map *map, const tecs_tiled_map *old_map, uint32_t old_gid)
{
    const tecs_tiled_tileset *old = tecs_tiled_tileset_of(old_map, old_gid);
    for (int i = 0; old && i < map->tileset_count; i++) {
        const tecs_tiled_tileset *tileset = &map->tilesets[i];
        if (strcmp(tileset->path, old->path) != 0 || (!*old->path && strcmp(tileset->name, old->name) != 0))
            continue;
        uint32_t gid = tecs_tiled_gid(map, i, (int)((old_gid & TECS_TILED_GID_MASK) - old->first_gid));
        return gid ? gid | (old_gid & ~TECS_TILED_GID_MASK) : 0;
    }
    return 0;
}

static bool take_block(tecs_model *model, int layer, const tecs_model *old, const tecs_block *block)
{
    static const uint8_t untouched[sizeof block->edited];
    if (memcmp(block->edited, untouched, sizeof untouched) == 0)
        return true;
    for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++) {
        tecs_tiled_cell cell = tecs_block_cell(block, slot);
        uint32_t gid = same_tile(&model->map, &old->map, block->gids[slot]);
        bool fits =
            is_edited(block, slot) && (gid || !block->gids[slot]) && can_edit(model, layer, cell.x, cell.y, gid);
        if (fits && !tecs_model_edit(model, layer, cell.x, cell.y, gid, &(uint32_t){0}))
            return false;
    }
    return true;
}

bool tecs_model_take_edits(tecs_model *model, const tecs_model *old)
{
    ARRAY_EACH (old_layer, old->layers) {
        int layer = old_layer->cells ? same_layer(&model->map, old_layer) : -1;
        for (uint32_t i = 0; layer >= 0 && i < old_layer->cells->blocks.count; i++)
            if (!take_block(model, layer, old, &old_layer->cells->blocks.at[i]))
                return false;
    }
    return true;
}
