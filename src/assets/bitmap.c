// Decodes image files with stb_image, within limits on size and memory.
#include "assets/bitmap.h"

#include "assets/aseprite_document.h"
#include "base/memory.h"
#include "files/image_format.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-function" // most of the decoder

// The decoder would inflate whatever a PNG holds, however few pixels it claims. So it is compiled in here, with an
// allocator that stops it.
static _Thread_local struct {
    size_t max_block;
    bool exceeded, ran_out;
} memory;

static void *allocate(void *old, size_t size)
{
    void *block = memory.exceeded ? NULL : tecs_realloc(old, size ? size : 1);
    memory.ran_out |= !block && !memory.exceeded;
    return block;
}

// Also the first time, when a PNG's chunk gives the size.
static void *grow(void *old, size_t size)
{
    memory.exceeded |= size > memory.max_block;
    return allocate(old, size);
}

#define STBI_MALLOC(size) allocate(NULL, size)
#define STBI_REALLOC grow
#define STBI_FREE tecs_free
#define STBI_ASSERT(condition) ((void)0)
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__ // which would follow every call into it
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

// Decoders make up the pixels of a file that is cut short, so this notes whether one has asked for more than there is.
typedef struct memory_file {
    const uint8_t *next, *end;
    bool overran;
} memory_file;

static int read_bytes(void *user, char *out, int wanted)
{
    memory_file *from = user;
    int count = from->end - from->next < wanted ? (int)(from->end - from->next) : wanted;
    count = count < 0 ? 0 : count;
    memcpy(out, from->next, (size_t)count);
    from->next += count;
    from->overran |= wanted && !count;
    return count;
}

static void skip_bytes(void *user, int count)
{
    memory_file *from = user;
    from->next = from->end - from->next < count ? from->end : from->next + count;
}

static int at_end(void *user)
{
    const memory_file *from = user;
    return from->next == from->end;
}

static bool is_within_limit(const char *name, int64_t width, int64_t height)
{
    return (width <= LARGEST_IMAGE && height <= LARGEST_IMAGE) ||
           tecs_fail("%s: is %lldx%lld, and an image may be at most %dx%d", name, (long long)width, (long long)height,
                     LARGEST_IMAGE, LARGEST_IMAGE);
}

static tecs_bitmap refuse(const char *name, const char *cause)
{
    if (memory.ran_out)
        tecs_out_of_memory(name);
    else
        tecs_fail("%s: cannot be read as a PNG, JPEG, BMP or GIF image (%s)", name, cause);
    return (tecs_bitmap){0};
}

tecs_bitmap tecs_bitmap_decode(const char *name, const void *file, size_t size)
{
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, at_end};
    if (tecs_is_ase(file, size))
        return tecs_ase_flatten(name, file, size);
    tecs_bitmap bitmap = {0};
    memory.exceeded = memory.ran_out = false;
    if (!tecs_check_image_format(name, file, size))
        return bitmap;
    if (size > INT_MAX || !stbi_info_from_memory(file, (int)size, &bitmap.width, &bitmap.height, NULL))
        return refuse(name, "it is of another kind, or damaged, or far too large");
    int64_t width = (uint32_t)bitmap.width, height = llabs(bitmap.height); // a BMP may be stored top down
    if (!is_within_limit(name, width, height))
        return (tecs_bitmap){0};
    if ((size_t)(width * height) / MAX_PIXELS_PER_BYTE > size)
        return refuse(name, "it is cut short");

    // A pixel takes up to 8 bytes, and the decoder's buffers double.
    memory.max_block = 2 * ((size_t)((width + 1) * (height + 1) * 8) + size) + (1 << 16);
    memory_file from = {file, (const uint8_t *)file + size, false};
    bitmap.pixels = stbi_load_from_callbacks(&callbacks, &from, &bitmap.width, &bitmap.height, NULL, 4);
    if (bitmap.pixels && !from.overran && bitmap.width && bitmap.height)
        return bitmap;
    const char *cause = bitmap.pixels || from.overran ? "it is cut short"
                        : memory.exceeded             ? "it holds more than its pixels"
                                                      : stbi_failure_reason();
    tecs_free(bitmap.pixels);
    return refuse(name, cause ? cause : "it is damaged");
}

tecs_bitmap tecs_bitmap_copy(const char *name, const void *pixels, int width, int height)
{
    if (!pixels || width <= 0 || height <= 0) {
        tecs_fail("%s: an image needs pixels, and a width and height above 0", name);
        return (tecs_bitmap){0};
    }
    if (!is_within_limit(name, width, height))
        return (tecs_bitmap){0};
    size_t size = (size_t)width * (size_t)height * 4;
    uint8_t *copy = tecs_malloc(size);
    if (copy)
        return (tecs_bitmap){memcpy(copy, pixels, size), width, height};
    tecs_out_of_memory(name);
    return (tecs_bitmap){0};
}

void tecs_bitmap_cut_out(tecs_bitmap *bitmap, uint32_t rgb)
{
    const uint8_t key[4] = {rgb >> 16, rgb >> 8, rgb, 255},
                  *end = bitmap->pixels + (size_t)bitmap->width * bitmap->height * 4;
    for (uint8_t *pixel = bitmap->pixels; pixel < end; pixel += 4)
        if (memcmp(pixel, key, 4) == 0)
            memset(pixel, 0, 4);
}
