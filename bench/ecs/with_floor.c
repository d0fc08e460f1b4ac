// The least that an archetype ECS must do for a case: its loads and stores on bare arrays, for one known layout, with
// nothing checked or looked up, on one core.
#include "bench.h"

#include <stdlib.h>
#include <string.h>

typedef struct table {
    uint32_t count;
    uint64_t *ids;
    bench_pair *positions, *velocities;
    float *extras;
} table;

static struct slot {
    uint32_t generation, table, row;
} * slots;
static table tables[2]; // without the extra component, and with it
static uint64_t *ids, *shuffled_ids;
static uint8_t *snapshot;

// The offsets keep equal rows from sharing their place in a page, which would make loads wait for unrelated stores.
static uint8_t *memory, *unused;

static void *take(size_t size)
{
    void *taken = unused;
    unused += bench_size * size / 4096 * 4096 + 4096 + 320;
    return taken;
}

static void open_side(void)
{
    unused = memory = aligned_alloc(4096, (bench_size * 108 / 4096 + 32) * 4096);
    slots = take(sizeof *slots);
    ids = take(sizeof *ids);
    shuffled_ids = take(sizeof *ids);
    snapshot = take(24);
    for (int i = 0; i < 2; i++)
        tables[i] = (table){0, take(8), take(8), take(8), take(4)};
    for (size_t i = 0; i < bench_size; i++) {
        ids[i] = i;
        shuffled_ids[i] = bench_shuffle[i];
    }
}

static void close_side(void)
{
    free(memory);
}

static double digest(void)
{
    double sum = bench_tally;
    for (int i = 0; i < 2; i++)
        for (uint32_t row = 0; row < tables[i].count; row++)
            sum += 1.0 + tables[i].positions[slots[tables[i].ids[row]].row].x + 3 * i;
    return sum;
}

static void fill(const uint64_t *new_ids, const void *positions, const void *velocities)
{
    uint32_t count = tables->count = bench_size;
    struct slot *all = slots;
    for (uint32_t row = 0; row < count; row++)
        all[(uint32_t)new_ids[row]] = (struct slot){new_ids[row] >> 32, 0, row};
    memcpy(tables->ids, new_ids, count * sizeof *ids);
    memcpy(tables->positions, positions, count * sizeof(bench_pair));
    memcpy(tables->velocities, velocities, count * sizeof(bench_pair));
}

static void spawn_batch(void)
{
    fill(ids, bench_positions, bench_velocities);
}

static void get(void)
{
    uint64_t sum = 0;
    for (const uint64_t *id = shuffled_ids, *end = id + bench_size; id < end; id++)
        sum += (uint32_t)tables->positions[slots[*id].row].x;
    bench_tally = (double)sum;
}

static inline void move_all(uint32_t adding)
{
    table from = tables[!adding], to = tables[adding];
    struct slot *all = slots;
    for (const uint64_t *id = ids, *end = id + bench_size; id < end; id++) {
        uint32_t row = all[*id].row, last = --from.count, new_row = to.count++;
        all[from.ids[last]].row = row;
        all[*id].table = adding;
        all[*id].row = new_row;
        to.ids[new_row] = from.ids[row];
        to.positions[new_row] = from.positions[row];
        to.velocities[new_row] = from.velocities[row];
        from.ids[row] = from.ids[last];
        from.positions[row] = from.positions[last];
        from.velocities[row] = from.velocities[last];
        *(adding ? &to.extras[new_row] : &from.extras[row]) = adding ? 1 : from.extras[last];
    }
    tables[!adding] = from;
    tables[adding] = to;
}

static void add(void)
{
    move_all(1);
}

static void take_away(void)
{
    move_all(0);
}

static void save(void)
{
    memcpy(snapshot, tables->ids, 8 * bench_size);
    memcpy(snapshot + 8 * bench_size, tables->positions, 8 * bench_size);
    memcpy(snapshot + 16 * bench_size, tables->velocities, 8 * bench_size);
    bench_tally = 1;
}

static void spawn_and_save(void)
{
    spawn_batch();
    save();
}

static void restore(void)
{
    fill((const uint64_t *)snapshot, snapshot + 8 * bench_size, snapshot + 16 * bench_size);
}

static const bench_case cases[] = {
    {"spawn_batch", spawn_batch, .first = spawn_batch},   {"get", spawn_batch, .first = get},
    {"add_remove", spawn_batch, .first = add, take_away}, {"save", spawn_batch, .first = save},
    {"restore", spawn_and_save, .first = restore},        {0},
};

const bench_side with_floor = {"floor", open_side, close_side, digest, cases};
