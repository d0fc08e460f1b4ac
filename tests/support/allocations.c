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

#define WRAP(function, parameters, arguments)                        \
    void *__real_##function parameters;                              \
    void *__wrap_##function parameters;                              \
    void *__wrap_##function parameters                               \
    {                                                                \
        return granted() ? hold(__real_##function arguments) : NULL; \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
WRAP(strdup, (const char *text), (text))
WRAP(strndup, (const char *text, size_t most), (text, most))

void *__real_realloc(void *old, size_t size);
void *__wrap_realloc(void *old, size_t size);
void *__wrap_realloc(void *old, size_t size)
{
    if (!granted())
        return NULL;
    size_t old_size = malloc_usable_size(old);
    void *block = __real_realloc(old, size);
    if (block || !size)
        held -= old_size;
    return hold(block);
}

void __real_free(void *block);
void __wrap_free(void *block);
void __wrap_free(void *block)
{
    held -= malloc_usable_size(block);
    __real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

#endif
