// The encodings of cell data. A failure gives its cause, and leaves naming the place to the caller.
#pragma once

#include <tecs/base.h>

// What is carried from one piece of text to the next. Starts as {0}.
typedef struct tecs_decoder {
    uint64_t value;
    uint32_t pending; // digits or bits in `value`
} tecs_decoder;

// Each appends to `out`. A gid in CSV ends at the next separator, so the last piece must be followed by one.
typedef bool tecs_decode_fn(tecs_decoder *decoder, const char *text, size_t length, tecs_buffer *out);
tecs_decode_fn tecs_decode_csv, tecs_decode_base64;
bool tecs_decode_gid(const char *text, size_t length, tecs_buffer *out);

// Replaces the contents of `out` with at most `limit` bytes.
bool tecs_decompress(const char *method, const tecs_buffer *in, size_t limit, tecs_buffer *out);
