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

static uint64_t word_at(const char *text)
{
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return word ^ 0x3030303030303030; // digits become their values
}

// A bit for each of 64 bytes that is no digit.
static uint64_t find_separators(const char *text)
{
    uint64_t found = 0;
    for (int at = 0; at < 64; at += 8) {
        uint64_t word = word_at(text + at), high_bits = ((word + 0x7676767676767676) | word) & 0x8080808080808080;
        found |= high_bits * 0x0002040810204081 >> 56 << at;
    }
    return found;
}

// Reads the gids of one to eight digits that a comma follows, and returns where they end. Their lengths vary at
// random, so no branch depends on those, and no gid waits for the one before.
static const char *decode_short_gids(const char *text, const char *end, uint32_t **out)
{
    for (const char *block = NULL; block != text && end - text >= 64 + 8;) {
        block = text;
        for (uint64_t separators = find_separators(block); separators; separators &= separators - 1) {
            const char *comma = block + __builtin_ctzll(separators);
            size_t digits = (size_t)(comma - text);
            if (digits - 1 >= 8 || *comma != ',')
                return text;
            uint64_t word = word_at(text) << (64 - 8 * digits);
            word = (word * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ff;
            word = (word * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffff;
            *(*out)++ = (uint32_t)(word * (10000ULL << 32 | 1) >> 32);
            text = comma + 1;
        }
    }
    return text;
}

bool tecs_decode_csv(tecs_decoder *decoder, const char *text, size_t length, tecs_buffer *out)
{
    uint32_t *first = (uint32_t *)make_room(out, (length / 2 + 2) * sizeof *first), *gids = first;
    if (!gids)
        return false;
    tecs_decoder gid = *decoder;
    for (const char *end = text + length; text < end; text++) {
        if (!gid.pending)
            text = decode_short_gids(text, end, &gids);
        if (*text >= '0' && *text <= '9') {
            gid = (tecs_decoder){gid.value * 10 + (uint64_t)(*text - '0'), true};
            if (gid.value > UINT32_MAX)
                return tecs_fail("a tile id does not fit in 32 bits");
        } else if (*text != ',' && !is_space(*text)) {
            return refuse_character(*text, "CSV");
        } else if (gid.pending) {
            *gids++ = (uint32_t)gid.value;
            gid = (tecs_decoder){0};
        }
    }
    *decoder = gid;
    out->size += (size_t)(gids - first) * sizeof *gids;
    return true;
}

bool tecs_decode_gid(const char *text, size_t length, tecs_buffer *out)
{
    if (length > 2 && text[length - 2] == '.' && text[length - 1] == '0') // as scripts write whole numbers
        length -= 2;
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

// The 24 bits of four characters; negative unless all four are of the alphabet.
static int32_t group_of(const int8_t *sextets, const char *text)
{
    const uint8_t *at = (const uint8_t *)text;
    return sextets[at[0]] * (1 << 18) | sextets[at[1]] * (1 << 12) | sextets[at[2]] * (1 << 6) | sextets[at[3]];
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
        for (int32_t group; !bits && i + 4 < length && (group = group_of(sextets, text + i)) >= 0; i += 4, count += 3)
            memcpy(bytes + count, &(uint32_t){__builtin_bswap32((uint32_t)group << 8)}, 4);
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
