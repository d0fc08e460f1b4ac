// A hash index from 64-bit keys to nonzero numbers, such as positions in an array plus one. One starts as {0}.
// A key may be added more than once, so it can be the hash of something longer, which the caller then compares:
//
//     for (uint32_t probe = 0, found; (found = tecs_index_next(&index, hash, &probe));)
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct tecs_index {
    struct tecs_index_entry {
        uint64_t key;
        uint32_t value;
    } * entries;
    uint32_t count, capacity;
} tecs_index;

bool tecs_index_reserve(tecs_index *index, size_t count); // for so many in all, which saves growing step by step
bool tecs_index_add(tecs_index *index, uint64_t key, uint32_t value);
void tecs_index_remove(tecs_index *index, uint64_t key, uint32_t value);
uint32_t tecs_index_next(const tecs_index *index, uint64_t key, uint32_t *probe); // 0 when there are no more
uint32_t tecs_index_find(const tecs_index *index, uint64_t key);                  // the first, or 0
void tecs_index_prefetch(const tecs_index *index, uint64_t key); // a hint that the key will soon be used
void tecs_index_clear(tecs_index *index);                        // keeps the memory: as many adds as before cannot fail
void tecs_index_free(tecs_index *index);
