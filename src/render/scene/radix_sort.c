// A radix sort that looks only at the bits in which the keys differ.
#include "render/scene/radix_sort.h"

#include "render/scene/slices.h"

#include <string.h>
#include <tecs/base.h>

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

typedef struct sorter {
    uint64_t *from, *to;
    uint32_t count, slice_size, slices;
    int shift, width; // of the digit
    uint32_t *places; // for each slice, and in that for each value of the digit: where the next such entry goes
    uint32_t differing[MOST_SLICES];
    bool unsorted[MOST_SLICES];
} sorter;

static bool survey_slice(size_t first, size_t end, void *user)
{
    sorter *s = user;
    uint32_t differing = 0, before = (uint32_t)(s->from[first - (first > 0)] >> 32);
    bool unsorted = false;
    for (size_t i = first; i < end; i++) {
        uint32_t key = (uint32_t)(s->from[i] >> 32);
        differing |= before ^ key;
        unsorted |= before > key;
        before = key;
    }
    s->differing[first / s->slice_size] = differing;
    s->unsorted[first / s->slice_size] = unsorted;
    return true;
}

static bool count_slice(size_t first, size_t end, void *user)
{
    const sorter s = *(const sorter *)user;
    uint32_t *counts = s.places + (first / s.slice_size << s.width), mask = (1U << s.width) - 1;
    memset(counts, 0, sizeof *counts << s.width);
    for (size_t i = first; i < end; i++)
        counts[s.from[i] >> s.shift & mask]++;
    return true;
}

static bool scatter_slice(size_t first, size_t end, void *user)
{
    const sorter s = *(const sorter *)user;
    uint32_t *places = s.places + (first / s.slice_size << s.width), mask = (1U << s.width) - 1;
    for (size_t i = first; i < end; i++)
        s.to[places[s.from[i] >> s.shift & mask]++] = s.from[i];
    return true;
}

static bool copy_slice(size_t first, size_t end, void *user)
{
    const sorter *s = user;
    memcpy(s->to + first, s->from + first, (end - first) * sizeof *s->to);
    return true;
}

static void sort_by_digit(sorter *s)
{
    tecs_parallel(s->count, s->slice_size, count_slice, s);
    uint32_t *places = s->places, values = 1U << s->width, end = s->slices * values;
    for (uint32_t value = 0, start = 0; value < values; value++) {
        for (uint32_t i = value; i < end; i += values) {
            uint32_t size = places[i];
            places[i] = start;
            start += size;
        }
    }
    tecs_parallel(s->count, s->slice_size, scatter_slice, s);
    uint64_t *sorted = s->to;
    s->to = s->from;
    s->from = sorted;
}

bool tecs_radix_sort(uint64_t *entries, uint32_t count, tecs_sort_entries *spare)
{
    if (count <= INSERTION_SORT_LIMIT) {
        insertion_sort(entries, count);
        return true;
    }
    sorter s = {.from = entries, .count = count, .slice_size = tecs_slice_size(count)};
    s.slices = (count - 1) / s.slice_size + 1;
    tecs_parallel(count, s.slice_size, survey_slice, &s);
    uint32_t differing = 0;
    bool unsorted = false;
    for (uint32_t i = 0; i < s.slices; i++) {
        differing |= s.differing[i];
        unsorted |= s.unsorted[i];
    }
    if (!unsorted)
        return true;
    if (!ARRAY_RESERVE(*spare, (size_t)count + (s.slices << WIDEST_DIGIT) / 2))
        return false;
    s.to = spare->at;
    s.places = (uint32_t *)(spare->at + count);

    // A digit has no more values than there are entries, since each value costs as much as an entry.
    int widest = count >> WIDEST_DIGIT ? WIDEST_DIGIT : 32 - __builtin_clz(count);
    int lowest = __builtin_ctz(differing), bits = 32 - __builtin_clz(differing) - lowest;
    int passes = (bits + widest - 1) / widest;
    s.width = (bits + passes - 1) / passes;
    for (s.shift = 32 + lowest; s.shift < 32 + lowest + bits; s.shift += s.width)
        sort_by_digit(&s);
    return s.from == entries || tecs_parallel(count, s.slice_size, copy_slice, &s);
}
