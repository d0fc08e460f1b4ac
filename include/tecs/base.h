// What every part of the engine shares: geometry, errors, the log, memory, and work on several cores.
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

#if defined(__MINGW32__) && !defined(__clang__) // where "printf" means Microsoft's, which lacks %zu
#define TECS_PRINTF_STYLE_ gnu_printf
#else
#define TECS_PRINTF_STYLE_ printf
#endif
#define TECS_PRINTF(format_at) __attribute__((format(TECS_PRINTF_STYLE_, format_at, (format_at) + 1)))

TECS_BEGIN_C

// ---- Geometry and colour. Each of these may be the type of a component's field. ----

typedef struct tecs_vec2 {
    float x, y;
} tecs_vec2;

typedef struct tecs_bounds {
    float left, top, right, bottom;
} tecs_bounds;

typedef struct tecs_color {
    float r, g, b, a;
} tecs_color;

// Whole pixels or cells.
typedef struct tecs_rect {
    int x, y, width, height;
} tecs_rect;

// The vector and the bounds in double precision, for maps and collision: a map may reach 2^28 pixels from its origin,
// and a float tells whole pixels apart only up to 2^24.
typedef struct tecs_point {
    double x, y;
} tecs_point;

typedef struct tecs_extent {
    double left, top, right, bottom;
} tecs_extent;

// ---- Errors ----

typedef enum tecs_error_kind {
    TECS_ERROR_NONE,          // this thread has not failed yet
    TECS_ERROR_INVALID,       // a wrong argument, a broken file, or any cause that has no code of its own
    TECS_ERROR_OUT_OF_MEMORY, // the same call may succeed later
    TECS_ERROR_NOT_FOUND,     // a file or folder is missing
    TECS_ERROR_SYSTEM,        // the operating system refused to open, read or write
} tecs_error_kind;

// A call that fails returns false, NULL or a zero handle, and leaves its cause here until this thread's next failure.
const char *tecs_error(void);
tecs_error_kind tecs_error_code(void);

// These set the error and return false. tecs_error() may be among their arguments.
TECS_PRINTF(1) bool tecs_fail(const char *format, ...); // with TECS_ERROR_INVALID
TECS_PRINTF(2) bool tecs_fail_with(tecs_error_kind code, const char *format, ...);
TECS_PRINTF(1) bool tecs_wrap_error(const char *format, ...); // puts this and ": " before the message; keeps the code
bool tecs_out_of_memory(const char *context);                 // "context: out of memory"; the context may be NULL

#ifdef __clang_analyzer__ // which cannot see from another file that they return false
static inline bool tecs_false_(bool result)
{
    return (void)result, false;
}
#define tecs_fail(...) tecs_false_(tecs_fail(__VA_ARGS__))
#define tecs_fail_with(...) tecs_false_(tecs_fail_with(__VA_ARGS__))
#define tecs_wrap_error(...) tecs_false_(tecs_wrap_error(__VA_ARGS__))
#define tecs_out_of_memory(context) tecs_false_(tecs_out_of_memory(context))
#endif

// ---- The log ----

// Takes each message that the engine would print on standard error, without a final newline, on any thread.
typedef void tecs_log_fn(const char *message, void *user);
void tecs_set_log(tecs_log_fn *write, void *user); // while no other thread is in the engine; NULL is standard error
TECS_PRINTF(1) void tecs_log(const char *format, ...);

// ---- Memory ----

// Where the engine's own memory comes from. The functions may be called on any thread, and may give NULL.
typedef struct tecs_allocator {
    void *(*allocate)(size_t size, size_t alignment, void *user); // a power of two, up to 64
    void *(*reallocate)(void *memory, size_t size, void *user);   // of a block that is aligned as malloc's are
    void (*release)(void *memory, void *user);
    void *user;
} tecs_allocator;

// Call it first in main: it fails once the engine has allocated. The functions must work until the process has ended.
bool tecs_set_allocator(const tecs_allocator *allocator); // NULL is libc's

// Bytes on the heap. Start from {0}; a buffer that is filled again reuses its memory.
typedef struct tecs_buffer {
    uint8_t *data;
    size_t size, capacity;
} tecs_buffer;

bool tecs_buffer_append(tecs_buffer *buffer, const void *data, size_t size);
void tecs_buffer_free(tecs_buffer *buffer);

// ---- Work on several cores ----

// Cuts the numbers below `count` into parts of `grain`, runs those on all cores, and returns when they are done. A part
// must not call into a world, and should take some 100 microseconds. One that gives false, after tecs_fail, stops later
// parts from starting, and the call fails with the cause of the earliest such part.
typedef bool tecs_part_fn(size_t first, size_t end, void *user);
bool tecs_parallel(size_t count, size_t grain, tecs_part_fn *run, void *user);

TECS_END_C
