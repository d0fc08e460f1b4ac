// Times the same work on Tecs and on its peers, round by round in turn, and checks that all computed the same.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// How one side does a case. Any step may be NULL.
typedef struct bench_work {
    const char *name;
    void (*setup)(void);                  // once, untimed
    void (*before)(void);                 // each round, untimed
    void (*first)(void), (*second)(void); // each round, timed; the sides are compared after each
} bench_work;

typedef struct bench_side {
    const char *name;
    void (*open)(void), (*close)(void);
    double (*digest)(void);  // of the side's world
    const bench_work *works; // ends at one without a name
} bench_side;

typedef struct bench_case {
    const char *name;
    struct bench_scale {
        const char *label;
        size_t size;
        int rounds;
    } scales[2];
    int threads;  // that each side may use; default 1
    size_t items; // what a round's time is divided by; default the size
} bench_case;

typedef struct bench_group {
    const char *name;
    const bench_case *cases;    // ends at one without a name
    const bench_side *sides[6]; // ours first; a peer that is not built in is NULL
} bench_group;

extern size_t bench_size;
extern int bench_threads;
extern const uint32_t *bench_shuffle; // of the numbers below bench_size
extern double bench_tally;            // what a timed step read or counted; compared like the digest

// A timed step may call these to have only a part of it count.
void bench_start_clock(void);
void bench_stop_clock(void);

// Prints a row for each case, size and peer, in nanoseconds for each of bench_size, and returns the exit code.
// The arguments are [PREFIX], or for a profiler CASE SIZE [SIDE [ROUNDS]].
int bench_main(const bench_group *group, int argc, char **argv);

#ifdef __cplusplus
}
#endif
