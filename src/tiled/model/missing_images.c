// Lists a map's missing images, and finds what shows them.
#include "base/hash.h"
#include "base/memory.h"
#include "tiled/model/model.h"

// Returns the place in the list plus one, or 0.
static uint32_t find(const tecs_missing_images *missing, const char *path)
{
    uint64_t hash = missing->list.count ? tecs_hash_text(path) : 0;
    for (uint32_t probe = 0, found; (found = tecs_index_next(&missing->by_path, hash, &probe));)
        if (strcmp(missing->list.at[found - 1].path, path) == 0)
            return found;
    return 0;
}

bool tecs_missing_images_add(tecs_missing_images *missing, tecs_missing_image image)
{
    return ARRAY_PUSH(missing->list, image) &&
           tecs_index_add(&missing->by_path, tecs_hash_text(image.path), missing->list.count);
}

void tecs_missing_images_free(tecs_missing_images *missing)
{
    tecs_free(missing->list.at);
    tecs_free(missing->by_gid);
    tecs_index_free(&missing->by_path);
}

bool tecs_image_is_missing(const tecs_model *model, const char *path)
{
    return find(&model->missing, path);
}

static uint32_t find_for_tile(const tecs_model *model, const tecs_tiled_tileset *tileset, const tecs_tiled_tile *tile)
{
    uint32_t found = find(&model->missing, tile->image.path);
    for (int i = 0; !found && i < tile->frame_count; i++)
        found = find(&model->missing, tecs_tileset_tile(tileset, tile->frames[i].id).image.path);
    return found;
}

static void index_tileset(tecs_model *model, int index)
{
    const tecs_tiled_tileset *tileset = &model->tilesets.at[index];
    uint32_t *by_id = model->missing.by_gid + tileset->first_gid, atlas = find(&model->missing, tileset->image.path);
    int count = (int)(tecs_tileset_end(model, index) - tileset->first_gid);
    for (int id = 0; atlas && id < count; id++)
        by_id[id] = atlas;
    for (int t = 0; !*tileset->image.path && t < tileset->tile_count && tileset->tiles[t].id < count; t++)
        by_id[tileset->tiles[t].id] = find_for_tile(model, tileset, &tileset->tiles[t]);
}

bool tecs_missing_images_index_tiles(tecs_model *model)
{
    if (!model->missing.list.count)
        return true;
    if (!(model->missing.by_gid = tecs_calloc(model->gid_end, sizeof *model->missing.by_gid)))
        return tecs_out_of_memory(NULL);
    for (uint32_t i = 0; i < model->tilesets.count; i++)
        index_tileset(model, (int)i);
    return true;
}

static bool fail_if_found(const tecs_model *model, uint32_t found, bool visible)
{
    const tecs_missing_image *image = found ? &model->missing.list.at[found - 1] : NULL;
    return !image || !(visible || image->is_tileset) || tecs_fail_with(image->code, "%s", image->error);
}

bool tecs_check_tile_image(const tecs_model *model, uint32_t gid, bool visible)
{
    gid &= TECS_TILED_GID_MASK;
    return !model->missing.by_gid || gid >= model->gid_end || fail_if_found(model, model->missing.by_gid[gid], visible);
}

static bool check_layer(const tecs_model *model, const tecs_tiled_layer *layer)
{
    for (int i = 0; i < layer->object_count; i++)
        if (!tecs_check_tile_image(model, layer->objects[i].gid, layer->visible && layer->objects[i].visible))
            return false;
    for (uint32_t i = 0; layer->cells && i < layer->cells->blocks.count; i++)
        for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++)
            if (!tecs_check_tile_image(model, layer->cells->blocks.at[i].gids[slot], layer->visible))
                return false;
    return fail_if_found(model, find(&model->missing, layer->image.path), layer->visible);
}

bool tecs_check_needed_images(const tecs_model *model)
{
    ARRAY_EACH (layer, model->layers)
        if (model->missing.list.count && !check_layer(model, layer))
            return false;
    return true;
}
