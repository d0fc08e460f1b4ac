// Writes PNG files with libpng. Its own compression runs on one thread and would take most of the time of a large
// picture, so zlib deflates strips of rows on all cores, and libpng writes each strip as a chunk.
#include "assets/png.h"

#include "base/assert.h"
#include "base/buffer.h"
#include "base/memory.h"
#include "os/os.h"

#include <png.h>
#include <tecs/gfx/image.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    STRIP_BYTES = 1 << 19, // about
    STRIPS_AT_ONCE = 32,
    MAX_WIDTH = 1 << 28,
};

// ---- Compressing ----

typedef struct tecs_png_strip {
    const uint8_t *pixels;
    size_t row_size, height;
    tecs_buffer deflated; // its memory is used again by the next strip
    uint32_t checksum;
} strip;

static void *allocate_for_zlib(void *user, unsigned count, unsigned size)
{
    (void)user;
    return tecs_malloc((size_t)count * size);
}

static void free_for_zlib(void *user, void *memory)
{
    (void)user;
    tecs_free(memory);
}

static bool deflate_bytes(z_stream *stream, strip *s, const uint8_t *bytes, size_t size)
{
    s->checksum = adler32_z(s->checksum, bytes, size);
    stream->next_in = bytes;
    stream->avail_in = size;
    return deflate(stream, Z_NO_FLUSH) == Z_OK && !stream->avail_in;
}

// The flush ends the strip on a whole byte, so that strips can be joined into one stream. Rows are left unfiltered:
// tiles repeat exactly, which is what deflate finds best.
static bool deflate_rows(z_stream *stream, strip *s)
{
    static const uint8_t filter = PNG_FILTER_VALUE_NONE;
    for (size_t y = 0; y < s->height; y++)
        if (!deflate_bytes(stream, s, &filter, 1) ||
            !deflate_bytes(stream, s, s->pixels + y * s->row_size, s->row_size))
            return false;
    return deflate(stream, Z_SYNC_FLUSH) == Z_OK && stream->avail_out;
}

static bool deflate_strip(strip *s)
{
    z_stream stream = {.zalloc = allocate_for_zlib, .zfree = free_for_zlib};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        return tecs_out_of_memory(NULL);
    s->deflated.size = 0;
    stream.avail_out = deflateBound(&stream, (s->row_size + 1) * s->height) + 16; // the flush is not in the bound
    stream.next_out = tecs_buffer_extend(&s->deflated, stream.avail_out);
    bool deflated = stream.next_out && (deflate_rows(&stream, s) || tecs_fail("the picture could not be compressed"));
    s->deflated.size = stream.total_out;
    deflateEnd(&stream);
    return deflated;
}

static bool deflate_strips(size_t first, size_t end, void *strips)
{
    while (first < end)
        if (!deflate_strip((strip *)strips + first++))
            return false;
    return true;
}

// ---- The file. libpng reports a failure by jumping to the latest setjmp. ----

static void *allocate_for_libpng(png_structp writer, size_t size)
{
    (void)writer;
    return tecs_malloc(size);
}

static void free_for_libpng(png_structp writer, void *memory)
{
    (void)writer;
    tecs_free(memory);
}

static void on_error(png_structp writer, const char *message)
{
    tecs_fail("%s", message);
    png_longjmp(writer, 1);
}

static void on_bytes(png_structp writer, uint8_t *bytes, size_t size)
{
    if (!tecs_buffer_append(png_get_io_ptr(writer), bytes, size))
        png_longjmp(writer, 1);
}

static bool write_header(tecs_png *png, png_infop info)
{
    if (setjmp(png_jmpbuf(png->writer)))
        return false;
    png_set_write_fn(png->writer, &png->file, on_bytes, NULL);
    png_set_user_limits(png->writer, MAX_WIDTH, PNG_UINT_31_MAX);
    png_set_IHDR(png->writer, info, png->width, png->height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png->writer, info);
    return true;
}

static bool write_chunk(tecs_png *png, const char *type, const uint8_t *data, size_t size)
{
    if (setjmp(png_jmpbuf(png->writer)))
        return false;
    png_write_chunk(png->writer, (const uint8_t *)type, data, size);
    return true;
}

static bool begin_file(tecs_png *png)
{
    static const uint8_t zlib_header[] = {0x78, 0x01};
    if (png->width > MAX_WIDTH)
        return tecs_fail("the picture is more than %d pixels wide", MAX_WIDTH);
    png->checksum = 1;
    png->writer = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, NULL, on_error, NULL, NULL, allocate_for_libpng,
                                            free_for_libpng);
    png_infop info = png_create_info_struct(png->writer);
    if (!info)
        return tecs_out_of_memory(NULL);
    bool written = write_header(png, info);
    png_destroy_info_struct(png->writer, &info);
    return written && write_chunk(png, "IDAT", zlib_header, sizeof zlib_header) &&
           ARRAY_COVER(png->strips, STRIPS_AT_ONCE - 1);
}

static bool end_file(tecs_png *png)
{
    uint8_t zlib_trailer[6] = {3, 0}; // an empty last block, and the checksum
    png_save_uint_32(zlib_trailer + 2, png->checksum);
    return write_chunk(png, "IDAT", zlib_trailer, sizeof zlib_trailer) && write_chunk(png, "IEND", NULL, 0);
}

bool tecs_png_add_rows(tecs_png *png, const uint8_t *pixels, int count)
{
    ASSERT(png->width > 0 && count >= 0);
    if (!png->writer && !begin_file(png))
        return false;
    size_t row_size = (size_t)png->width * 4, height = STRIP_BYTES / row_size + 1;
    for (size_t left = (size_t)count; left;) {
        strip *first = png->strips.at, *end = first;
        for (; left && end < first + STRIPS_AT_ONCE; end++) {
            *end = (strip){pixels, row_size, height < left ? height : left, end->deflated, .checksum = 1};
            pixels += row_size * end->height;
            left -= end->height;
        }
        if (!tecs_parallel((size_t)(end - first), 1, deflate_strips, first))
            return false;
        for (const strip *s = first; s < end; s++) {
            png->checksum = adler32_combine(png->checksum, s->checksum, (z_off_t)((row_size + 1) * s->height));
            if (!write_chunk(png, "IDAT", s->deflated.data, s->deflated.size))
                return false;
        }
    }
    return true;
}

bool tecs_png_save(tecs_png *png, const char *path)
{
    if (!end_file(png))
        return tecs_wrap_error("%s", path);
    return tecs_os_replace_file(path, png->file.data, png->file.size);
}

void tecs_png_free(tecs_png *png)
{
    png_destroy_write_struct(&png->writer, NULL);
    ARRAY_EACH (s, png->strips)
        tecs_buffer_free(&s->deflated);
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
