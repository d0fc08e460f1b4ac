// A quick 64-bit hash. It is not cryptographic. Snapshot files hold it as their checksum, so it must never change.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Scrambles one word; no two words give the same result.
static inline uint64_t tecs_hash_word(uint64_t word)
{
    word *= 0x9e3779b97f4a7c15U;
    return word ^ word >> 32;
}

uint64_t tecs_hash(const void *data, size_t size);
uint64_t tecs_hash_text(const char *text);
