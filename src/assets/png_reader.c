// Reads the rows of a PNG with libpng, which leaves by longjmp when it fails.
#include "assets/png_reader.h"

#include "base/memory.h"

#include <png.h>
#include <string.h>

enum {
    SLICE_PIXELS = 1 << 15,
    SIGNATURE_SIZE = 8,
};

bool tecs_is_png(const tecs_buffer *file)
{
    return file->size >= SIGNATURE_SIZE && !png_sig_cmp(file->data, 0, SIGNATURE_SIZE);
}

static void *allocate(png_structp png, png_alloc_size_t size)
{
    (void)png;
    return tecs_malloc(size);
}

static void release(png_structp png, void *memory)
{
    (void)png;
    tecs_free(memory);
}

static void fail(png_structp png, const char *message)
{
    (void)message;
    png_longjmp(png, 1);
}

static void ignore(png_structp png, const char *message)
{
    (void)png, (void)message;
}

static void read_bytes(png_structp png, png_bytep out, size_t size)
{
    tecs_png_reader *reader = png_get_io_ptr(png);
    if (size > reader->file->size - reader->bytes_read)
        png_error(png, "cut short");
    memcpy(out, reader->file->data + reader->bytes_read, size);
    reader->bytes_read += size;
}

// Like stb_image, this heeds neither checksums nor gamma.
static void read_header(tecs_png_reader *reader)
{
    png_structp png = reader->png;
    png_set_read_fn(png, reader, read_bytes);
    png_set_user_limits(png, LARGEST_IMAGE, LARGEST_IMAGE);
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, reader->info);
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, reader->info);

    size_t width = png_get_image_width(png, reader->info), height = png_get_image_height(png, reader->info);
    if (width * height / MAX_PIXELS_PER_BYTE > reader->file->size)
        png_error(png, "cut short");
    reader->bitmap = (tecs_bitmap){png_malloc(png, width * height * 4), (int)width, (int)height};
    reader->row_count = passes * (int)height;
}

static bool read_rows(tecs_png_reader *reader)
{
    const tecs_bitmap *bitmap = &reader->bitmap;
    for (int pixels = 0; pixels < SLICE_PIXELS && reader->rows_read < reader->row_count; pixels += bitmap->width) {
        size_t y = (size_t)(reader->rows_read++ % bitmap->height);
        png_read_row(reader->png, bitmap->pixels + y * (size_t)bitmap->width * 4, NULL);
    }
    if (reader->rows_read < reader->row_count)
        return true;
    png_read_end(reader->png, NULL);
    png_destroy_read_struct(&reader->png, &reader->info, NULL);
    return false;
}

bool tecs_png_read_slice(tecs_png_reader *reader, const tecs_buffer *file)
{
    if (!reader->file) {
        reader->file = file;
        reader->png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, NULL, fail, ignore, NULL, allocate, release);
        reader->info = png_create_info_struct(reader->png);
    }
    if (!reader->info)
        return false;
    if (setjmp(png_jmpbuf(reader->png))) {
        tecs_png_reader_free(reader);
        return false;
    }
    if (!reader->bitmap.pixels)
        read_header(reader);
    return read_rows(reader);
}

void tecs_png_reader_free(tecs_png_reader *reader)
{
    png_destroy_read_struct(&reader->png, &reader->info, NULL);
    tecs_free(reader->bitmap.pixels);
    *reader = (tecs_png_reader){0};
}
