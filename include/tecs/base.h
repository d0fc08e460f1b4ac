// What every part of the engine shares: errors, byte buffers, and work on several cores.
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

// Where the engine's own memory comes from. The functions may be called on any thread, and may give NULL.
typedef struct tecs_allocator {
    void *(*allocate)(size_t size, size_t alignment, void *user); // a power of two, up to 64
    void *(*reallocate)(void *memory, size_t size, void *user);   // of a block that is aligned as malloc's are
    void (*release)(void *memory, void *user);
    void *user;
} tecs_allocator;

bool tecs_set_allocator(const tecs_allocator *allocator); // before any other call; NULL is libc's

// Bytes on the heap. Start from {0}; a buffer that is filled again reuses its memory.
typedef struct tecs_buffer {
    uint8_t *data;
    size_t size, capacity;
} tecs_buffer;

bool tecs_buffer_append(tecs_buffer *buffer, const void *data, size_t size);
void tecs_buffer_free(tecs_buffer *buffer);

// Cuts the numbers below `count` into parts of `grain`, runs those on all cores, and returns when they are done. A part
// must not call into a world, and should take some 100 microseconds. One that gives false, after tecs_fail, stops later
// parts from starting, and the call fails with the cause of the earliest such part.
typedef bool tecs_part_fn(size_t first, size_t end, void *user);
bool tecs_parallel(size_t count, size_t grain, tecs_part_fn *run, void *user);

TECS_END_C
