// Times each case on every side that has it, round by round in turn, and prints each side's best round.
#include "base/array.h"
#include "base/hash.h"
#include "bench.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

size_t bench_size;
const uint32_t *bench_shuffle;
double bench_tally;

typedef struct contender {
    const bench_side *side;
    const bench_case *work;
    double best, digests[2];
} contender;

static const bench_case *find(const bench_side *side, const char *name)
{
    for (const bench_case *work = side ? side->cases : NULL; work && work->name; work++)
        if (!strcmp(work->name, name))
            return work;
    return NULL;
}

static void play_round(contender *player, bool checked)
{
    void (*halves[])(void) = {player->work->first, player->work->second};
    double seconds = 0;
    if (player->work->before)
        player->work->before();
    for (int half = 0; half < 2 && halves[half]; half++) {
        bench_tally = 0;
        double start = tecs_os_seconds();
        halves[half]();
        seconds += tecs_os_seconds() - start;
        if (checked)
            player->digests[half] = player->side->digest();
    }
    if (!player->best || seconds < player->best)
        player->best = seconds;
}

static uint32_t *shuffled(size_t count)
{
    uint32_t *numbers = calloc(count, sizeof *numbers);
    for (size_t i = 0; numbers && i < count; i++) {
        size_t other = tecs_hash_word(i + 1) % (i + 1);
        numbers[i] = numbers[other];
        numbers[other] = i;
    }
    return numbers;
}

static bool measure(const char *name, const char *label, size_t size)
{
    const bench_side *sides[] = {&with_tecs, &with_arrays, &with_entt, &with_flecs};
    contender players[COUNT_OF(sides)];
    size_t count = 0;
    uint32_t *shuffle = shuffled(size);
    bench_size = size;
    bench_shuffle = shuffle;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const bench_case *work = find(sides[i], name);
        if (work) {
            players[count++] = (contender){.side = sides[i], .work = work};
            sides[i]->open();
            work->setup();
        }
    }

    // The second of each pair of rounds finds the caches as a game's next frame would.
    for (int round = 0, rounds = size > 100000 ? 6 : 150; round < rounds; round++)
        for (size_t i = 0; i < 2 * count; i++)
            play_round(&players[i / 2], round == 0);

    bool agreed = true;
    for (const contender *peer = players + 1, *ours = players; peer < players + count; peer++) {
        printf("ecs.%s\t%s\t%.2fns\t%.2fns\t%s\t%.2f\n", name, label, ours->best * 1e9 / size, peer->best * 1e9 / size,
               peer->side->name, peer->best / ours->best);
        if (peer->digests[0] != ours->digests[0] || peer->digests[1] != ours->digests[1])
            agreed = !fprintf(stderr, "ecs.%s: %s computed something else\n", name, peer->side->name);
    }
    for (size_t i = 0; i < count; i++)
        players[i].side->close();
    free(shuffle);
    return !fflush(stdout) && agreed;
}

int main(int argc, char **argv)
{
    bool ok = true;
    for (const bench_case *work = with_tecs.cases; work->name; work++) {
        char name[64];
        snprintf(name, sizeof name, "ecs.%s", work->name);
        if (argc > 1 && strncmp(name, argv[1], strlen(argv[1])) != 0)
            continue;
        if (!strcmp(work->name, "systems")) {
            ok &= measure(work->name, "100", 100);
            continue;
        }
        ok &= measure(work->name, "10k", 10000);
        if (strcmp(work->name, "get") != 0) // at 1M it measures the cache that the machine shares with others
            ok &= measure(work->name, "1M", 1000000);
    }
    return !ok;
}
