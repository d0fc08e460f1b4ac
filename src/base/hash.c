// Hashes bytes eight at a time.
#include "base/hash.h"

#include <string.h>

uint64_t tecs_hash(const void *data, size_t size)
{
    const uint8_t *bytes = data;
    uint64_t hash = tecs_hash_word(size + 1), word;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = tecs_hash_word(hash ^ word);
    }
    word = 0;
    for (size_t i = 0; i < size; i++)
        word |= (uint64_t)bytes[i] << 8 * i;
    return tecs_hash_word(tecs_hash_word(hash ^ word));
}

uint64_t tecs_hash_text(const char *text)
{
    return tecs_hash(text, strlen(text));
}
