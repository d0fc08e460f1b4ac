// Which tileset holds each gid, and whether a chunk can show it.
#include "base/memory.h"
#include "tiled/model/read/reader.h"

static bool is_boxed(const tecs_tiled_tileset *tileset, const tecs_tiled_map *map)
{
    return tileset->fit_grid && tileset->keep_aspect &&
           (int64_t)tileset->tile_width * map->tile_height != (int64_t)tileset->tile_height * map->tile_width;
}

static bool needs_sprite(const tecs_tiled_tile *tile)
{
    return tile->frame_count || tecs_tiled_number(tile->properties, "ySortOffset", 0) != 0;
}

// An image that has grown since the map was saved reaches into the next tileset's gids.
uint32_t tecs_tileset_end(const tecs_model *model, int index)
{
    const tecs_tiled_tileset *tileset = &model->tilesets.at[index];
    uint32_t end = tileset->first_gid + (uint32_t)tecs_id_end(tileset);
    return (uint32_t)index + 1 < model->tilesets.count && tileset[1].first_gid < end ? tileset[1].first_gid : end;
}

static void claim_gids(tecs_model *model, int index)
{
    const tecs_tiled_tileset *tileset = &model->tilesets.at[index];
    uint16_t *owners = model->owners + tileset->first_gid;
    int count = (int)(tecs_tileset_end(model, index) - tileset->first_gid);
    bool atlas = tecs_is_atlas(tileset), boxed = is_boxed(tileset, &model->map);
    model->chunked[index] = atlas && !boxed;
    for (int id = 0; atlas && id < count; id++)
        owners[id] = (index + 1) | (boxed ? TECS_OWNER_BOXED : 0);
    for (int t = 0; t < tileset->tile_count && tileset->tiles[t].id < count; t++) {
        if (!atlas || needs_sprite(&tileset->tiles[t])) {
            owners[tileset->tiles[t].id] = TECS_OWNER_SPRITE;
            model->chunked[index] = false;
        }
    }
}

void tecs_find_owners(tecs_reader *reader, const tecs_node *map)
{
    tecs_model *model = reader->model;
    model->owners = tecs_calloc(model->gid_end, sizeof *model->owners);
    model->chunked = tecs_keep_zeroed(reader, map, model->tilesets.count, sizeof *model->chunked);
    if (!model->owners)
        tecs_check(reader, map, tecs_out_of_memory(NULL));
    if (!model->owners || reader->failed)
        return;
    for (uint32_t i = 0; i < model->tilesets.count; i++)
        claim_gids(model, (int)i);
    model->first_gap = 1;
    while (model->first_gap < model->gid_end && model->owners[model->first_gap])
        model->first_gap++;
}

bool tecs_all_chunked(const tecs_model *model)
{
    return !model->tilesets.count || !memchr(model->chunked, false, model->tilesets.count);
}

bool tecs_count_sprites(const uint32_t *gids, size_t count, void *sprite_count)
{
    tecs_sprite_counter *so_far = sprite_count;
    for (size_t i = 0; i < count; i++)
        so_far->sprites += tecs_model_owner(so_far->model, gids[i]) == TECS_OWNER_SPRITE;
    return so_far->sprites <= TECS_MAX_SPRITES ||
           tecs_fail("more than %d cells are animated or from collections", TECS_MAX_SPRITES);
}

bool tecs_check_sprites(const tecs_model *model)
{
    size_t cells = 0;
    ARRAY_EACH (layer, model->layers)
        cells += layer->cells ? (size_t)layer->cells->blocks.count * TECS_BLOCK_CELLS : 0;
    if (cells <= TECS_MAX_SPRITES || tecs_all_chunked(model))
        return true;
    tecs_sprite_counter sprite_count = {model, 0};
    ARRAY_EACH (layer, model->layers)
        for (uint32_t i = 0; layer->visible && layer->cells && i < layer->cells->blocks.count; i++)
            if (!tecs_count_sprites(layer->cells->blocks.at[i].gids, TECS_BLOCK_CELLS, &sprite_count))
                return false;
    return true;
}

static bool is_invalid_gid(const tecs_model *model, uint32_t gid, uint32_t gid_end)
{
    uint32_t id = gid & TECS_TILED_GID_MASK;
    return (gid != 0) & !model->owners[id < gid_end ? id : 0];
}

size_t tecs_clear_invalid_gids(const tecs_model *model, tecs_tiled_cells *cells, uint32_t gid_end,
                               tecs_invalid_gid *first)
{
    size_t count = 0;
    uint32_t valid_ids = (model->first_gap < gid_end ? model->first_gap : gid_end) - 1;
    ARRAY_EACH (block, cells->blocks) {
        if (tecs_block_within(block, 1, valid_ids))
            continue;
        for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++) {
            if (__builtin_expect(!is_invalid_gid(model, block->gids[slot], gid_end), 1))
                continue;
            uint32_t id = block->gids[slot] & TECS_TILED_GID_MASK; // an empty cell may carry flips
            if (id && !count++)
                *first = (tecs_invalid_gid){tecs_block_cell(block, slot), id};
            block->gids[slot] = 0;
        }
    }
    return count;
}
