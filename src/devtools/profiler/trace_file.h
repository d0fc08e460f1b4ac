// Writing the JSON of the Trace Event Format, which Perfetto and Chromium's DevTools open.
#pragma once

#include "base/trace.h"

#include <stdint.h>
#include <stdio.h>

typedef struct tecs_slice {
    int64_t start, end; // in nanoseconds
    const char *name;
    uint32_t frame; // its number, from 1
    uint8_t kind;   // the tecs_trace_mark that began it
    uint8_t depth;
} tecs_slice;

// Errors are left in the stream.
void tecs_trace_file_begin(FILE *file);
void tecs_trace_file_add(FILE *file, const tecs_slice *slice);
void tecs_trace_file_end(FILE *file);
