// Edits cells, writes the edits as bytes, and applies them to another version of the map.
#include "tiled/model/edit.h"

#include "base/assert.h"
#include "base/hash.h"
#include "base/memory.h"
#include "tiled/model/cell_samples.h"

#include <stdio.h>

static bool can_edit(const tecs_model *model, int index, int x, int y, uint32_t gid)
{
    static const tecs_rect everywhere = {-TECS_MAX_CELL, -TECS_MAX_CELL, 2 * TECS_MAX_CELL, 2 * TECS_MAX_CELL};
    const tecs_tiled_map *map = &model->map;
    if (index < 0 || index >= map->layer_count)
        return tecs_fail("%s has no layer with index %d", map->path, index);
    const tecs_tiled_layer *layer = &map->layers[index];
    if (!layer->cells)
        return tecs_fail("layer \"%s\" of %s is no tile layer", layer->name, map->path);
    if (!rect_contains(map->infinite ? everywhere : layer->area, x, y))
        return tecs_fail("cell %d,%d lies outside layer \"%s\" of %s", x, y, layer->name, map->path);
    return !gid || tecs_model_owner(model, gid) ||
           tecs_fail("no tileset of %s holds tile %u", map->path, gid & TECS_TILED_GID_MASK);
}

// The block of a cell, with a copy of what the file has there.
static tecs_cell_block *open_block(tecs_tiled_layer *layer, int x, int y)
{
    tecs_tiled_cells *cells = layer->cells;
    tecs_cell_block *block = tecs_block_find(cells, x, y);
    if (block && block->original)
        return block;
    bool added = !block;
    tecs_original_block *original = tecs_malloc(sizeof *original);
    if (!original || !ARRAY_RESERVE(cells->originals, (size_t)cells->originals.count + 1) ||
        !(block = tecs_block_make(cells, x, y))) {
        tecs_free(original);
        tecs_out_of_memory(NULL);
        return NULL;
    }
    *original = (tecs_original_block){block->corner, (uint32_t)(block - cells->blocks.at), .added = added};
    memcpy(original->gids, block->gids, sizeof block->gids);
    if (cells->originals.count)
        cells->unsorted |=
            tecs_compare_cells(cells->originals.at[cells->originals.count - 1]->corner, block->corner) > 0;
    else
        cells->file_area = layer->area;
    block->original = cells->originals.at[cells->originals.count++] = original;
    return block;
}

static void use_block(const tecs_model *model, tecs_tiled_layer *layer, const tecs_cell_block *block)
{
    ASSERT(block->original);
    if (!model->map.infinite)
        return;
    block->original->used = true;
    layer->area =
        rect_union(layer->area, (tecs_rect){block->corner.x, block->corner.y, TECS_BLOCK_SIDE, TECS_BLOCK_SIDE});
}

tecs_cell_block *tecs_model_edit(tecs_model *model, int index, int x, int y, uint32_t gid, uint32_t *before)
{
    tecs_cell_block *block = can_edit(model, index, x, y, gid) ? open_block(&model->layers.at[index], x, y) : NULL;
    if (!block)
        return NULL;
    *before = block->gids[tecs_block_slot(x, y)];
    block->gids[tecs_block_slot(x, y)] = gid;
    if (gid)
        use_block(model, &model->layers.at[index], block);
    uint32_t revision = ++model->map.revision;
    model->recent_edits[revision % TECS_RECENT_EDITS] = (tecs_recent_edit){revision, {x, y}};
    return block;
}

void tecs_edits_undo(tecs_model *model)
{
    ARRAY_EACH (layer, model->layers) {
        if (!layer->cells || !layer->cells->originals.count)
            continue;
        layer->area = layer->cells->file_area;
        ARRAY_EACH (original, layer->cells->originals) {
            tecs_cell_block *block = &layer->cells->blocks.at[(*original)->block];
            ASSERT(block->original == *original);
            (*original)->undone = tecs_hash(block->gids, sizeof block->gids);
            (*original)->used = false;
            memcpy(block->gids, (*original)->gids, sizeof block->gids);
        }
    }
    model->map.revision++;
}

bool tecs_changed_since_undo(const tecs_cell_block *block)
{
    return block->original && block->original->undone != tecs_hash(block->gids, sizeof block->gids);
}

// ---- Writing ----

static bool is_edited(const tecs_edit_block *block, int slot)
{
    return block->edited[slot / 8] >> slot % 8 & 1;
}

static size_t count_edited(const tecs_edit_block *block)
{
    size_t count = 0;
    for (size_t i = 0; i < sizeof block->edited; i++)
        count += (size_t)__builtin_popcount(block->edited[i]);
    return count;
}

bool tecs_edit_block_write(const tecs_edit_block *block, tecs_buffer *out)
{
    return tecs_buffer_append(out, block, offsetof(tecs_edit_block, gids) + count_edited(block) * sizeof(uint32_t));
}

// A block that is empty again is still written if it has widened an infinite layer's area.
static bool write_block(const tecs_cell_block *block, uint32_t layer, tecs_buffer *out)
{
    const tecs_original_block *original = block->original;
    tecs_edit_block edits = {.layer = layer, .corner = block->corner};
    size_t count = 0;
    for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++) {
        if (block->gids[slot] == original->gids[slot])
            continue;
        edits.edited[slot / 8] |= 1 << slot % 8;
        edits.gids[count++] = block->gids[slot];
    }
    return !(count || (original->added && original->used)) || tecs_edit_block_write(&edits, out);
}

static bool write_blocks(const tecs_model *model, tecs_buffer *out)
{
    for (uint32_t layer = 0; layer < model->layers.count; layer++) {
        tecs_tiled_cells *cells = model->layers.at[layer].cells;
        if (!cells)
            continue;
        tecs_sort_originals(cells);
        ARRAY_EACH (original, cells->originals)
            if (!write_block(&cells->blocks.at[(*original)->block], layer, out))
                return false;
    }
    return true;
}

bool tecs_edits_end(tecs_buffer *out, size_t start, const tecs_model *model)
{
    if (out->size == start)
        return true;
    tecs_cell_samples samples = {0};
    if (model)
        tecs_cell_samples_pick(&samples, model);
    return tecs_buffer_append(out, samples.at, samples.count * sizeof *samples.at) &&
           tecs_append_u32(out, samples.count);
}

bool tecs_edits_write(const tecs_model *model, tecs_buffer *out)
{
    size_t start = out->size;
    return write_blocks(model, out) && tecs_edits_end(out, start, model);
}

// ---- Reading ----

// Takes the samples off the end of `edits`, which leaves only the blocks.
static bool take_samples(tecs_span *edits, tecs_cell_samples *samples)
{
    samples->count = 0;
    if (!edits->left)
        return true;
    if (!tecs_span_read_last(edits, &samples->count, sizeof samples->count) || samples->count > TECS_MAX_CELL_SAMPLES ||
        !tecs_span_read_last(edits, samples->at, samples->count * sizeof *samples->at))
        return tecs_span_damaged();
    for (uint32_t i = 0; i < samples->count; i++)
        if (!tecs_is_block_corner(tecs_block_corner(samples->at[i].cell.x, samples->at[i].cell.y)))
            return tecs_span_damaged();
    return true;
}

static bool read_block(tecs_span *edits, tecs_edit_block *block)
{
    return tecs_span_read(edits, block, offsetof(tecs_edit_block, gids)) &&
           tecs_span_read(edits, block->gids, count_edited(block) * sizeof(uint32_t));
}

bool tecs_edits_check(tecs_span edits, const tecs_tiled_map *summary)
{
    if (!take_samples(&edits, &(tecs_cell_samples){0}))
        return false;
    for (tecs_edit_block block; edits.left;)
        if (!read_block(&edits, &block) || block.layer >= (uint32_t)summary->layer_count ||
            summary->layers[block.layer].kind != TECS_TILED_TILES || !tecs_is_block_corner(block.corner))
            return tecs_span_damaged();
    return true;
}

typedef enum loss_cause {
    LAYER_GONE,
    CELL_GONE,
    TILE_GONE,
    LOSS_CAUSES
} loss_cause;

// The edits of one layer that are lost for one cause.
typedef struct loss {
    size_t count;
    tecs_tiled_cell cell; // of the first
    uint32_t gid;
} loss;

typedef struct applier {
    tecs_model *model;
    const tecs_map_match *match;
    tecs_line_fn *note;
    void *user;
    tecs_tiled_cell shift;
    uint32_t layer; // in the summary
    loss losses[LOSS_CAUSES];
} applier;

static void describe_cause(const applier *a, loss_cause cause, char *out, size_t size)
{
    uint32_t gid = a->losses[cause].gid & TECS_TILED_GID_MASK;
    const tecs_tiled_tileset *tileset = tecs_tiled_tileset_of(a->match->from, gid);
    if (cause == TILE_GONE && tileset)
        snprintf(out, size, "tile %u of tileset \"%s\" is gone", gid - tileset->first_gid, tileset->name);
    else
        snprintf(out, size, "%s",
                 cause == CELL_GONE    ? "the layer no longer reaches there"
                 : cause == LAYER_GONE ? "the layer is gone"
                                       : "its tile is gone");
}

static void note_losses(applier *a)
{
    for (loss_cause cause = 0; cause < LOSS_CAUSES; cause++) {
        loss lost = a->losses[cause];
        if (!lost.count)
            continue;
        char why[256], line[1024];
        describe_cause(a, cause, why, sizeof why);
        snprintf(line, sizeof line, "layer \"%s\", cell %d,%d: the game's edit is dropped, since %s (%zu such cell%s)",
                 a->match->from->layers[a->layer].name, lost.cell.x, lost.cell.y, why, lost.count,
                 lost.count == 1 ? "" : "s");
        a->note(line, a->user);
        a->losses[cause].count = 0;
    }
}

static bool apply_cell(applier *a, tecs_tiled_cell cell, uint32_t saved_gid)
{
    int layer = a->match->layers[a->layer], x = cell.x + a->shift.x, y = cell.y + a->shift.y;
    uint32_t gid = tecs_match_gid(a->match, saved_gid);
    bool has_tile = !saved_gid || tecs_model_owner(a->model, gid);
    bool has_cell = layer >= 0 && (a->model->map.infinite || rect_contains(a->model->layers.at[layer].area, x, y));
    if (has_tile && has_cell)
        return tecs_model_edit(a->model, layer, x, y, gid, &(uint32_t){0});
    loss *lost = &a->losses[layer < 0 ? LAYER_GONE : has_cell ? TILE_GONE : CELL_GONE];
    if (!lost->count++)
        *lost = (loss){1, cell, saved_gid};
    return true;
}

static bool apply_block(applier *a, const tecs_edit_block *edits)
{
    size_t count = 0;
    for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++) {
        tecs_tiled_cell cell = {edits->corner.x + slot % TECS_BLOCK_SIDE, edits->corner.y + slot / TECS_BLOCK_SIDE};
        if (is_edited(edits, slot) && !apply_cell(a, cell, edits->gids[count++]))
            return false;
    }
    int index = a->match->layers[a->layer];
    if (count || index < 0 || !a->model->map.infinite)
        return true;
    const tecs_cell_block *emptied = open_block(&a->model->layers.at[index], edits->corner.x, edits->corner.y);
    if (emptied)
        use_block(a->model, &a->model->layers.at[index], emptied);
    return emptied;
}

static void find_shift(applier *a, const tecs_cell_samples *samples)
{
    char line[256];
    if (!tecs_cell_samples_find(samples, a->match, &a->shift)) {
        a->note("it was resized and repainted, so the game's edits stay at their cells, which may not be their places",
                a->user);
    } else if (a->shift.x || a->shift.y) {
        snprintf(line, sizeof line,
                 "resizing has moved its contents by %d,%d cells; the game's edits follow, but not what the game has "
                 "placed or moved",
                 a->shift.x, a->shift.y);
        a->note(line, a->user);
    }
}

bool tecs_edits_apply(tecs_model *model, const tecs_map_match *match, tecs_span edits, tecs_line_fn *note, void *user)
{
    applier a = {model, match, note, user, .layer = 0};
    tecs_cell_samples samples;
    if (!take_samples(&edits, &samples))
        return false;
    find_shift(&a, &samples);
    for (tecs_edit_block block; edits.left && read_block(&edits, &block);) {
        if (block.layer != a.layer)
            note_losses(&a);
        a.layer = block.layer;
        if (!apply_block(&a, &block))
            return false;
    }
    note_losses(&a);
    return true;
}
