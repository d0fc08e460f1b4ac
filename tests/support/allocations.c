#include "allocations.h"

#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdint.h>
#ifdef _WIN32
#include <tecs/base.h>
#endif

static atomic_size_t held, made, first_to_fail = SIZE_MAX, last_to_fail;

void fail_allocation(size_t n)
{
    first_to_fail = last_to_fail = made + n;
}

void fail_allocations_from(size_t n)
{
    first_to_fail = made + n;
    last_to_fail = SIZE_MAX;
}

bool stop_failing(void)
{
    return atomic_exchange(&first_to_fail, SIZE_MAX) <= made;
}

size_t allocations_made(void)
{
    return made;
}

size_t live_bytes(void)
{
    return held;
}

static bool granted(void)
{
    size_t number = ++made;
    if (number < first_to_fail || number > last_to_fail)
        return true;
    errno = ENOMEM;
    return false;
}

#ifdef _WIN32

// The linker cannot wrap what a DLL gives, so here the engine gets an allocator.
static size_t size_of(void *block)
{
    return block ? ((size_t *)block)[-1] : 0;
}

enum {
    HEADER = 64 // keeps a block as aligned as the engine may ask, and ends with its size
};

static void *reallocate(void *old, size_t size, void *user)
{
    (void)user;
    size_t old_size = size_of(old);
    char *start = granted() ? _aligned_realloc(old ? (char *)old - HEADER : NULL, HEADER + size, HEADER) : NULL;
    if (!start)
        return NULL;
    held += size - old_size;
    ((size_t *)(start + HEADER))[-1] = size;
    return start + HEADER;
}

static void *allocate(size_t size, size_t alignment, void *user)
{
    (void)alignment;
    return reallocate(NULL, size, user);
}

static void release(void *block, void *user)
{
    (void)user;
    held -= size_of(block);
    _aligned_free((char *)block - HEADER);
}

__attribute__((constructor(101))) static void set_allocator(void)
{
    tecs_set_allocator(&(tecs_allocator){allocate, reallocate, release, NULL});
}

size_t process_bytes(void)
{
    return held;
}

#else

static void *hold(void *block)
{
    held += malloc_usable_size(block);
    return block;
}

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker's and the sanitizer's names
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

size_t process_bytes(void)
{
    if (__sanitizer_get_current_allocated_bytes)
        return __sanitizer_get_current_allocated_bytes();
#ifdef __EMSCRIPTEN__
    struct mallinfo heap = mallinfo();
#else
    struct mallinfo2 heap = mallinfo2();
#endif
    return heap.uordblks + heap.hblkhd;
}

#define WRAP(function, parameters, result) \
    void *__real_##function parameters;    \
    void *__wrap_##function parameters;    \
    void *__wrap_##function parameters     \
    {                                      \
        return result;                     \
    }
#define MAY_FAIL(function, parameters, arguments) \
    WRAP(function, parameters, granted() ? __real_##function arguments : NULL)
#define COUNTED(function, parameters, arguments) WRAP(function, parameters, hold(__real_##function arguments))

MAY_FAIL(malloc, (size_t size), (size))
MAY_FAIL(calloc, (size_t count, size_t size), (count, size))
MAY_FAIL(realloc, (void *old, size_t size), (old, size))
MAY_FAIL(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
MAY_FAIL(strdup, (const char *text), (text))
MAY_FAIL(strndup, (const char *text, size_t most), (text, most))

// Bytes are counted at the engine's own calls, since `free` also gets blocks that libraries have allocated.
COUNTED(tecs_malloc, (size_t size), (size))
COUNTED(tecs_calloc, (size_t count, size_t size), (count, size))
COUNTED(tecs_malloc_aligned, (size_t size, size_t alignment), (size, alignment))
COUNTED(tecs_strdup, (const char *text), (text))
COUNTED(tecs_strndup, (const char *text, size_t most), (text, most))

void *__real_tecs_realloc(void *old, size_t size);
void *__wrap_tecs_realloc(void *old, size_t size);
void *__wrap_tecs_realloc(void *old, size_t size)
{
    size_t old_size = malloc_usable_size(old);
    void *block = __real_tecs_realloc(old, size);
    held -= block ? old_size : 0;
    return hold(block);
}

void __real_tecs_free(void *block);
void __wrap_tecs_free(void *block);
void __wrap_tecs_free(void *block)
{
    held -= malloc_usable_size(block);
    __real_tecs_free(block);
}
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

#endif
