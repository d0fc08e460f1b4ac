// What games do besides, timed without a peer. Each case leaves in bench_tally how many of its steps took effect.
#include "bench.h"
#include "contest/game_world.h"

#include <stdio.h>
#include <stdlib.h>

TECS_COMPONENT(Speed, (float, x), (float, y));
TECS_COMPONENT(Stats, (bool, awake), (int, level), (short, ammo));
TECS_COMPONENT(Poison, (float, left), TECS_SPARSE);
TECS_EVENT(Hit, (int, damage));

static tecs_world *game;
static tecs_query *query;
static tecs_entity *ids;
static tecs_buffer snapshot;
static size_t tally;

static void open_side(void)
{
    game = game_world_open(NULL);
    ids = calloc(bench_size, sizeof *ids);
}

static void close_side(void)
{
    game_world_close();
    tecs_buffer_free(&snapshot);
    free(ids);
}

static double digest(void)
{
    if (bench_tally == (double)bench_size)
        return 0;
    fprintf(stderr, "%.0f of %zu steps took effect\n", bench_tally, bench_size);
    exit(1);
}

static void populate(void)
{
    tecs_spawn_batch(game, bench_size, ids, TECS(Transform2D), TECS(Speed));
}

static void clear(void)
{
    tecs_despawn_all(game);
}

static void count_entities(void)
{
    bench_tally = (double)tecs_stats(game).entities;
}

IN_SYSTEM(set)
{
    size_t done = 0;
    for (size_t i = 0; i < bench_size; i++)
        done += tecs_set(world, ids[bench_shuffle[i]], TECS(Speed, .x = (float)i));
    bench_tally = (double)done;
}

static void watch(void)
{
    populate();
    query = tecs_query_create(game, .include = TECS_TYPES(Speed), .changed = TECS_TYPES(Speed));
    tecs_query_forget_changes(query);
}

// In a hundred frames, each of which changes a scattered hundredth.
IN_SYSTEM(write_and_visit_changes)
{
    size_t visited = 0;
    for (size_t i = 0; i < bench_size;) {
        for (size_t end = i + bench_size / 100; i < end; i++)
            tecs_get_mut(world, ids[bench_shuffle[i]], Speed)->x = 1;
        tecs_each (rows, query)
            visited += (size_t)tecs_column(rows, Speed)->x * rows->count;
    }
    bench_tally = (double)visited;
}

IN_SYSTEM(spawn_with_names)
{
    for (size_t i = 0; i < bench_size; i++)
        ids[i] = tecs_spawn(world, TECS(Transform2D), TECS(Name, .value = i % 2 ? "goblin" : "skeleton archer"));
}

static void spawn_text(void)
{
    spawn_with_names();
    count_entities();
}

IN_SYSTEM(spawn_with_poison)
{
    for (size_t i = 0; i < bench_size; i++)
        ids[i] = tecs_spawn(world, TECS(Transform2D), TECS(Poison));
}

static void spawn_sparse(void)
{
    spawn_with_poison();
    count_entities();
}

IN_SYSTEM(despawn_all_but_one)
{
    for (size_t i = 1; i < bench_size; i++)
        tecs_despawn(world, ids[bench_shuffle[i]]);
}

static void despawn_scattered(void)
{
    despawn_all_but_one();
    bench_tally = (double)(bench_size + 1 - tecs_stats(game).entities);
}

static void clear_and_populate(void)
{
    clear();
    populate();
}

static void make_query(void)
{
    populate();
    query = tecs_query_create(game, .include = TECS_TYPES(Speed));
}

IN_SYSTEM(add_stats)
{
    (void)world;
    tecs_set_batch(query, TECS(Stats));
}

IN_SYSTEM(remove_stats)
{
    bench_tally = tecs_has(world, ids[bench_size - 1], Stats) * (double)bench_size;
    tecs_remove_batch(query, Stats);
}

static void set_batch(void)
{
    add_stats();
    remove_stats();
}

// Rows and slots come to be in different orders, as they do in a game that has run for a while.
static void poison_all(void)
{
    populate();
    for (size_t i = 0; i < bench_size; i++)
        tecs_despawn(game, ids[bench_shuffle[i]]);
    tecs_spawn_batch(game, bench_size, ids, TECS(Speed), TECS(Poison, .left = 1));
    query = tecs_query_create(game, .include = TECS_TYPES(Speed, Poison));
}

static void query_sparse(void)
{
    size_t sum = 0;
    tecs_each (rows, query) {
        const Poison *poison = tecs_column(rows, Poison);
        const Speed *speed = tecs_column(rows, Speed);
        for (int i = 0; i < rows->count; i++)
            sum += (size_t)(poison[i].left + speed[i].x);
    }
    bench_tally = (double)sum;
}

static void grow_tree(size_t children_each)
{
    tecs_defer(game);
    ids[0] = tecs_spawn(game, TECS(Transform2D));
    for (size_t i = 1; i < bench_size; i++)
        ids[i] = tecs_spawn(game, TECS(ChildOf, .target = ids[(i - 1) / children_each]), TECS(RelativeTransform));
    tecs_commit(game);
    count_entities();
}

static void grow_bush(void)
{
    grow_tree(8);
}

static void grow_chain(void)
{
    grow_tree(1);
}

static void move_root(void)
{
    float x = ++tecs_get_mut(game, ids[0], Transform2D)->x;
    tecs_run_phase(game, TECS_POST_UPDATE, 0);
    bench_tally = (tecs_get(game, ids[bench_size - 1], Transform2D)->x == x) * (double)bench_size;
}

// Half of the entities are a chain, and the others hang from its end.
static void grow_broom(void)
{
    ids[0] = tecs_spawn(game, TECS(Transform2D));
    for (size_t i = 1; i < bench_size; i++)
        ids[i] = tecs_spawn(game, TECS(ChildOf, .target = ids[i < bench_size / 2 ? i - 1 : bench_size / 2 - 1]),
                            TECS(RelativeTransform));
    tecs_run_phase(game, TECS_POST_UPDATE, 0);
}

static void move_leaves(void)
{
    float x = 0;
    for (size_t i = bench_size / 2; i < bench_size; i++)
        x = ++tecs_get_mut(game, ids[i], RelativeTransform)->x;
    tecs_run_phase(game, TECS_POST_UPDATE, 0);
    bench_tally = (tecs_get(game, ids[bench_size - 1], Transform2D)->x == x) * (double)bench_size;
}

IN_SYSTEM(despawn_first)
{
    tecs_despawn(world, ids[0]);
}

static void despawn_root(void)
{
    despawn_first();
    bench_tally = (double)(bench_size - tecs_stats(game).entities);
}

static void take_hit(tecs_world *in, const void *event, void *user)
{
    (void)in, (void)user;
    tally += ((const Hit *)event)->damage;
}

static void observe_each(void)
{
    populate();
    for (size_t i = 0; i < bench_size; i++)
        tecs_observe(game, ids[i], Hit, .call = take_hit);
}

IN_SYSTEM(emit)
{
    tally = 0;
    for (size_t i = 0; i < bench_size; i++)
        tecs_emit(world, ids[i], TECS(Hit, .damage = 1));
    bench_tally = (double)tally;
}

static void reopen_with_queries(void)
{
    game_world_close();
    game = game_world_open(NULL);
    for (int i = 0; i < 10; i++)
        query = tecs_query_create(game, .include = TECS_TYPES(Speed));
}

IN_SYSTEM(spawn_with_tags)
{
    tecs_value tags[20], values[21] = {TECS(Speed)};
    for (int bit = 0; bit < 20; bit++) {
        char name[16];
        snprintf(name, sizeof name, "Tag%d", bit);
        tags[bit] = (tecs_value){.type = tecs_type_register(&(tecs_type){.name = name})};
    }
    for (size_t i = 0; i < bench_size; i++) {
        size_t count = 1;
        for (int bit = 0; bit < 20; bit++)
            if (i >> bit & 1)
                values[count++] = tags[bit];
        tecs_spawn_raw(world, values, count);
    }
}

static void make_archetypes(void)
{
    spawn_with_tags();
    bench_tally = (double)tecs_query_count(query);
}

// All have a struct with padding, and a tenth each has text, a sparse component or a parent.
static void populate_mixed(void)
{
    tecs_spawn_batch(game, bench_size, ids, TECS(Transform2D), TECS(Stats));
    for (size_t i = 0; i < bench_size; i += 10) {
        tecs_set(game, ids[i], TECS(Name, .value = i % 20 ? "goblin" : "skeleton archer"));
        tecs_set(game, ids[i + 1], TECS(Poison));
        tecs_set(game, ids[i + 2], TECS(ChildOf, .target = ids[i]));
    }
    tecs_save(game, &snapshot, NULL);
}

IN_SYSTEM(save)
{
    bench_tally = tecs_save(world, &snapshot, NULL) * (double)bench_size;
}

IN_SYSTEM(restore)
{
    bench_tally = tecs_restore(world, snapshot.data, snapshot.size) * (double)tecs_stats(world).entities;
}

static const bench_work works[] = {
    {"set", populate, .first = set},
    {"changes", watch, .first = write_and_visit_changes},
    {"spawn_text", clear, clear, .first = spawn_text},
    {"spawn_sparse", clear, clear, .first = spawn_sparse},
    {"despawn_scattered", clear, clear_and_populate, .first = despawn_scattered},
    {"set_batch", make_query, .first = set_batch},
    {"query_sparse", poison_all, .first = query_sparse},
    {"tree_grow", clear, clear, .first = grow_bush},
    {"tree_move", grow_bush, .first = move_root},
    {"tree_move_deep", grow_chain, .first = move_root},
    {"tree_move_leaves", grow_broom, .first = move_leaves},
    {"tree_despawn", clear, grow_bush, .first = despawn_root},
    {"events", observe_each, .first = emit},
    {"archetypes", clear, reopen_with_queries, .first = make_archetypes},
    {"mixed_save", populate_mixed, .first = save},
    {"mixed_restore", populate_mixed, .first = restore},
    {0},
};

const bench_side tecs_alone = {"tecs", open_side, close_side, digest, works};
