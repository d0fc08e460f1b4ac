// A stable sort of 32-bit keys that each carry a 32-bit value.
#pragma once

#include "base/array.h"

// Entries are sorted by their high 32 bits, and carry the low ones along.
typedef ARRAY(uint64_t) tecs_sort_entries;

// `spare` is working memory. Many entries are sorted on all cores.
bool tecs_radix_sort(uint64_t *entries, uint32_t count, tecs_sort_entries *spare);

// Returns a key that sorts as the number does, with -0 equal to 0.
static inline uint32_t tecs_sortable(float number)
{
    union {
        float number;
        uint32_t bits;
    } both = {number + 0.0F};
    return both.bits ^ (-(both.bits >> 31) | 1U << 31);
}
