// Times each case on every side that has it, round by round in turn, and prints each side's best round.
#include "base/array.h"
#include "base/hash.h"
#include "bench.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

size_t bench_size;
const uint32_t *bench_shuffle;
bench_pair *bench_positions, *bench_velocities;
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

static void make_inputs(size_t size)
{
    static uint32_t *shuffle;
    free(shuffle);
    free(bench_positions);
    free(bench_velocities);
    bench_size = size;
    bench_shuffle = shuffle = calloc(size, sizeof *shuffle);
    bench_positions = malloc(size * sizeof *bench_positions);
    bench_velocities = malloc(size * sizeof *bench_velocities);
    for (size_t i = 0; shuffle && bench_positions && bench_velocities && i < size; i++) {
        size_t other = tecs_hash_word(i + 1) % (i + 1);
        shuffle[i] = shuffle[other];
        shuffle[other] = i;
        bench_positions[i] = (bench_pair){(float)i, 0};
        bench_velocities[i] = (bench_pair){1, 2};
    }
}

// A floor is no peer, so its row has a name of its own.
static bool report(const contender *players, size_t count, const char *label)
{
    const contender *ours = players;
    const char *name = ours->work->name;
    bool agreed = ours->side != &tecs_alone || ours->digests[0] == (double)bench_size;
    if (count == 1)
        printf("ecs.%s\t%s\t%.2fns\t-\t-\t-\n", name, label, ours->best * 1e9 / bench_size);
    for (const contender *peer = players + 1; peer < players + count; peer++) {
        printf("ecs.%s%s\t%s\t%.2fns\t%.2fns\t%s\t%.2f\n", name, peer->side == &with_floor ? "_floor" : "", label,
               ours->best * 1e9 / bench_size, peer->best * 1e9 / bench_size, peer->side->name, peer->best / ours->best);
        agreed &= peer->digests[0] == ours->digests[0] && peer->digests[1] == ours->digests[1];
    }
    if (!agreed)
        fprintf(stderr, "ecs.%s: not all computed what they should\n", name);
    return !fflush(stdout) && agreed;
}

static bool measure(const char *name, const char *label, size_t size, int rounds)
{
    const bench_side *sides[] = {&with_tecs, &tecs_alone, &with_arrays, &with_entt, &with_flecs, &with_floor};
    contender players[COUNT_OF(sides)];
    size_t count = 0;
    make_inputs(size);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const bench_case *work = find(sides[i], name);
        if (work) {
            players[count++] = (contender){.side = sides[i], .work = work};
            sides[i]->open();
            work->setup();
        }
    }

    // The second of each pair of rounds finds the caches as a game's next frame would.
    for (int round = 0; round < rounds; round += 2)
        for (size_t i = 0; i < 2 * count; i++)
            play_round(&players[i / 2], round == 0);

    bool agreed = count && report(players, count, label);
    for (size_t i = 0; i < count; i++)
        players[i].side->close();
    return agreed;
}

static bool is_wanted(const bench_case *work, const char *prefix)
{
    char name[64];
    snprintf(name, sizeof name, "ecs.%s", work->name);
    return !strncmp(name, prefix, strlen(prefix));
}

int main(int argc, char **argv)
{
    const char *prefix = argc > 1 ? argv[1] : "";
    bool ok = true;
    for (const bench_case *work = with_tecs.cases; work->name; work++) {
        if (!is_wanted(work, prefix))
            continue;
        if (!strcmp(work->name, "systems")) {
            ok &= measure(work->name, "100", 100, 300);
            continue;
        }
        ok &= measure(work->name, "10k", 10000, 300);
        if (strcmp(work->name, "get") != 0) // at 1M it measures the cache that the machine shares with others
            ok &= measure(work->name, "1M", 1000000, 12);
    }
    for (const bench_case *work = tecs_alone.cases; work->name; work++) {
        if (!is_wanted(work, prefix))
            continue;
        bool few = !strcmp(work->name, "archetypes");
        ok &= few ? measure(work->name, "1k", 1000, 20) : measure(work->name, "10k", 10000, 40);
        ok &= few ? measure(work->name, "10k", 10000, 6) : measure(work->name, "100k", 100000, 8);
    }
    return !ok;
}
