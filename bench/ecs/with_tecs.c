#include "bench.h"
#include "contest/game_world.h"

#include <stdio.h>
#include <stdlib.h>

TECS_COMPONENT(Position, (float, x), (float, y));
TECS_COMPONENT(Velocity, (float, x), (float, y));
TECS_COMPONENT(Extra, (float, value));

static tecs_world *game;
static tecs_query *all;
static tecs_entity *ids;
static tecs_buffer snapshot;

static void open_side(void)
{
    game = game_world_open(NULL);
    all = tecs_query_create(game, .include = TECS_TYPES(Position));
    ids = malloc(bench_size * sizeof *ids);
}

static void close_side(void)
{
    game_world_close();
    tecs_buffer_free(&snapshot);
    free(ids);
}

static double digest(void)
{
    double sum = 0;
    tecs_each (rows, all) {
        for (int i = 0; i < rows->count; i++) {
            tecs_entity entity = rows->entities[i];
            sum += 1.0 + tecs_column(rows, Position)[i].x + 3 * tecs_has(game, entity, Extra);
        }
    }
    return sum;
}

IN_SYSTEM(spawn)
{
    tecs_entity *out = ids;
    for (size_t i = 0, count = bench_size; i < count; i++)
        out[i] = tecs_spawn(world, TECS(Position, .x = (float)i), TECS(Velocity, .x = 1, .y = 2));
}

IN_SYSTEM(spawn_batch)
{
    tecs_spawn_batch(world, bench_size, NULL, TECS_EACH(Position, (void *)bench_positions),
                     TECS_EACH(Velocity, (void *)bench_velocities));
}

IN_SYSTEM(clear)
{
    (void)world;
    tecs_despawn_batch(all);
}

IN_SYSTEM(despawn)
{
    for (const tecs_entity *id = ids, *end = id + bench_size; id < end; id++)
        tecs_despawn(world, *id);
}

static void move(tecs_rows *rows)
{
    bench_move(tecs_column_mut(rows, Position), tecs_column(rows, Velocity), rows->count, rows->dt);
}

static void add_mover(void)
{
    spawn();
    tecs_add_system(game, .phase = TECS_UPDATE, .each = move, .include = TECS_TYPES(Position, Velocity));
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
                tecs_set(game, ids[i], tag);
    }
}

static void run_update_phase(void)
{
    tecs_run_phase(game, TECS_UPDATE, STEP);
}

static void run_last_phase(void)
{
    tecs_run_phase(game, TECS_LAST, STEP);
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
    tecs_add_system(game, .phase = TECS_UPDATE, .each = add_to_rows, .include = TECS_TYPES(Position));
    tecs_add_system(game, .phase = TECS_LAST, .each = take_from_rows, .include = TECS_TYPES(Position));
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
        tecs_add_system(game, .phase = TECS_UPDATE, .run = count_run);
}

// The phase alone, since the rest of a game's frame is not empty.
static void run_systems(void)
{
    runs = 0;
    run_update_phase();
    bench_tally = runs;
}

IN_SYSTEM(save)
{
    bench_tally = tecs_save(world, &snapshot, NULL) && snapshot.size > 24 * bench_size;
}

static void spawn_and_save(void)
{
    spawn();
    save();
}

IN_SYSTEM(restore)
{
    tecs_restore(world, snapshot.data, snapshot.size);
}

static const bench_work works[] = {
    {"spawn", spawn, clear, .first = spawn},
    {"spawn_batch", spawn, clear, .first = spawn_batch},
    {"iterate", add_mover, .first = run_update_phase},
    {"iterate_fragmented", fragment, .first = run_update_phase},
    {"deferred", add_changers, .first = run_update_phase, run_last_phase},
    {"despawn", clear, spawn, .first = despawn},
    {"systems", add_systems, .first = run_systems},
    {"save", spawn, .first = save},
    {"restore", spawn_and_save, clear, .first = restore},
    {0},
};

const bench_side with_tecs = {"tecs", open_side, close_side, digest, works};
