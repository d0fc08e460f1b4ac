// The order in which entities were spawned, which settles ties in the drawing order. Ids cannot: their slots are
// reused.
#pragma once

#include "base/array.h"

#include <tecs/ecs.h>

enum {
    SKETCH_RANK = 1 << 28 // of the first call of tecs_draw in a frame; entities rank below it
};

typedef struct tecs_seniority {
    ARRAY(uint32_t) ranks; // by slot
    uint32_t latest;
} tecs_seniority;

bool tecs_seniority_install(tecs_world *world, tecs_seniority *seniority);

static inline uint32_t tecs_rank_of(const tecs_seniority *seniority, tecs_entity entity)
{
    return tecs_slot_of(entity) < seniority->ranks.count ? seniority->ranks.at[tecs_slot_of(entity)] : 0;
}
