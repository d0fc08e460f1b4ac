#include "gfx/seniority.h"

#include <string.h>

static void rank_newcomer(tecs_world *world, const void *event, void *user)
{
    (void)world;
    tecs_seniority *seniority = user;
    uint32_t slot = tecs_slot_of(((const OnSpawn *)event)->entity);
    if (ARRAY_COVER(seniority->ranks, slot))
        seniority->ranks.at[slot] = ++seniority->latest % SKETCH_RANK;
}

static bool save_ranks(tecs_world *world, tecs_buffer *out, void *user)
{
    (void)world;
    const tecs_seniority *seniority = user;
    size_t count = seniority->ranks.count;
    while (count && !seniority->ranks.at[count - 1])
        count--;
    return tecs_buffer_append(out, seniority->ranks.at, count * sizeof(uint32_t));
}

static void load_ranks(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)world;
    tecs_seniority *seniority = user;
    size_t count = data ? size / sizeof(uint32_t) : 0;
    seniority->ranks.count = seniority->latest = 0;
    if (!count || !ARRAY_COVER(seniority->ranks, count - 1))
        return;
    memcpy(seniority->ranks.at, data, count * sizeof(uint32_t));
    ARRAY_EACH (rank, seniority->ranks)
        seniority->latest = *rank > seniority->latest ? *rank : seniority->latest;
}

bool tecs_seniority_install(tecs_world *world, tecs_seniority *seniority)
{
    return tecs_observe(world, 0, OnSpawn, .call = rank_newcomer, .user = seniority) &&
           tecs_add_snapshot_handler(world, .name = "gfx.spawn_order", .save = save_ranks, .load = load_ranks,
                                     .user = seniority);
}
