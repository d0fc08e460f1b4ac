#include "bench.h"

bench_pair bench_positions[MOST_ENTITIES], bench_velocities[MOST_ENTITIES];

// clang-format off
#define WITH_PEERS .scales = {{"10k", 10000, 300}, {"1M", MOST_ENTITIES, 12}}
#define ALONE      .scales = {{"10k", 10000, 40}, {"100k", 100000, 8}}

static const bench_case cases[] = {
    {"spawn",              WITH_PEERS},
    {"spawn_batch",        WITH_PEERS},
    {"iterate",            WITH_PEERS},
    {"iterate_fragmented", WITH_PEERS},
    {"deferred",           WITH_PEERS},
    {"despawn",            WITH_PEERS},
    {"systems",            .scales = {{"100", 100, 300}}},
    {"save",               WITH_PEERS},
    {"restore",            WITH_PEERS},
    {"set",                ALONE},
    {"changes",            ALONE},
    {"spawn_text",         ALONE},
    {"spawn_sparse",       ALONE},
    {"despawn_scattered",  ALONE},
    {"set_batch",          ALONE},
    {"query_sparse",       ALONE},
    {"tree_grow",          ALONE},
    {"tree_move",          ALONE},
    {"tree_move_deep",     ALONE},
    {"tree_move_leaves",   ALONE},
    {"tree_despawn",       ALONE},
    {"events",             ALONE},
    {"archetypes",         .scales = {{"1k", 1000, 20}, {"10k", 10000, 6}}},
    {"mixed_save",         ALONE},
    {"mixed_restore",      ALONE},
    {0},
};
// clang-format on

int main(int argc, char **argv)
{
    for (int i = 0; i < MOST_ENTITIES; i++) {
        bench_positions[i] = (bench_pair){(float)i, 0};
        bench_velocities[i] = (bench_pair){1, 2};
    }
    bench_group group = {"ecs", cases, {&with_tecs, &tecs_alone, &with_arrays, &with_entt, &with_flecs}};
    return bench_main(&group, argc, argv);
}
