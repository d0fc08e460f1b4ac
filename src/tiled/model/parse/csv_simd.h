// Reading CSV by vector instructions, which is ten times as quick as by bytes.
#pragma once

#include <stdint.h>

enum {
    TECS_CSV_LOOKBACK = 5, // bytes before `text` that are read; the last of them must be no digit
    TECS_CSV_OVERRUN = 8,  // gids that may be written beyond those that count
};

// Appends gids to `*out`, and returns where the first that it did not read begins. It stops short of the end and of any
// fault, and reads nothing on a processor without AVX2.
const char *tecs_csv_decode_simd(const char *text, const char *end, uint32_t **out);
