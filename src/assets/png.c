// Strips of rows are deflated side by side. Each ends on a whole byte, and becomes a chunk of its own.
#include "assets/png.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "os/os.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>
#include <tecs/gfx/image.h>
#include <zlib.h>

enum {
    STRIP_BYTES = 1 << 19, // about
    STRIPS_AT_ONCE = 32,
    WIDEST = 1 << 28,
};

typedef struct tecs_png_strip {
    const uint8_t *pixels;
    size_t row_size, height;
    tecs_buffer room, chunk; // both are used again
    uint32_t checksum;
} strip;

static void put_be32(uint8_t *out, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        out[i] = (uint8_t)(value >> (24 - 8 * i));
}

static bool append_chunk(tecs_buffer *file, const char type[4], const void *data, size_t size)
{
    uint8_t *chunk = tecs_buffer_extend(file, size + 12);
    if (!chunk)
        return false;
    put_be32(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    memcpy(chunk + 8, data, size);
    put_be32(chunk + 8 + size, crc32_gzip_refl(0, chunk + 4, size + 4));
    return true;
}

// Rows are left unfiltered: tiles repeat exactly, which is what deflate finds best.
static bool deflate_strip(strip *s)
{
    size_t size = (s->row_size + 1) * s->height, most = size + size / 8 + 1024;
    s->room.size = s->chunk.size = 0;
    uint8_t *tables = tecs_buffer_extend(&s->room, ISAL_DEF_LVL2_DEFAULT + size + most);
    if (!tables)
        return false;
    uint8_t *rows = tables + ISAL_DEF_LVL2_DEFAULT;
    for (size_t y = 0; y < s->height; y++) {
        rows[y * (s->row_size + 1)] = 0;
        memcpy(rows + y * (s->row_size + 1) + 1, s->pixels + y * s->row_size, s->row_size);
    }
    s->checksum = isal_adler32(1, rows, size);

    struct isal_zstream stream = {0};
    isal_deflate_stateless_init(&stream);
    stream.level = 2;
    stream.level_buf = tables;
    stream.level_buf_size = ISAL_DEF_LVL2_DEFAULT;
    stream.flush = FULL_FLUSH;
    stream.next_in = rows;
    stream.avail_in = (uint32_t)size;
    stream.next_out = rows + size;
    stream.avail_out = (uint32_t)most;
    if (isal_deflate_stateless(&stream) != COMP_OK)
        return tecs_fail("the picture could not be compressed");
    return append_chunk(&s->chunk, "IDAT", rows + size, stream.total_out);
}

static bool deflate_strips(size_t first, size_t end, void *strips)
{
    while (first < end)
        if (!deflate_strip((strip *)strips + first++))
            return false;
    return true;
}

static bool begin_file(tecs_png *png)
{
    if (png->width > WIDEST)
        return tecs_fail("the picture is more than %d pixels wide", WIDEST);
    uint8_t header[13] = {[8] = 8, [9] = 6}; // 8 bits a channel, RGBA
    put_be32(header, (uint32_t)png->width);
    put_be32(header + 4, (uint32_t)png->height);
    png->checksum = 1;
    return ARRAY_COVER(png->strips, STRIPS_AT_ONCE - 1) && tecs_buffer_append(&png->file, "\x89PNG\r\n\x1a\n", 8) &&
           append_chunk(&png->file, "IHDR", header, sizeof header) && append_chunk(&png->file, "IDAT", "\x78\x01", 2);
}

bool tecs_png_add_rows(tecs_png *png, const uint8_t *pixels, int count)
{
    if (!png->file.size && !begin_file(png))
        return false;
    size_t row_size = (size_t)png->width * 4, height = STRIP_BYTES / row_size + 1;
    for (size_t left = (size_t)count; left;) {
        strip *first = png->strips.at, *end = first;
        for (; left && end < first + STRIPS_AT_ONCE; end++) {
            *end = (strip){pixels, row_size, height < left ? height : left, end->room, end->chunk, 0};
            pixels += row_size * end->height;
            left -= end->height;
        }
        if (!tecs_parallel((size_t)(end - first), 1, deflate_strips, first))
            return false;
        for (const strip *s = first; s < end; s++) {
            png->checksum = adler32_combine(png->checksum, s->checksum, (z_off_t)((row_size + 1) * s->height));
            if (!tecs_buffer_append(&png->file, s->chunk.data, s->chunk.size))
                return false;
        }
    }
    return true;
}

static bool end_file(tecs_png *png)
{
    uint8_t ending[6] = {3, 0}; // an empty last block
    put_be32(ending + 2, png->checksum);
    return append_chunk(&png->file, "IDAT", ending, sizeof ending) && append_chunk(&png->file, "IEND", "", 0);
}

bool tecs_png_save(tecs_png *png, const char *path)
{
    if (!end_file(png))
        return tecs_wrap_error("%s", path);
    return tecs_os_replace_file(path, png->file.data, png->file.size);
}

void tecs_png_free(tecs_png *png)
{
    ARRAY_EACH (s, png->strips) {
        tecs_buffer_free(&s->room);
        tecs_buffer_free(&s->chunk);
    }
    tecs_free(png->strips.at);
    tecs_buffer_free(&png->file);
}

bool tecs_png_encode(tecs_buffer *file, const uint8_t *pixels, int width, int height)
{
    tecs_png png = {.width = width, .height = height};
    bool encoded = tecs_png_add_rows(&png, pixels, height) && end_file(&png);
    if (encoded) {
        *file = png.file;
        png.file = (tecs_buffer){0};
    }
    tecs_png_free(&png);
    return encoded;
}

bool tecs_png_write(const char *path, const uint8_t *pixels, int width, int height)
{
    if (!pixels || width <= 0 || height <= 0)
        return tecs_fail("%s: a picture needs pixels, and a width and height above 0", path);
    tecs_buffer file = {0};
    bool written = tecs_png_encode(&file, pixels, width, height) ? tecs_os_replace_file(path, file.data, file.size)
                                                                 : tecs_wrap_error("%s", path);
    tecs_buffer_free(&file);
    return written;
}
