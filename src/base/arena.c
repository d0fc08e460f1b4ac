// The arena's blocks, each at least twice as large as the one before.
#include "base/arena.h"

#include "base/assert.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <tecs/base.h>

struct tecs_arena_block {
    struct tecs_arena_block *older;
    size_t size;
    uint8_t bytes[];
};

void *tecs_arena_grow(tecs_arena *arena, size_t size, size_t alignment)
{
    ASSERT(alignment && !(alignment & (alignment - 1)));
    size_t doubled = arena->newest ? arena->newest->size * 2 : 1024;
    size_t block_size = size + alignment > doubled ? size + alignment : doubled;
    struct tecs_arena_block *block = size > SIZE_MAX / 2 ? NULL : tecs_malloc(sizeof *block + block_size);
    if (!block) {
        tecs_out_of_memory(NULL);
        return NULL;
    }
    *block = (struct tecs_arena_block){arena->newest, block_size};
    *arena = (tecs_arena){block, block->bytes, block_size};
    return tecs_arena_alloc(arena, size, alignment);
}

void *tecs_arena_copy(tecs_arena *arena, const void *data, size_t size)
{
    void *copy = tecs_arena_alloc(arena, size, _Alignof(max_align_t));
    return copy && size ? memcpy(copy, data, size) : copy;
}

char *tecs_arena_text(tecs_arena *arena, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = tecs_arena_alloc(arena, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

static void free_blocks(struct tecs_arena_block *block)
{
    while (block) {
        struct tecs_arena_block *older = block->older;
        tecs_free(block);
        block = older;
    }
}

void tecs_arena_reset(tecs_arena *arena)
{
    struct tecs_arena_block *kept = arena->newest;
    if (!kept)
        return;
    free_blocks(kept->older);
    kept->older = NULL;
    *arena = (tecs_arena){kept, kept->bytes, kept->size};
}

void tecs_arena_free(tecs_arena *arena)
{
    free_blocks(arena->newest);
    *arena = (tecs_arena){0};
}
