#include "base/buffer.h"
#include "os/os.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <tecs/gfx/image.h>

enum {
    COMPRESSION_LEVEL = 2,
    LONGEST_CHUNK = 1 << 30,
};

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
    put_be32(chunk + 8 + size, libdeflate_crc32(0, chunk + 4, size + 4));
    return true;
}

// Rows are left unfiltered: tiles repeat exactly, which is what deflate finds best.
static bool compress_rows(const uint8_t *pixels, size_t row_size, size_t height, tecs_buffer *out)
{
    size_t size = (row_size + 1) * height;
    uint8_t *rows = malloc(size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    bool ok = rows && compressor && tecs_buffer_extend(out, libdeflate_zlib_compress_bound(compressor, size));
    if (ok) {
        for (size_t y = 0; y < height; y++) {
            rows[y * (row_size + 1)] = 0;
            memcpy(rows + y * (row_size + 1) + 1, pixels + y * row_size, row_size);
        }
        out->size = libdeflate_zlib_compress(compressor, rows, size, out->data, out->size);
    }
    libdeflate_free_compressor(compressor);
    free(rows);
    return ok;
}

bool tecs_png_write(const char *path, const uint8_t *pixels, int width, int height)
{
    if (!pixels || width <= 0 || height <= 0)
        return tecs_fail("%s: a picture needs pixels, and a width and height above 0", path);
    uint8_t header[13] = {[8] = 8, [9] = 6}; // 8 bits a channel, RGBA
    put_be32(header, (uint32_t)width);
    put_be32(header + 4, (uint32_t)height);

    tecs_buffer rows = {0}, file = {0};
    bool ok = compress_rows(pixels, (size_t)width * 4, (size_t)height, &rows) &&
              tecs_buffer_append(&file, "\x89PNG\r\n\x1a\n", 8) && append_chunk(&file, "IHDR", header, sizeof header);
    for (size_t at = 0; ok && at < rows.size; at += LONGEST_CHUNK)
        ok = append_chunk(&file, "IDAT", rows.data + at,
                          rows.size - at < LONGEST_CHUNK ? rows.size - at : LONGEST_CHUNK);
    if (ok && append_chunk(&file, "IEND", "", 0))
        ok = tecs_os_replace_file(path, file.data, file.size);
    else
        ok = tecs_fail("%s: out of memory", path);
    tecs_buffer_free(&rows);
    tecs_buffer_free(&file);
    return ok;
}
