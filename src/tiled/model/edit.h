// The game's edits of a map's cells. A cell counts as edited while it differs from the file's.
#pragma once

#include "tiled/model/summary.h"

// Sets a cell, and returns its block and the gid that it held. NULL, with the cause, if the edit is refused.
tecs_cell_block *tecs_model_edit(tecs_model *model, int layer_index, int x, int y, uint32_t gid, uint32_t *before);

// Restores the file's tile in every cell. Edits that are applied next may bring a block back to what it was, which
// tecs_changed_since_undo tells.
void tecs_edits_undo(tecs_model *model);
bool tecs_changed_since_undo(const tecs_cell_block *block);

// ---- As bytes, whose layers and gids are those of a summary ----

// The edited cells of one block. As bytes it ends after the gids that it has.
typedef struct tecs_edit_block {
    uint32_t layer;
    tecs_tiled_cell corner;
    uint8_t edited[TECS_BLOCK_CELLS / 8]; // a bit for each slot
    uint32_t gids[TECS_BLOCK_CELLS];      // one for each bit
} tecs_edit_block;

// The bytes are the edited blocks, then the cell samples, then the number of samples. A map without edits writes
// nothing.
bool tecs_edits_write(const tecs_model *model, tecs_buffer *out);
bool tecs_edit_block_write(const tecs_edit_block *block, tecs_buffer *out);

// `model` may be NULL, to write no samples.
bool tecs_edits_end(tecs_buffer *out, size_t start, const tecs_model *model);

bool tecs_edits_check(tecs_span edits, const tecs_tiled_map *summary);

// Repeats checked edits wherever their layer, cell and tile still exist, and tells `note` a line about the others.
typedef void tecs_line_fn(const char *line, void *user);
bool tecs_edits_apply(tecs_model *model, const tecs_map_match *match, tecs_span edits, tecs_line_fn *note, void *user);
