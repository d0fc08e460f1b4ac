// The engine's heap, which goes through the allocator of tecs_set_allocator. These work as their namesakes in libc do.
// Memory that a library hands out goes back to that library, and never to tecs_free.
#pragma once

#include <stdbool.h>
#include <stddef.h>

void tecs_free(void *memory);
void *tecs_malloc(size_t size);
void *tecs_malloc_aligned(size_t size, size_t alignment); // a power of two; the block cannot be reallocated
void *tecs_calloc(size_t count, size_t size);
void *tecs_realloc(void *memory, size_t size);
char *tecs_strdup(const char *text);
char *tecs_strndup(const char *text, size_t length);

// While this is on, the calling thread uses libc. It is for what is filled before main, when a game has not set its
// allocator yet. Such memory must also be grown and freed with this on.
void tecs_bypass_allocator(bool bypass);
