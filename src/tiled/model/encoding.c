#include "tiled/model/encoding.h"

#include "base/buffer.h"
#include "tiled/model/document.h"

#include <libdeflate.h>
#include <string.h>
#include <zstd.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "decoded bytes are used as gids");

// Makes room for up to `size` more bytes, of which the caller then adds what it used to `out->size`.
static uint8_t *make_room(tecs_buffer *out, size_t size)
{
    if (out->size > (size_t)TECS_MAX_LAYER_CELLS * sizeof(uint32_t)) {
        tecs_fail("a layer has more than %d cells", TECS_MAX_LAYER_CELLS);
        return NULL;
    }
    uint8_t *room = tecs_buffer_extend(out, size);
    if (room)
        out->size -= size;
    return room;
}

static bool is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

static bool refuse_character(char c, const char *encoding)
{
    if (c > ' ' && c <= '~')
        return tecs_fail("'%c' does not belong in %s data", c, encoding);
    return tecs_fail("byte %d does not belong in %s data", (uint8_t)c, encoding);
}

// Gids vary in length at random, so the loop has no branch that depends on where one ends.
bool tecs_decode_csv(tecs_decoder *decoder, const char *text, size_t length, tecs_buffer *out)
{
    uint32_t *gids = (uint32_t *)make_room(out, (length / 2 + 2) * sizeof *gids);
    if (!gids)
        return false;
    uint64_t value = decoder->value, all_bits = 0;
    size_t count = 0, in_number = decoder->pending;
    for (size_t i = 0; i < length; i++) {
        uint8_t digit = (uint8_t)(text[i] - '0');
        size_t is_digit = digit < 10, is_plain = is_digit | (text[i] == ',');
        if (__builtin_expect(!is_plain, 0) && !is_space(text[i]))
            return refuse_character(text[i], "CSV");
        gids[count] = (uint32_t)value;
        count += in_number & ~is_digit;
        value = (value * 10 + digit) & -is_digit;
        all_bits |= value;
        in_number = is_digit;
    }
    *decoder = (tecs_decoder){value, in_number};
    out->size += count * sizeof *gids;
    return all_bits <= UINT32_MAX || tecs_fail("a tile id does not fit in 32 bits");
}

bool tecs_decode_gid(const char *text, size_t length, tecs_buffer *out)
{
    uint64_t value = 0;
    for (size_t i = 0; i < length; i++) {
        value = value * 10 + (uint8_t)(text[i] - '0');
        if (text[i] < '0' || text[i] > '9' || value > UINT32_MAX)
            return tecs_fail("\"%.*s\" is not a tile id", length < 40 ? (int)length : 40, text);
    }
    uint32_t *gid = (uint32_t *)make_room(out, sizeof *gid);
    if (!gid)
        return false;
    *gid = (uint32_t)value;
    out->size += sizeof *gid;
    return true;
}

bool tecs_decode_base64(tecs_decoder *decoder, const char *text, size_t length, tecs_buffer *out)
{
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    int8_t sextets[256];
    memset(sextets, -1, sizeof sextets);
    for (int8_t i = 0; i < 64; i++)
        sextets[(uint8_t)alphabet[i]] = i;

    uint8_t *bytes = make_room(out, length);
    if (!bytes)
        return false;
    uint64_t value = decoder->value;
    size_t count = 0, bits = decoder->pending;
    for (size_t i = 0; i < length; i++) {
        int8_t sextet = sextets[(uint8_t)text[i]];
        if (sextet < 0 && text[i] != '=' && !is_space(text[i]))
            return refuse_character(text[i], "base64");
        if (sextet < 0)
            continue;
        value = value << 6 | (uint8_t)sextet;
        bits += 6;
        if (bits >= 8)
            bytes[count++] = (uint8_t)(value >> (bits -= 8));
    }
    *decoder = (tecs_decoder){value, bits};
    out->size += count;
    return true;
}

static bool inflate_into(bool gzip, const tecs_buffer *in, size_t limit, tecs_buffer *out)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        return tecs_fail("out of memory");
    enum libdeflate_result result = (gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
        inflater, in->data, in->size, out->data, limit, &out->size);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
        return tecs_fail("the data holds more cells than its size says");
    return result == LIBDEFLATE_SUCCESS || tecs_fail("the %s data is damaged", gzip ? "gzip" : "zlib");
}

bool tecs_decompress(const char *method, const tecs_buffer *in, size_t limit, tecs_buffer *out)
{
    out->size = 0;
    if (!make_room(out, limit))
        return false;
    bool gzip = strcmp(method, "gzip") == 0;
    if (gzip || strcmp(method, "zlib") == 0)
        return inflate_into(gzip, in, limit, out);
    if (strcmp(method, "zstd") != 0)
        return tecs_fail("unknown compression \"%s\"", method);
    size_t size = ZSTD_decompress(out->data, limit, in->data, in->size);
    if (ZSTD_isError(size))
        return tecs_fail("the zstd data is damaged: %s", ZSTD_getErrorName(size));
    out->size = size;
    return true;
}
