// The engine's heap: libc's, or the allocator that the game has set.
#include "base/memory.h"
#include "base/assert.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <tecs/base.h>

// Windows cannot free an aligned block as it frees others, so there every block is of the aligned kind.
#ifdef _WIN32
#define aligned_alloc(alignment, size) _aligned_malloc(size, alignment)
#define malloc(size) _aligned_malloc(size, _Alignof(max_align_t))
#define realloc(memory, size) _aligned_realloc(memory, size, _Alignof(max_align_t))
#define free(memory) _aligned_free(memory)
#endif

static tecs_allocator hooks;
static atomic_bool heap_in_use; // so the allocator is fixed: a block must go back to the one that it came from
static _Thread_local bool bypassing;

bool tecs_set_allocator(const tecs_allocator *allocator)
{
    if (allocator && !(allocator->allocate && allocator->reallocate && allocator->release))
        return tecs_fail("tecs_set_allocator: give `allocate`, `reallocate` and `release`");
    if (heap_in_use)
        return tecs_fail("tecs_set_allocator: the engine has allocated memory already");
    hooks = allocator ? *allocator : (tecs_allocator){0};
    return true;
}

void tecs_bypass_allocator(bool bypass)
{
    bypassing = bypass;
}

static bool is_hooked(void)
{
    if (!atomic_load_explicit(&heap_in_use, memory_order_relaxed) && !bypassing)
        heap_in_use = true;
    return hooks.allocate && !bypassing;
}

void tecs_free(void *memory)
{
    if (!memory)
        return;
    if (is_hooked())
        hooks.release(memory, hooks.user);
    else
        free(memory);
}

void *tecs_malloc(size_t size)
{
    return is_hooked() ? hooks.allocate(size, _Alignof(max_align_t), hooks.user) : malloc(size);
}

void *tecs_malloc_aligned(size_t size, size_t alignment)
{
    ASSERT(alignment && !(alignment & (alignment - 1)));
    size_t whole = (size + alignment - 1 + !size) & -alignment; // aligned_alloc wants a multiple, above 0
    return is_hooked() ? hooks.allocate(whole, alignment, hooks.user) : aligned_alloc(alignment, whole);
}

// libc's calloc is quicker than malloc and memset, since it need not write to pages that are fresh from the system.
void *tecs_calloc(size_t count, size_t size)
{
#ifndef _WIN32
    if (!is_hooked())
        return calloc(count, size);
#endif
    size_t bytes;
    void *memory = __builtin_mul_overflow(count, size, &bytes) ? NULL : tecs_malloc(bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}

void *tecs_realloc(void *memory, size_t size)
{
    if (!is_hooked())
        return realloc(memory, size);
    return memory ? hooks.reallocate(memory, size, hooks.user) : tecs_malloc(size);
}

char *tecs_strndup(const char *text, size_t length)
{
    length = strnlen(text, length);
    char *copy = tecs_malloc(length + 1);
    if (copy) {
        memcpy(copy, text, length);
        copy[length] = 0;
    }
    return copy;
}

char *tecs_strdup(const char *text)
{
    return tecs_strndup(text, strlen(text));
}
