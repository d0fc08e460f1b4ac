#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <tecs/ecs.h>

TECS_COMPONENT(Position, (float, x), (float, y));
TECS_COMPONENT(Velocity, (float, x), (float, y));
TECS_COMPONENT(Extra, (float, value));
TECS_COMPONENT(SparseExtra, (float, value), TECS_SPARSE);
TECS_TAG(Marked);

static tecs_world *world;
static tecs_query *all;
static tecs_entity *ids, *shuffled_ids;
static tecs_buffer snapshot;

static void open_side(void)
{
    world = tecs_world_create();
    all = tecs_query_create(world, .include = TECS_TYPES(Position));
    ids = malloc(bench_size * sizeof *ids);
    shuffled_ids = malloc(bench_size * sizeof *ids);
}

static void close_side(void)
{
    tecs_world_destroy(world);
    tecs_buffer_free(&snapshot);
    free(ids);
    free(shuffled_ids);
}

static double digest(void)
{
    double sum = bench_tally;
    tecs_each (rows, all) {
        for (int i = 0; i < rows->count; i++) {
            tecs_entity entity = rows->entities[i];
            sum += 1.0 + tecs_column(rows, Position)[i].x + 7 * tecs_has(world, entity, Marked) +
                   3 * (tecs_has(world, entity, Extra) + tecs_has(world, entity, SparseExtra));
        }
    }
    return sum;
}

static void spawn(void)
{
    tecs_world *in = world;
    tecs_entity *out = ids;
    for (size_t i = 0, count = bench_size; i < count; i++)
        out[i] = tecs_spawn(in, TECS(Position, .x = (float)i), TECS(Velocity, .x = 1, .y = 2));
}

static void spawn_batch(void)
{
    tecs_spawn_batch(world, bench_size, NULL, TECS_EACH(Position, (void *)bench_positions),
                     TECS_EACH(Velocity, (void *)bench_velocities));
}

static void clear(void)
{
    tecs_despawn_batch(all);
}

static void despawn(void)
{
    tecs_world *in = world;
    for (const tecs_entity *id = ids, *end = id + bench_size; id < end; id++)
        tecs_despawn(in, *id);
}

static void move(tecs_rows *rows)
{
    bench_move(tecs_column_mut(rows, Position), tecs_column(rows, Velocity), rows->count, rows->dt);
}

static void add_mover(void)
{
    spawn();
    tecs_add_system(world, .phase = TECS_UPDATE, .each = move, .include = TECS_TYPES(Position, Velocity));
}

static void fragment(void)
{
    add_mover();
    for (int bit = 0; bit < FRAGMENT_TAGS; bit++) {
        char name[16];
        snprintf(name, sizeof name, "Tag%d", bit);
        tecs_value tag = {.type = tecs_type_register(&(tecs_type){.name = name})};
        for (size_t i = 0; i < bench_size; i++)
            if (i >> bit & 1)
                tecs_set(world, ids[i], tag);
    }
}

static void run_update_phase(void)
{
    tecs_run_phase(world, TECS_UPDATE, STEP);
}

static void spawn_and_shuffle(void)
{
    spawn();
    for (size_t i = 0; i < bench_size; i++)
        shuffled_ids[i] = ids[bench_shuffle[i]];
}

static void get(void)
{
    uint64_t sum = 0;
    tecs_world *in = world;
    for (const tecs_entity *id = shuffled_ids, *end = id + bench_size; id < end; id++) {
        const Position *position = tecs_get(in, *id, Position);
        sum += position ? (uint32_t)position->x : 0;
    }
    bench_tally = (double)sum;
}

static void add(void)
{
    tecs_world *in = world;
    for (const tecs_entity *id = ids, *end = id + bench_size; id < end; id++)
        tecs_set(in, *id, TECS(Extra, .value = 1));
}

static void take_away(void)
{
    tecs_world *in = world;
    for (const tecs_entity *id = ids, *end = id + bench_size; id < end; id++)
        tecs_remove(in, *id, Extra);
}

static void add_sparse(void)
{
    tecs_world *in = world;
    for (const tecs_entity *id = ids, *end = id + bench_size; id < end; id++)
        tecs_set(in, *id, TECS(SparseExtra, .value = 1));
}

static void take_away_sparse(void)
{
    tecs_world *in = world;
    for (const tecs_entity *id = ids, *end = id + bench_size; id < end; id++)
        tecs_remove(in, *id, SparseExtra);
}

static void add_to_rows(tecs_rows *rows)
{
    for (int i = 0; i < rows->count; i++)
        tecs_set(rows->world, rows->entities[i], TECS(Extra, .value = 1));
}

static void take_from_rows(tecs_rows *rows)
{
    for (int i = 0; i < rows->count; i++)
        tecs_remove(rows->world, rows->entities[i], Extra);
}

static void add_changers(void)
{
    spawn();
    tecs_add_system(world, .phase = TECS_UPDATE, .each = add_to_rows, .include = TECS_TYPES(Position));
    tecs_add_system(world, .phase = TECS_LAST, .each = take_from_rows, .include = TECS_TYPES(Position));
}

static void run_last_phase(void)
{
    tecs_run_phase(world, TECS_LAST, STEP);
}

static void tag(void)
{
    tecs_set_batch(all, TECS(Marked));
}

static void untag(void)
{
    tecs_remove_batch(all, Marked);
}

static unsigned runs;

static void count_run(tecs_world *running, float dt)
{
    (void)running, (void)dt;
    runs++;
}

static void add_systems(void)
{
    for (size_t i = 0; i < bench_size; i++)
        tecs_add_system(world, .phase = TECS_UPDATE, .run = count_run);
}

static void frame(void)
{
    runs = 0;
    tecs_update(world, 1.0 / 60);
    bench_tally = runs;
}

static void save(void)
{
    bench_tally = tecs_save(world, &snapshot, NULL) && snapshot.size > 24 * bench_size;
}

static void spawn_and_save(void)
{
    spawn();
    save();
}

static void restore(void)
{
    tecs_restore(world, snapshot.data, snapshot.size);
}

static const bench_case cases[] = {
    {"spawn", spawn, clear, .first = spawn},
    {"spawn_batch", spawn, clear, .first = spawn_batch},
    {"iterate", add_mover, .first = run_update_phase},
    {"iterate_fragmented", fragment, .first = run_update_phase},
    {"get", spawn_and_shuffle, .first = get},
    {"add_remove", spawn, .first = add, take_away},
    {"add_remove_sparse", spawn, .first = add_sparse, take_away_sparse},
    {"deferred", add_changers, .first = run_update_phase, run_last_phase},
    {"bulk_tag", spawn, .first = tag, untag},
    {"despawn", clear, spawn, .first = despawn},
    {"systems", add_systems, .first = frame},
    {"save", spawn, .first = save},
    {"restore", spawn_and_save, clear, .first = restore},
    {0},
};

const bench_side with_tecs = {"tecs", open_side, close_side, digest, cases};
