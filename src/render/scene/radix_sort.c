// A radix sort that looks only at the bits in which the keys differ.
#include "render/scene/radix_sort.h"

#include <string.h>

enum {
    WIDEST_DIGIT = 11,
    INSERTION_SORT_LIMIT = 48,
};

static void insertion_sort(uint64_t *entries, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        uint64_t entry = entries[i];
        uint32_t to = i;
        for (; to && entries[to - 1] >> 32 > entry >> 32; to--)
            entries[to] = entries[to - 1];
        entries[to] = entry;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, uint32_t count, int shift, int width)
{
    uint32_t starts[1 << WIDEST_DIGIT], mask = (1U << width) - 1;
    memset(starts, 0, sizeof *starts << width);
    for (uint32_t i = 0; i < count; i++)
        starts[from[i] >> shift & mask]++;
    for (uint32_t digit = 0, start = 0; digit <= mask; digit++) {
        uint32_t size = starts[digit];
        starts[digit] = start;
        start += size;
    }
    for (uint32_t i = 0; i < count; i++)
        to[starts[from[i] >> shift & mask]++] = from[i];
}

bool tecs_radix_sort(tecs_sort_entries *entries, tecs_sort_entries *spare)
{
    uint32_t count = entries->count, differing = 0;
    if (count <= INSERTION_SORT_LIMIT) {
        insertion_sort(entries->at, count);
        return true;
    }
    bool sorted = true;
    for (uint32_t i = 1; i < count; i++) {
        uint32_t before = (uint32_t)(entries->at[i - 1] >> 32), key = (uint32_t)(entries->at[i] >> 32);
        differing |= before ^ key;
        sorted &= before <= key;
    }
    if (sorted)
        return true;
    if (!ARRAY_RESERVE(*spare, count))
        return false;
    spare->count = count;

    int lowest = __builtin_ctz(differing), bits = 32 - __builtin_clz(differing) - lowest;
    int passes = (bits + WIDEST_DIGIT - 1) / WIDEST_DIGIT, width = (bits + passes - 1) / passes;
    for (int pass = 0; pass < passes; pass++) {
        sort_by_digit(entries->at, spare->at, count, 32 + lowest + pass * width, width);
        tecs_sort_entries swapped = *entries;
        *entries = *spare;
        *spare = swapped;
    }
    return true;
}
