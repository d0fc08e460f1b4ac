#include "ecs/changes.h"

#include <stdlib.h>
#include <string.h>

bool tecs_changes_reserve(tecs_changes *changes, uint32_t rows)
{
    if (rows <= changes->capacity)
        return true;
    size_t had = changes->capacity / 64, wanted = ((size_t)rows + 63) / 64;
    uint64_t *words = realloc(changes->words, wanted * sizeof *words);
    if (!words)
        return tecs_fail("out of memory");
    memset(words + had, 0, (wanted - had) * sizeof *words);
    changes->words = words;
    changes->capacity = wanted * 64;
    return true;
}

void tecs_changes_fill(tecs_changes *changes, uint32_t row, uint32_t count, bool changed)
{
    for (uint32_t end = row + count; row < end;) {
        uint32_t first = row % 64, length = end - row < 64 - first ? end - row : 64 - first;
        uint64_t *word = &changes->words[row / 64];
        uint64_t mask = ~(uint64_t)0 >> (64 - length) << first;
        uint64_t flipped = mask & (changed ? ~*word : *word);
        int flips = flipped == mask ? (int)length : flipped ? __builtin_popcountll(flipped) : 0;
        *word ^= flipped;
        changes->count += changed ? flips : -flips;
        row += length;
    }
}

uint32_t tecs_changes_find(const tecs_changes *changes, uint32_t row, uint32_t end, bool changed)
{
    for (; row < end; row = (row | 63) + 1) {
        uint64_t word = changes->words[row / 64];
        word = (changed ? word : ~word) >> row % 64;
        if (word) {
            row += __builtin_ctzll(word);
            break;
        }
    }
    return row < end ? row : end;
}
