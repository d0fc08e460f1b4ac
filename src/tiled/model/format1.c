// A saved map is a list of parts, each after its 64-bit size: the documents, then the blocks of each tile layer.
#include "tiled/model/format1.h"

#include "base/hash.h"
#include "tiled/model/edit.h"
#include "tiled/model/read/reader.h"

typedef struct saved_block {
    tecs_tiled_cell corner;
    uint8_t edited[TECS_BLOCK_CELLS / 8];
    uint32_t gids[TECS_BLOCK_CELLS];
} saved_block;

typedef bool block_fn(const saved_block *block, uint32_t layer, void *user);

static bool visit_blocks(const tecs_model *model, tecs_span saved, block_fn *visit, void *user)
{
    tecs_span part;
    tecs_span_part(&saved, &part);
    for (uint32_t layer = 0; layer < model->layers.count; layer++) {
        if (!model->layers.at[layer].cells)
            continue;
        if (!tecs_span_part(&saved, &part))
            return tecs_span_damaged();
        for (saved_block block; part.left;) {
            if (!tecs_span_read(&part, &block, sizeof block) || !tecs_is_block_corner(block.corner))
                return tecs_span_damaged();
            if (!visit(&block, layer, user))
                return false;
        }
    }
    return true;
}

static bool is_edited(const saved_block *block, int slot)
{
    return block->edited[slot / 8] >> slot % 8 & 1;
}

static tecs_model *read_documents(const tecs_root *root, const char *path, tecs_span saved, bool sizes_stated)
{
    tecs_span sources;
    if (tecs_span_part(&saved, &sources))
        return tecs_model_read_saved(root, path, sources, sizes_stated);
    tecs_fail("%s: its copy in the snapshot is cut short", path);
    return NULL;
}

// An atlas was cut by the size of its image, which the snapshot lacks. The size that the documents state stands in for
// it, unless today's files show that this very statement is wrong.
static void correct_columns(tecs_tiled_tileset *tileset, const tecs_model *today)
{
    uint32_t misstated = tecs_index_find(&today->misstated_widths, tecs_hash_text(tileset->image.path));
    if (!misstated || misstated != (uint32_t)tileset->image.width)
        return;
    ARRAY_EACH (other, today->tilesets)
        if (strcmp(other->image.path, tileset->image.path) == 0 && other->tile_width == tileset->tile_width)
            tileset->columns = other->columns;
}

tecs_model *tecs_format1_describe(const tecs_root *root, const char *path, tecs_span saved, const tecs_model *today)
{
    tecs_model *model = read_documents(root, path, saved, true);
    for (uint32_t i = 0; model && today && i < model->tilesets.count; i++)
        correct_columns(&model->tilesets.at[i], today);
    return model;
}

static bool write_edits(const saved_block *block, uint32_t layer, void *out)
{
    tecs_edit_block edits = {.layer = layer, .corner = block->corner};
    memcpy(edits.edited, block->edited, sizeof edits.edited);
    size_t count = 0;
    for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++)
        if (is_edited(block, slot))
            edits.gids[count++] = block->gids[slot];
    return !count || tecs_edit_block_write(&edits, out);
}

bool tecs_format1_edits(const tecs_model *described, tecs_span saved, tecs_buffer *out)
{
    size_t start = out->size;
    return visit_blocks(described, saved, write_edits, out) && tecs_edits_end(out, start, NULL);
}

static bool fill_block(const saved_block *saved, uint32_t layer, void *user)
{
    const tecs_model *model = user;
    tecs_cell_block *block = tecs_block_make(model->layers.at[layer].cells, saved->corner.x, saved->corner.y);
    for (int slot = 0; block && slot < TECS_BLOCK_CELLS; slot++)
        block->gids[slot] = is_edited(saved, slot) ? 0 : saved->gids[slot];
    return block;
}

tecs_model *tecs_format1_model(const tecs_root *root, const char *path, tecs_span saved)
{
    tecs_model *model = read_documents(root, path, saved, false);
    if (!model)
        return NULL;
    bool filled = visit_blocks(model, saved, fill_block, model);
    ARRAY_EACH (layer, model->layers) {
        if (!layer->cells)
            continue;
        tecs_clear_invalid_gids(model, layer->cells, model->gid_end,
                                &(tecs_invalid_gid){0}); // an image may have shrunk since
        if (model->map.infinite)
            layer->area = tecs_cells_area(layer->cells);
    }
    if (filled && tecs_check_sprites(model))
        return model;
    tecs_wrap_error("%s", path);
    tecs_model_free(model);
    return NULL;
}
