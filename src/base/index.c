// A hash index by open addressing with linear probing. It is at most half full.
#include "base/index.h"

#include "base/assert.h"
#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <tecs/base.h>

static uint32_t position(const tecs_index *index, uint64_t key, uint32_t probe)
{
    return ((uint32_t)tecs_hash_word(key) + probe) & (index->capacity - 1);
}

static void place(tecs_index *index, struct tecs_index_entry entry)
{
    uint32_t probe = 0;
    while (index->entries[position(index, entry.key, probe)].value)
        probe++;
    index->entries[position(index, entry.key, probe)] = entry;
}

bool tecs_index_reserve(tecs_index *index, size_t count)
{
    if (count <= index->capacity / 2)
        return true;
    tecs_index grown = {.count = index->count, .capacity = 16};
    while (grown.capacity && grown.capacity / 2 < count)
        grown.capacity *= 2;
    if (!grown.capacity || !(grown.entries = tecs_calloc(grown.capacity, sizeof *grown.entries)))
        return tecs_out_of_memory(NULL);
    for (uint32_t i = 0; i < index->capacity; i++)
        if (index->entries[i].value)
            place(&grown, index->entries[i]);
    tecs_free(index->entries);
    *index = grown;
    return true;
}

bool tecs_index_add(tecs_index *index, uint64_t key, uint32_t value)
{
    ASSERT(value);
    if (!tecs_index_reserve(index, (size_t)index->count + 1))
        return false;
    place(index, (struct tecs_index_entry){key, value});
    index->count++;
    return true;
}

void tecs_index_remove(tecs_index *index, uint64_t key, uint32_t value)
{
    uint32_t probe = 0, found;
    do
        found = tecs_index_next(index, key, &probe);
    while (found && found != value);
    if (!found)
        return;
    index->entries[position(index, key, probe - 1)].value = 0;
    index->count--;

    // The entries that follow may have probed past this one, so they are placed again.
    for (struct tecs_index_entry *next; (next = &index->entries[position(index, key, probe)])->value; probe++) {
        struct tecs_index_entry moved = *next;
        next->value = 0;
        place(index, moved);
    }
}

uint32_t tecs_index_next(const tecs_index *index, uint64_t key, uint32_t *probe)
{
    while (index->count) {
        const struct tecs_index_entry *entry = &index->entries[position(index, key, (*probe)++)];
        if (!entry->value || entry->key == key)
            return entry->value;
    }
    return 0;
}

uint32_t tecs_index_find(const tecs_index *index, uint64_t key)
{
    uint32_t probe = 0;
    return tecs_index_next(index, key, &probe);
}

void tecs_index_prefetch(const tecs_index *index, uint64_t key)
{
    if (index->capacity)
        __builtin_prefetch(&index->entries[position(index, key, 0)]);
}

void tecs_index_clear(tecs_index *index)
{
    if (index->count)
        memset(index->entries, 0, index->capacity * sizeof *index->entries);
    index->count = 0;
}

void tecs_index_free(tecs_index *index)
{
    tecs_free(index->entries);
    *index = (tecs_index){0};
}
