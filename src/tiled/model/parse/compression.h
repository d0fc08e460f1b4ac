// Compressed cell data. A failure gives its cause, and leaves naming the place to the caller.
#pragma once

#include "tiled/model/cells.h"

// Scratch memory that is kept between calls. Starts as {0}.
typedef struct tecs_inflater {
    tecs_buffer out;
    struct libdeflate_decompressor *deflate;
    struct ZSTD_DCtx_s *zstd;
} tecs_inflater;

// Inflates `in` into the writer. `method` is "zlib", "gzip" or "zstd".
bool tecs_inflate(tecs_inflater *inflater, const char *method, const tecs_buffer *in, tecs_cell_writer *writer);
void tecs_inflater_free(tecs_inflater *inflater);
