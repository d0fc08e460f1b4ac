// The scene of play.query: small hitboxes scattered over a square, and as many boxes that ask which they overlap.
#pragma once

#include "base/hash.h"

enum {
    WORLD_SIDE = 4096,
    HITBOX_SIDE = 16,
    QUERY_SIDE = 96,
    MOST_FOUND = 64,
};

static inline float scattered(uint64_t index, int axis)
{
    return (float)(tecs_hash_word(tecs_hash_word(2 * index + (uint64_t)axis + 1)) % WORLD_SIDE);
}

// Between whole numbers, so that it does not matter whether touching counts.
static inline float query_at(uint64_t index, int axis)
{
    return scattered(index + 1000000, axis) + 0.5F;
}
