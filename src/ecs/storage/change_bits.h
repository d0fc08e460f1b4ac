// The rows of one table that one query has yet to visit: a bit for each. Bits past the last row mean nothing.
#pragma once

#include "base/assert.h"

#include <stdbool.h>
#include <stdint.h>
#include <tecs/ecs/query.h>

typedef tecs_change_bits_ tecs_change_bits;

static inline void tecs_changes_mark(tecs_change_bits *changes, uint32_t row)
{
    ASSERT(row < changes->capacity);
    changes->words[row / 64] |= (uint64_t)1 << row % 64;
    changes->any = true;
}

// Copies each listed bit, in order, to the row that the other list names.
static inline void tecs_changes_copy_rows(tecs_change_bits *changes, const uint32_t *to, const uint32_t *from,
                                          size_t count)
{
    uint64_t *words = changes->words;
    for (size_t i = 0; i < count; i++) {
        uint64_t differs = (words[from[i] / 64] >> from[i] % 64 ^ words[to[i] / 64] >> to[i] % 64) & 1;
        words[to[i] / 64] ^= differs << to[i] % 64;
    }
}

bool tecs_changes_reserve(tecs_change_bits *changes, uint32_t rows);

static inline void tecs_changes_fill(tecs_change_bits *changes, uint32_t row, uint32_t count, bool changed)
{
    ASSERT(row + count <= changes->capacity);
    changes->any |= changed;
    for (uint32_t end = row + count; row < end;) {
        uint32_t first = row % 64, length = end - row < 64 - first ? end - row : 64 - first;
        uint64_t *word = &changes->words[row / 64], mask = ~(uint64_t)0 >> (64 - length) << first;
        *word = changed ? *word | mask : *word & ~mask;
        row += length;
    }
}

// The first row from `row` on whose bit is `changed`, or `end`.
static inline uint32_t tecs_changes_find(const tecs_change_bits *changes, uint32_t row, uint32_t end, bool changed)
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
