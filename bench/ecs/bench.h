// What the sides of the ecs.* cases share. All hold entities with a position and a velocity of two floats, and their
// digest is the number of entities, plus each x, plus 3 for each extra component.
#pragma once

#include "contest/contest.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    FRAGMENT_TAGS = 8, // so 256 archetypes
    MOST_ENTITIES = 1000000
};

#define STEP 0.25f // seconds; sums of it are exact

typedef struct bench_pair {
    float x, y;
} bench_pair;

extern bench_pair bench_positions[MOST_ENTITIES], bench_velocities[MOST_ENTITIES]; // to spawn from

// One loop for all sides that have columns, so that the compiler's choices favour none.
void bench_move(void *to_move, const void *speeds, int count, float dt);

// A peer that is not built in is absent.
extern const bench_side with_tecs, with_arrays, tecs_alone;
extern const bench_side with_entt __attribute__((weak)), with_flecs __attribute__((weak));

#ifdef __cplusplus
}
#endif
