// Growable buffers of bytes.
#include "base/buffer.h"

#include "base/assert.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

uint8_t *tecs_buffer_extend(tecs_buffer *buffer, size_t size)
{
    ASSERT(buffer->size <= buffer->capacity);
    if (!buffer->data || size > buffer->capacity - buffer->size) {
        size_t doubled = buffer->capacity ? buffer->capacity * 2 : 64;
        size_t needed = buffer->size + size;
        size_t capacity = needed > doubled ? needed : doubled;
        uint8_t *data = needed < size ? NULL : tecs_realloc(buffer->data, capacity);
        if (!data) {
            tecs_out_of_memory(NULL);
            return NULL;
        }
        buffer->data = data;
        buffer->capacity = capacity;
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

bool tecs_buffer_append(tecs_buffer *buffer, const void *data, size_t size)
{
    uint8_t *end = tecs_buffer_extend(buffer, size);
    if (end && size)
        memcpy(end, data, size);
    return end != NULL;
}

void tecs_buffer_free(tecs_buffer *buffer)
{
    tecs_free(buffer->data);
    *buffer = (tecs_buffer){0};
}
