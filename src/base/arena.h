// Memory that is handed out piece by piece, never moves, and is taken back all at once. An arena starts as {0}.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct tecs_arena {
    struct tecs_arena_block *newest;
    uint8_t *next;
    size_t left;
} tecs_arena;

void *tecs_arena_grow(tecs_arena *arena, size_t size, size_t alignment);

// Uninitialised bytes, or NULL with tecs_error() set. `alignment` is a power of two.
static inline void *tecs_arena_alloc(tecs_arena *arena, size_t size, size_t alignment)
{
    size_t padding = -(uintptr_t)arena->next & (alignment - 1);
    if (size >= arena->left || padding >= arena->left - size)
        return tecs_arena_grow(arena, size, alignment);
    uint8_t *piece = arena->next + padding;
    arena->next = piece + size;
    arena->left -= padding + size;
    return piece;
}

void *tecs_arena_copy(tecs_arena *arena, const void *data, size_t size); // aligned for any type
char *tecs_arena_text(tecs_arena *arena, const char *text);
void tecs_arena_reset(tecs_arena *arena); // keeps the largest block, so steady use stops allocating
void tecs_arena_free(tecs_arena *arena);
