#include "contest/contest.h"

#include "base/array.h"
#include "base/hash.h"
#include "os/jobs.h"
#include "os/os.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

size_t bench_size;
int bench_threads;
const uint32_t *bench_shuffle;
double bench_tally;

// ---- The clock ----

static struct {
    bool running;
    double wall, processor; // when it started
    double seconds;
} stopwatch;

static double processor_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

void bench_start_clock(void)
{
    stopwatch.running = true;
    stopwatch.processor = processor_seconds();
    stopwatch.wall = tecs_os_seconds();
}

// The processor's clock is coarser than the wall's, but leaves out the time that other programs took from one thread.
void bench_stop_clock(void)
{
    double wall = tecs_os_seconds() - stopwatch.wall;
    double processor = processor_seconds() - stopwatch.processor + 1.0 / CLOCKS_PER_SEC;
    if (stopwatch.running)
        stopwatch.seconds = bench_threads == 1 ? fmin(wall, processor) : wall;
    stopwatch.running = false;
}

// Out of line, so that a profiler can count what runs below it.
__attribute__((noinline)) static double time_step(void (*step)(void))
{
    bench_start_clock();
    step();
    bench_stop_clock();
    return stopwatch.seconds;
}

// ---- One case at one size ----

typedef struct contender {
    const bench_side *side;
    const bench_work *work;
    double best;
    uint64_t results; // a hash of every digest and tally that was checked
} contender;

typedef struct selection {
    const char *prefix, *size, *side; // with a size, the prefix is a whole name
    int rounds;
} selection;

static const bench_work *find_work(const bench_side *side, const char *name)
{
    for (const bench_work *work = side ? side->works : NULL; work && work->name; work++)
        if (!strcmp(work->name, name))
            return work;
    return NULL;
}

static void play_round(contender *player, bool checked)
{
    void (*steps[])(void) = {player->work->first, player->work->second};
    double seconds = 0;
    if (player->work->before)
        player->work->before();
    for (size_t i = 0; i < COUNT_OF(steps) && steps[i]; i++) {
        bench_tally = 0;
        seconds += time_step(steps[i]);
        if (checked) {
            player->results = tecs_hash_word(player->results + (uint64_t)llround(bench_tally));
            player->results = tecs_hash_word(player->results + (uint64_t)llround(player->side->digest()));
        }
    }
    player->best = fmin(player->best, seconds);
}

static uint32_t *make_shuffle(size_t size)
{
    uint32_t *shuffle = calloc(size, sizeof *shuffle);
    for (size_t i = 0; shuffle && i < size; i++) {
        size_t other = tecs_hash_word(i + 1) % (i + 1);
        shuffle[i] = shuffle[other];
        shuffle[other] = i;
    }
    return shuffle;
}

static bool report(const contender *players, size_t count, const char *name, const char *label, size_t items)
{
    const contender *ours = players;
    double scale = 1e9 / (double)(items ? items : bench_size);
    bool agreed = true;
    if (count == 1)
        printf("%s\t%s\t%.2fns\t-\t-\t-\n", name, label, ours->best * scale);
    for (const contender *peer = players + 1; peer < players + count; peer++) {
        printf("%s\t%s\t%.2fns\t%.2fns\t%s\t%.2f\n", name, label, ours->best * scale, peer->best * scale,
               peer->side->name, peer->best / ours->best);
        if (peer->results != ours->results) {
            fprintf(stderr, "%s %s: %s computed something else\n", name, label, peer->side->name);
            agreed = false;
        }
    }
    return !fflush(stdout) && agreed;
}

static bool measure(const bench_group *group, const char *name, const struct bench_scale *scale, size_t items,
                    selection wanted)
{
    contender players[COUNT_OF(group->sides)];
    size_t count = 0;
    uint32_t *shuffle = make_shuffle(scale->size);
    bench_size = scale->size;
    bench_shuffle = shuffle;
    for (size_t i = 0; shuffle && i < COUNT_OF(group->sides); i++) {
        const bench_side *side = group->sides[i];
        const bench_work *work = find_work(side, strchr(name, '.') + 1);
        if (!work || (wanted.side && strcmp(wanted.side, side->name) != 0))
            continue;
        players[count++] = (contender){.side = side, .work = work, .best = INFINITY};
        side->open();
        if (work->setup)
            work->setup();
    }

    // A side plays two rounds in a row, so that the second finds the caches as a game's next frame would.
    int rounds = wanted.rounds > 0 ? wanted.rounds : scale->rounds;
    for (int round = 0; round < rounds; round += 2) {
        for (size_t i = 0; i < count; i++) {
            play_round(&players[i], round == 0);
            play_round(&players[i], round + 2 >= rounds);
        }
    }

    bool agreed = count && report(players, count, name, scale->label, items);
    for (size_t i = 0; i < count; i++)
        players[i].side->close();
    free(shuffle);
    return agreed;
}

// ---- The command line ----

static bool is_wanted(selection wanted, const char *name, const char *label)
{
    if (wanted.size)
        return !strcmp(name, wanted.prefix) && !strcmp(label, wanted.size);
    return !strncmp(name, wanted.prefix, strlen(wanted.prefix));
}

int bench_main(const bench_group *group, int argc, char **argv)
{
    selection wanted = {argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : NULL, argc > 3 ? argv[3] : NULL,
                        argc > 4 ? (int)strtol(argv[4], NULL, 10) : 0};
    int measured = 0, failed = 0;
    for (const bench_case *item = group->cases; item->name; item++) {
        char name[64];
        snprintf(name, sizeof name, "%s.%s", group->name, item->name);
        bench_threads = item->threads ? item->threads : 1;
        tecs_jobs_set_threads(bench_threads);
        for (size_t i = 0; i < COUNT_OF(item->scales) && item->scales[i].label; i++) {
            if (!is_wanted(wanted, name, item->scales[i].label))
                continue;
            measured++;
            failed += !measure(group, name, &item->scales[i], item->items, wanted);
        }
    }
    if (wanted.size && !measured)
        fprintf(stderr, "there is no case %s of size %s\n", wanted.prefix, wanted.size);
    return failed || (wanted.size && !measured);
}
