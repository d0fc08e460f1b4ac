// Reads and writes the bytes of snapshots. A span is read from the front, and each call gives NULL or false if too few
// bytes are left.
#pragma once

#include <string.h>
#include <tecs/base.h>

typedef struct tecs_span {
    const uint8_t *at;
    size_t left;
} tecs_span;

static inline const uint8_t *tecs_span_take(tecs_span *span, size_t size)
{
    if (size > span->left)
        return NULL;
    span->at += size;
    span->left -= size;
    return span->at - size;
}

static inline bool tecs_span_read(tecs_span *span, void *out, size_t size)
{
    const uint8_t *bytes = tecs_span_take(span, size);
    if (bytes)
        memcpy(out, bytes, size);
    return bytes != NULL;
}

static inline bool tecs_span_read_last(tecs_span *span, void *out, size_t size)
{
    if (size > span->left)
        return false;
    span->left -= size;
    memcpy(out, span->at + span->left, size);
    return true;
}

static inline const char *tecs_span_text(tecs_span *span)
{
    return (const char *)tecs_span_take(span, strnlen((const char *)span->at, span->left) + 1);
}

// The count of a list whose items take at least `least` bytes each.
static inline bool tecs_span_count(tecs_span *span, size_t least, uint32_t *count)
{
    return tecs_span_read(span, count, sizeof *count) && *count <= span->left / least;
}

// A 64-bit size, and that many bytes.
static inline bool tecs_span_part(tecs_span *span, tecs_span *part)
{
    uint64_t size;
    if (!tecs_span_read(span, &size, sizeof size) || size > span->left)
        return false;
    *part = (tecs_span){tecs_span_take(span, size), size};
    return part->at != NULL;
}

static inline tecs_span tecs_span_of(const tecs_buffer *buffer)
{
    return (tecs_span){buffer->data, buffer->size};
}

static inline bool tecs_span_equal(tecs_span a, tecs_span b)
{
    return a.left == b.left && (!a.left || memcmp(a.at, b.at, a.left) == 0);
}

static inline bool tecs_span_damaged(void)
{
    return tecs_fail("its part of the snapshot is damaged");
}

// ---- Writing ----

static inline bool tecs_append_u32(tecs_buffer *out, uint32_t number)
{
    return tecs_buffer_append(out, &number, sizeof number);
}

static inline bool tecs_append_text(tecs_buffer *out, const char *text)
{
    return tecs_buffer_append(out, text, strlen(text) + 1);
}

static inline bool tecs_append_span(tecs_buffer *out, tecs_span span)
{
    return !span.left || tecs_buffer_append(out, span.at, span.left);
}

// Leaves room for a part's size, and returns where its bytes start; 0 on failure. tecs_part_end fills the size in.
static inline size_t tecs_part_begin(tecs_buffer *out)
{
    return tecs_buffer_append(out, &(uint64_t){0}, sizeof(uint64_t)) ? out->size : 0;
}

static inline bool tecs_part_end(tecs_buffer *out, size_t start)
{
    memcpy(out->data + start - sizeof(uint64_t), &(uint64_t){out->size - start}, sizeof(uint64_t));
    return true;
}

static inline bool tecs_append_part(tecs_buffer *out, tecs_span part)
{
    size_t start = tecs_part_begin(out);
    return start && tecs_append_span(out, part) && tecs_part_end(out, start);
}

static inline size_t tecs_named_part_begin(tecs_buffer *out, const char *name)
{
    return tecs_append_text(out, name) ? tecs_part_begin(out) : 0;
}
