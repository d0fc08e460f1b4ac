// flecs at its quickest for each case, which for a spawn is not its usual call.
#include "bench.h"

#include <flecs.h>

typedef struct {
    float x, y;
} Position, Velocity;

typedef struct {
    float value;
} Extra;

static ECS_COMPONENT_DECLARE(Position);
static ECS_COMPONENT_DECLARE(Velocity);
static ECS_COMPONENT_DECLARE(Extra);

static ecs_world_t *world;
static ecs_query_t *all;
static ecs_table_t *table;
static ecs_entity_t *ids, first_system, second_system;

static void open_side(void)
{
    world = ecs_init();
    ecs_id(Position) = ecs_id(Velocity) = ecs_id(Extra) = 0;
    ECS_COMPONENT_DEFINE(world, Position);
    ECS_COMPONENT_DEFINE(world, Velocity);
    ECS_COMPONENT_DEFINE(world, Extra);
    all = ecs_query(world, {.terms = {{.id = ecs_id(Position)}}, .cache_kind = EcsQueryCacheAuto});
    table = ecs_table_add_id(world, ecs_table_add_id(world, NULL, ecs_id(Position)), ecs_id(Velocity));
    ids = malloc(bench_size * sizeof *ids);
}

static void close_side(void)
{
    ecs_fini(world);
    free(ids);
}

static double digest(void)
{
    double sum = 0;
    for (ecs_iter_t it = ecs_query_iter(world, all); ecs_query_next(&it);) {
        for (int i = 0; i < it.count; i++) {
            ecs_entity_t entity = it.entities[i];
            sum += 1.0 + ecs_field(&it, Position, 0)[i].x + 3 * ecs_has(world, entity, Extra);
        }
    }
    return sum;
}

static void spawn(void)
{
    for (size_t i = 0; i < bench_size; i++) {
        ecs_entity_t entity = ids[i] = ecs_new_w_table(world, table);
        *ecs_get_mut(world, entity, Position) = (Position){(float)i, 0};
        *ecs_get_mut(world, entity, Velocity) = (Velocity){1, 2};
    }
}

static void spawn_batch(void)
{
    ecs_bulk_init(world, &(ecs_bulk_desc_t){.count = (int32_t)bench_size,
                                            .ids = {ecs_id(Position), ecs_id(Velocity)},
                                            .data = (void *[]){bench_positions, bench_velocities}});
}

// One by one, since ecs_delete_with would also free the table's storage.
static void clear(void)
{
    while (ecs_table_count(table))
        ecs_delete(world, ecs_table_entities(table)[ecs_table_count(table) - 1]);
}

static void despawn(void)
{
    for (size_t i = 0; i < bench_size; i++)
        ecs_delete(world, ids[i]);
}

static void move(ecs_iter_t *it)
{
    bench_move(ecs_field(it, Position, 0), ecs_field(it, Velocity, 1), it->count, it->delta_time);
}

static ecs_entity_t system_of(ecs_iter_action_t callback)
{
    return ecs_system(world,
                      {.query.terms = {{.id = ecs_id(Position)}, {.id = ecs_id(Velocity)}}, .callback = callback});
}

static void fragment(void)
{
    spawn();
    first_system = system_of(move);
    for (int bit = 0; bit < FRAGMENT_TAGS; bit++) {
        ecs_entity_t tag = ecs_new_low_id(world);
        for (size_t i = 0; i < bench_size; i++)
            if (i >> bit & 1)
                ecs_add_id(world, ids[i], tag);
    }
}

static void run_first(void)
{
    ecs_run(world, first_system, STEP, NULL);
}

static void run_second(void)
{
    ecs_run(world, second_system, STEP, NULL);
}

static void add_to_rows(ecs_iter_t *it)
{
    for (int i = 0; i < it->count; i++)
        ecs_set(it->world, it->entities[i], Extra, {1});
}

static void take_from_rows(ecs_iter_t *it)
{
    for (int i = 0; i < it->count; i++)
        ecs_remove(it->world, it->entities[i], Extra);
}

static void add_changers(void)
{
    spawn();
    first_system = system_of(add_to_rows);
    second_system = system_of(take_from_rows);
}

static unsigned runs;

static void count_run(ecs_iter_t *it)
{
    (void)it;
    runs++;
}

static void add_systems(void)
{
    for (size_t i = 0; i < bench_size; i++) {
        ecs_entity_t entity = ecs_new_w_pair(world, EcsDependsOn, EcsOnUpdate);
        ecs_system(world, {.entity = entity, .callback = count_run});
    }
}

static void frame(void)
{
    runs = 0;
    ecs_progress(world, 1.0F / 60);
    bench_tally = runs;
}

static const bench_work works[] = {
    {"spawn", spawn, clear, .first = spawn},
    {"spawn_batch", spawn, clear, .first = spawn_batch},
    {"iterate_fragmented", fragment, .first = run_first},
    {"deferred", add_changers, .first = run_first, run_second},
    {"despawn", clear, spawn, .first = despawn},
    {"systems", add_systems, .first = frame},
    {0},
};

const bench_side with_flecs = {"flecs", open_side, close_side, digest, works};
