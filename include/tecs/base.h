// What every part of the engine shares: errors and byte buffers.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define TECS_BEGIN_C extern "C" {
#define TECS_END_C }
#else
#define TECS_BEGIN_C
#define TECS_END_C
#endif

#define TECS_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

TECS_BEGIN_C

// A call that fails returns false, NULL or a zero handle, and leaves its cause here until this thread's next failure.
const char *tecs_error(void);

// Sets the message of tecs_error(), which may itself be among the arguments. Returns false.
TECS_PRINTF(1) bool tecs_fail(const char *format, ...);

#ifdef __clang_analyzer__ // which cannot see that from another file
static inline bool tecs_false_(bool result)
{
    return (void)result, false;
}
#define tecs_fail(...) tecs_false_(tecs_fail(__VA_ARGS__))
#endif

// Bytes on the heap. Start from {0}; a buffer that is filled again reuses its memory.
typedef struct tecs_buffer {
    uint8_t *data;
    size_t size, capacity;
} tecs_buffer;

bool tecs_buffer_append(tecs_buffer *buffer, const void *data, size_t size);
void tecs_buffer_free(tecs_buffer *buffer);

TECS_END_C
