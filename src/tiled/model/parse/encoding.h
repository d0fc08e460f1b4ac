// The encodings of cell data. A failure gives its cause, and leaves naming the place to the caller.
#pragma once

#include <tecs/base.h>

// The state that carries over from one buffer of text to the next. Starts as {0}.
typedef struct tecs_text_decoder {
    uint64_t value;
    uint32_t pending; // digits or bits in `value`
} tecs_text_decoder;

// Each appends to `out`, and moves `*text` on to `end` or to the first character that is not of its encoding.
// A gid in CSV ends at the next separator, so the last buffer must be followed by one.
typedef bool tecs_decode_fn(tecs_text_decoder *decoder, const char **text, const char *end, tecs_buffer *out);
tecs_decode_fn tecs_decode_csv, tecs_decode_base64;

// Fails at a character that is not of the encoding.
bool tecs_decode_all(tecs_decode_fn *decode, tecs_text_decoder *decoder, const char *text, size_t length,
                     tecs_buffer *out);

bool tecs_decode_gid(const char *text, size_t length, tecs_buffer *out);

const char *tecs_find_byte(const char *text, const char *end, char wanted); // or `end`
uint32_t tecs_count_lines(const char *text, const char *end);
