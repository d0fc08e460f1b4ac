// The rows of one table that one query has yet to visit: a bit for each.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <tecs/ecs/query.h>

typedef struct tecs_changes {
    tecs_query *query;
    uint64_t *words;
    uint32_t capacity; // in rows
    uint32_t count;    // of set bits
} tecs_changes;

static inline bool tecs_changed(const tecs_changes *changes, uint32_t row)
{
    return changes->words[row / 64] >> row % 64 & 1;
}

static inline void tecs_changes_put(tecs_changes *changes, uint32_t row, bool changed)
{
    if (tecs_changed(changes, row) != changed) {
        changes->words[row / 64] ^= (uint64_t)1 << row % 64;
        changes->count += changed ? 1 : -1;
    }
}

bool tecs_changes_reserve(tecs_changes *changes, uint32_t rows);
void tecs_changes_fill(tecs_changes *changes, uint32_t row, uint32_t count, bool changed);

// The first row from `row` on whose bit is `changed`, or `end`.
uint32_t tecs_changes_find(const tecs_changes *changes, uint32_t row, uint32_t end, bool changed);
