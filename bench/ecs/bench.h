// What each side of the ECS benchmark provides. All sides hold entities with a position and a velocity of two floats.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    FRAGMENT_TAGS = 8 // so 256 archetypes
};

#define STEP 0.25f // seconds; sums of it are exact

typedef struct bench_case {
    const char *name;
    void (*setup)(void);  // once, untimed
    void (*before)(void); // each round, untimed
    void (*first)(void), (*second)(void);
} bench_case;

typedef struct bench_side {
    const char *name;
    void (*open)(void), (*close)(void);
    double (*digest)(void);  // the entities + their x + 3 for each extra component + 7 for each tag + bench_tally
    const bench_case *cases; // ends at one without a name
} bench_side;

typedef struct bench_pair {
    float x, y;
} bench_pair;

extern size_t bench_size;
extern bench_pair *bench_positions, *bench_velocities; // to spawn from
extern const uint32_t *bench_shuffle;                  // of the numbers below bench_size
extern double bench_tally;                             // for what a side reads or counts

// One loop for all sides that have columns, so that the compiler's choices favour none.
void bench_move(void *to_move, const void *speeds, int count, float dt);

// A peer that is not built in is absent.
extern const bench_side with_tecs, with_arrays, with_floor, tecs_alone;
extern const bench_side with_entt __attribute__((weak)), with_flecs __attribute__((weak));

#ifdef __cplusplus
}
#endif
