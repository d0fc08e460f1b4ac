// Writes a PNG from rows that come band by band, so that the whole picture is never in memory.
#pragma once

#include "base/array.h"

#include <tecs/base.h>

// Set `width` and `height`, and start the rest as {0}.
typedef struct tecs_png {
    int width, height;
    tecs_buffer file;
    struct png_struct_def *writer;
    uint32_t checksum; // Adler-32 of the rows so far
    ARRAY(struct tecs_png_strip) strips;
} tecs_png;

bool tecs_png_add_rows(tecs_png *png, const uint8_t *pixels, int count); // RGBA with straight alpha
bool tecs_png_save(tecs_png *png, const char *path);                     // once all rows are there
void tecs_png_free(tecs_png *png);

bool tecs_png_encode(tecs_buffer *file, const uint8_t *pixels, int width, int height); // a whole picture, into a {0}
