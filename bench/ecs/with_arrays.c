// The limit for iteration: no ECS at all.
#include "bench.h"

#include <stdlib.h>
#include <string.h>

static bench_pair *positions, *velocities;

static void open_side(void)
{
    positions = malloc(bench_size * sizeof *positions);
    velocities = malloc(bench_size * sizeof *velocities);
}

static void close_side(void)
{
    free(positions);
    free(velocities);
}

static void populate(void)
{
    memcpy(positions, bench_positions, bench_size * sizeof *positions);
    memcpy(velocities, bench_velocities, bench_size * sizeof *velocities);
}

__attribute__((noinline)) void bench_move(void *restrict to_move, const void *restrict speeds, int count, float dt)
{
    bench_pair *position = to_move;
    const bench_pair *velocity = speeds;
    for (int i = 0; i < count; i++) {
        position[i].x += velocity[i].x * dt;
        position[i].y += velocity[i].y * dt;
    }
}

static void move(void)
{
    bench_move(positions, velocities, (int)bench_size, STEP);
}

static double digest(void)
{
    double sum = 0;
    for (size_t i = 0; i < bench_size; i++)
        sum += 1.0 + positions[i].x;
    return sum;
}

const bench_side with_arrays = {"arrays", open_side, close_side, digest,
                                (const bench_work[]){{"iterate", populate, .first = move}, {0}}};
