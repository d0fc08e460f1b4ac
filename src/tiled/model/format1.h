// Snapshots of format 1 hold whole maps: the documents, and every block with a bit for each cell that the game set.
#pragma once

#include "tiled/model/model.h"

// The map as it was then, without cells. That needs no file. `today` is the map from today's files, or NULL.
tecs_model *tecs_format1_describe(const tecs_root *root, const char *path, tecs_span saved, const tecs_model *today);

// The edits as edit.h has them, for a map that the above has described.
bool tecs_format1_edits(const tecs_model *described, tecs_span saved, tecs_buffer *out);

// The whole map but for the edited cells, for when its file is gone. That needs its images.
tecs_model *tecs_format1_model(const tecs_root *root, const char *path, tecs_span saved);
