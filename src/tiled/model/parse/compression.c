// Inflates layer data that is compressed with zlib, gzip or zstd.
#include "tiled/model/parse/compression.h"

#include "base/buffer.h"

#include <libdeflate.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum {
    MAX_UNSTREAMED = 16 << 20, // bytes
    WINDOW = 1 << 16,
};

static bool make_room(tecs_inflater *inflater, size_t size)
{
    inflater->out.size = 0;
    return tecs_buffer_extend(&inflater->out, size);
}

static bool refuse_damage(bool gzip)
{
    return tecs_fail("the %s data is damaged", gzip ? "gzip" : "zlib");
}

// libdeflate is twice as quick as zlib, but does not stream. The buffer has one spare byte, so that too much data is
// noticed.
static bool inflate_whole(tecs_inflater *inflater, bool gzip, const tecs_buffer *in, size_t size,
                          tecs_cell_writer *writer)
{
    if (!inflater->deflate)
        inflater->deflate = libdeflate_alloc_decompressor();
    if (!inflater->deflate || !make_room(inflater, size + 1))
        return tecs_out_of_memory(NULL);
    tecs_buffer *out = &inflater->out;
    enum libdeflate_result result = (gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
        inflater->deflate, in->data, in->size, out->data, out->size, &out->size);
    if (result != LIBDEFLATE_SUCCESS && result != LIBDEFLATE_INSUFFICIENT_SPACE)
        return refuse_damage(gzip);
    return tecs_write_cells(writer, out->data, out->size);
}

static bool stream_deflate(const tecs_buffer *out, bool gzip, const tecs_buffer *in, tecs_cell_writer *writer)
{
    z_stream stream = {.next_in = in->data, .avail_in = (uInt)in->size};
    int status = inflateInit2(&stream, MAX_WBITS + (gzip ? 16 : 0));
    bool written = true;
    while (status == Z_OK && written) {
        stream.next_out = out->data;
        stream.avail_out = (uInt)out->size;
        status = inflate(&stream, Z_NO_FLUSH);
        written = tecs_write_cells(writer, out->data, out->size - stream.avail_out);
    }
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR)
        return tecs_out_of_memory(NULL);
    return written && (status == Z_STREAM_END || refuse_damage(gzip));
}

static bool stream_zstd(tecs_inflater *inflater, const tecs_buffer *in, tecs_cell_writer *writer)
{
    if (!inflater->zstd && !(inflater->zstd = ZSTD_createDCtx()))
        return tecs_out_of_memory(NULL);
    ZSTD_DCtx_reset(inflater->zstd, ZSTD_reset_session_only);
    ZSTD_inBuffer from = {in->data, in->size, 0};
    ZSTD_outBuffer to = {inflater->out.data, inflater->out.size, 0};
    for (size_t remaining = 1; remaining || from.pos < from.size;) {
        remaining = ZSTD_decompressStream(inflater->zstd, &to, &from);
        if (ZSTD_isError(remaining))
            return tecs_fail("the zstd data is damaged: %s", ZSTD_getErrorName(remaining));
        if (to.pos == to.size) {
            to.pos = 0;
            if (!tecs_write_cells(writer, to.dst, to.size))
                return false;
        } else if (remaining && from.pos == from.size) {
            return tecs_fail("the zstd data is cut short");
        }
    }
    return tecs_write_cells(writer, to.dst, to.pos);
}

static bool stream(tecs_inflater *inflater, const char *method, const tecs_buffer *in, tecs_cell_writer *writer)
{
    return make_room(inflater, WINDOW) &&
           (strcmp(method, "zstd") == 0 ? stream_zstd(inflater, in, writer)
                                        : stream_deflate(&inflater->out, strcmp(method, "gzip") == 0, in, writer));
}

bool tecs_inflate(tecs_inflater *inflater, const char *method, const tecs_buffer *in, tecs_cell_writer *writer)
{
    bool gzip = strcmp(method, "gzip") == 0, deflate = gzip || strcmp(method, "zlib") == 0;
    if (!deflate && strcmp(method, "zstd") != 0)
        return tecs_fail("unknown compression \"%s\"", method);
    size_t size = (size_t)writer->area.width * (size_t)writer->area.height * sizeof(uint32_t);
    if (size <= MAX_UNSTREAMED)
        return deflate ? inflate_whole(inflater, gzip, in, size, writer) : stream(inflater, method, in, writer);

    // A dry run finds data of the wrong size before that has taken any memory.
    tecs_cell_writer counter = {.area = writer->area};
    bool fits = !writer->cells || (stream(inflater, method, in, &counter) && tecs_write_cells_end(&counter));
    return fits && stream(inflater, method, in, writer);
}

void tecs_inflater_free(tecs_inflater *inflater)
{
    tecs_buffer_free(&inflater->out);
    libdeflate_free_decompressor(inflater->deflate);
    ZSTD_freeDCtx(inflater->zstd);
}
