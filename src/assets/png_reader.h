// Decodes a PNG a few rows at a time, which stb_image cannot, so that the work can be spread over frames.
#pragma once

#include "assets/bitmap.h"

// Starts as {0}, and must not move.
typedef struct tecs_png_reader {
    tecs_bitmap bitmap; // the same pixels as tecs_bitmap_decode gives; none after a failure
    const tecs_buffer *file;
    size_t bytes_read;
    int rows_read, row_count; // of all passes
    struct png_struct_def *png;
    struct png_info_def *info;
} tecs_png_reader;

bool tecs_is_png(const tecs_buffer *file);

// Returns whether more is left. It sets no error.
bool tecs_png_read_slice(tecs_png_reader *reader, const tecs_buffer *file);
void tecs_png_reader_free(tecs_png_reader *reader);
