#pragma once

#include "base/array.h"

// Entries are sorted by their high 32 bits, and carry the low ones along.
typedef ARRAY(uint64_t) tecs_entries;

// Stable. `spare` is working memory, and may be swapped with `entries`.
bool tecs_sort_entries(tecs_entries *entries, tecs_entries *spare);

// Orders as the number does, with -0 equal to 0.
static inline uint32_t tecs_sortable(float number)
{
    union {
        float number;
        uint32_t bits;
    } both = {number + 0.0F};
    return both.bits ^ (both.bits >> 31 ? UINT32_MAX : 1U << 31);
}
