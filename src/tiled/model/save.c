// A saved model is a list of parts, each after its 64-bit size: the sources, then the blocks of each tile layer.
#include "tiled/model/reader.h"

static bool append_part(tecs_buffer *out, const void *data, size_t size)
{
    size_t start = tecs_part_begin(out);
    return start && tecs_buffer_append(out, data, size) && tecs_part_end(out, start);
}

bool tecs_model_save(const tecs_model *model, tecs_buffer *out)
{
    bool saved = append_part(out, model->sources.data, model->sources.size);
    ARRAY_EACH (layer, model->layers)
        if (saved && layer->cells)
            saved = append_part(out, layer->cells->blocks.at, layer->cells->blocks.count * sizeof(tecs_block));
    return saved;
}

static bool is_corner(int coordinate)
{
    return coordinate % TECS_BLOCK_SIDE == 0 && coordinate >= -TECS_MAX_CELL && coordinate < TECS_MAX_CELL;
}

static bool restore_cells(const tecs_model *model, tecs_tiled_layer *layer, tecs_span *saved)
{
    tecs_span blocks;
    if (!tecs_span_part(saved, &blocks))
        return tecs_fail("its copy in the snapshot is cut short");
    if (!ARRAY_RESERVE(layer->cells->blocks, blocks.left / sizeof(tecs_block)))
        return false;
    for (tecs_block read; blocks.left;) {
        if (!tecs_span_read(&blocks, &read, sizeof read) || !is_corner(read.corner.x) || !is_corner(read.corner.y))
            return tecs_fail("its copy in the snapshot is damaged");
        tecs_block *block = tecs_block_make(layer->cells, read.corner.x, read.corner.y);
        if (!block)
            return false;
        *block = read;
    }
    tecs_clear_strays(model, layer->cells, model->gid_end, &(tecs_stray){0}); // an image may have shrunk since
    if (model->map.infinite)
        layer->area = tecs_cells_area(layer->cells);
    return true;
}

tecs_model *tecs_model_restore(const tecs_root *root, const char *path, tecs_span saved)
{
    tecs_span sources;
    if (!tecs_span_part(&saved, &sources)) {
        tecs_fail("%s: its copy in the snapshot is cut short", path);
        return NULL;
    }
    tecs_model *model = tecs_model_read_saved(root, path, sources);
    if (!model)
        return NULL;
    bool restored = true;
    ARRAY_EACH (layer, model->layers)
        restored = restored && (!layer->cells || restore_cells(model, layer, &saved));
    if (restored && tecs_check_sprites(model))
        return model;
    tecs_fail("%s: %s", path, tecs_error());
    tecs_model_free(model);
    return NULL;
}
