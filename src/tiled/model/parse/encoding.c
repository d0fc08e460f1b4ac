// Decodes CSV and base64 as the text streams in.
#include "tiled/model/parse/encoding.h"

#include "base/memory.h"
#include "tiled/model/limits.h"
#include "tiled/model/parse/csv_simd.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "decoded bytes are used as gids");

// Makes room for up to `size` more bytes, of which the caller then adds what it used to `out->size`.
static uint8_t *make_room(tecs_buffer *out, size_t size)
{
    const size_t limit = (size_t)TECS_MAX_PAYLOAD_MIB << 20;
    if (out->size > limit) {
        tecs_fail("the data takes more than %d MiB; have Tiled compress it", TECS_MAX_PAYLOAD_MIB);
        return NULL;
    }
    if (size >= out->capacity - out->size) { // it doubles, but not far past the limit
        size_t capacity = (out->size < limit / 2 ? 2 * out->size : limit) + size + 1;
        uint8_t *data = tecs_realloc(out->data, capacity);
        if (!data) {
            tecs_out_of_memory(NULL);
            return NULL;
        }
        *out = (tecs_buffer){data, out->size, capacity};
    }
    return out->data + out->size;
}

static bool is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

bool tecs_decode_csv(tecs_text_decoder *decoder, const char **text, const char *end, tecs_buffer *out)
{
    const char *start = *text, *at = start;
    size_t most = (size_t)(end - start) / 2 + 2 + TECS_CSV_OVERRUN;
    uint32_t *first = (uint32_t *)make_room(out, most * sizeof *first), *gids = first;
    if (!gids)
        return false;
    tecs_text_decoder gid = *decoder;
    for (bool simd_tried = false; at < end; at++) {
        if (!simd_tried && !gid.pending && at - start >= TECS_CSV_LOOKBACK) {
            at = tecs_csv_decode_simd(at, end - 1, &gids);
            simd_tried = true;
        }
        if (*at >= '0' && *at <= '9') {
            gid = (tecs_text_decoder){gid.value * 10 + (uint64_t)(*at - '0'), true};
            if (gid.value > UINT32_MAX)
                break;
        } else if (*at != ',' && !is_space(*at)) {
            break;
        } else if (gid.pending) {
            *gids++ = (uint32_t)gid.value;
            gid = (tecs_text_decoder){0};
        }
    }
    *text = at;
    *decoder = gid;
    out->size += (size_t)(gids - first) * sizeof *gids;
    return gid.value <= UINT32_MAX || tecs_fail("a tile id does not fit in 32 bits");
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

bool tecs_decode_base64(tecs_text_decoder *decoder, const char **text, const char *end, tecs_buffer *out)
{
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    int8_t sextets[256];
    memset(sextets, -1, sizeof sextets);
    for (int8_t i = 0; i < 64; i++)
        sextets[(uint8_t)alphabet[i]] = i;

    const char *at = *text;
    uint8_t *bytes = make_room(out, (size_t)(end - at));
    if (!bytes)
        return false;
    uint64_t value = decoder->value;
    size_t count = 0, bits = decoder->pending;
    for (; at < end; at++) {
        for (int32_t group; !bits && end - at > 4 && (group = group_of(sextets, at)) >= 0; at += 4, count += 3)
            memcpy(bytes + count, &(uint32_t){__builtin_bswap32((uint32_t)group << 8)}, 4);
        int8_t sextet = sextets[(uint8_t)*at];
        if (sextet < 0 && *at != '=' && !is_space(*at))
            break;
        if (sextet < 0)
            continue;
        value = value << 6 | (uint8_t)sextet;
        bits += 6;
        if (bits >= 8)
            bytes[count++] = (uint8_t)(value >> (bits -= 8));
    }
    *text = at;
    *decoder = (tecs_text_decoder){value, bits};
    out->size += count;
    return true;
}

static bool refuse_character(char c, const char *encoding)
{
    if (c > ' ' && c <= '~')
        return tecs_fail("'%c' does not belong in %s data", c, encoding);
    return tecs_fail("byte %d does not belong in %s data", (uint8_t)c, encoding);
}

bool tecs_decode_all(tecs_decode_fn *decode, tecs_text_decoder *decoder, const char *text, size_t length,
                     tecs_buffer *out)
{
    const char *end = text + length, *encoding = decode == tecs_decode_csv ? "CSV" : "base64";
    return decode(decoder, &text, end, out) && (text == end || refuse_character(*text, encoding));
}

const char *tecs_find_byte(const char *text, const char *end, char wanted)
{
    const char *found = memchr(text, wanted, (size_t)(end - text));
    return found ? found : end;
}

uint32_t tecs_count_lines(const char *text, const char *end)
{
    uint32_t count = 0;
    for (; (text = tecs_find_byte(text, end, '\n')) < end; text++)
        count++;
    return count;
}
