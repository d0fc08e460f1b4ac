// Writes zip archives in memory, also such as lie about what they hold.
#pragma once

#include <tecs/base.h>

typedef struct member {
    const char *name;
    const void *data;
    size_t size;
    uint32_t inflated_size; // if not 0, `data` is a raw deflate stream, said to hold this much
} member;

bool write_archive(tecs_buffer *out, const member *members, size_t count);
