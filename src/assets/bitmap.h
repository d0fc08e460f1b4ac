// Pixels, and decoding them from the bytes of an image file. All of this may run on any thread.
#pragma once

#include <tecs/base.h>

enum {
    LARGEST_IMAGE = 16384,          // pixels on a side
    MAX_IMAGE_MB = 200,             // megabytes of its file
    MAX_PIXELS_PER_BYTE = 8 * 1032, // of a PNG with a bit for each pixel, at deflate's best
};

typedef struct tecs_bitmap {
    uint8_t *pixels; // RGBA, from tecs_malloc
    int width, height;
} tecs_bitmap;

// On failure these have no pixels, and an error that begins with `name`.
tecs_bitmap tecs_bitmap_decode(const char *name, const void *file, size_t size);
tecs_bitmap tecs_bitmap_copy(const char *name, const void *pixels, int width, int height);

void tecs_bitmap_cut_out(tecs_bitmap *bitmap, uint32_t rgb); // makes that colour transparent
