#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <tecs/base.h>

static tecs_allocator hooks;

bool tecs_set_allocator(const tecs_allocator *allocator)
{
    if (allocator && !(allocator->allocate && allocator->reallocate && allocator->release))
        return tecs_fail("tecs_set_allocator: give `allocate`, `reallocate` and `release`");
    hooks = allocator ? *allocator : (tecs_allocator){0};
    return true;
}

void tecs_free(void *memory)
{
    if (!hooks.release)
        free(memory);
    else if (memory)
        hooks.release(memory, hooks.user);
}

void *tecs_malloc(size_t size)
{
    return hooks.allocate ? hooks.allocate(size, _Alignof(max_align_t), hooks.user) : malloc(size);
}

void *tecs_malloc_aligned(size_t size, size_t alignment)
{
    size_t whole = (size + alignment - 1 + !size) & -alignment;
    return hooks.allocate ? hooks.allocate(whole, alignment, hooks.user) : aligned_alloc(alignment, whole);
}

// libc's own need not write to pages that are fresh from the system.
void *tecs_calloc(size_t count, size_t size)
{
    if (!hooks.allocate)
        return calloc(count, size);
    size_t bytes;
    void *memory = __builtin_mul_overflow(count, size, &bytes) ? NULL : tecs_malloc(bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}

void *tecs_realloc(void *memory, size_t size)
{
    if (!hooks.reallocate)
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
