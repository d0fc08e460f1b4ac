// A world that goes on changing. After each run of its plugin it prints one report.
#include <stdio.h>
#include <stdlib.h>
#include <tecs/tecs.h>
#include <unistd.h>

TECS_COMPONENT(Pet, (int, age), (float, weight, 2), (tecs_string, name));
TECS_RESOURCE(Score, (int, points));
TECS_TAG(Poke);

static int plugs, reported;
static tecs_query *pets;

static void grow(tecs_rows *rows)
{
    Pet *pet = tecs_column_mut(rows, Pet);
    for (int i = 0; i < rows->count; i++)
        pet[i].age++;
    tecs_resource(rows->world, Score)->points++;
}

static void on_poke(tecs_world *world, const void *event, void *user)
{
    (void)world, (void)event;
    printf(" poked %s;", (const char *)user);
}

static void report(tecs_world *world, float dt)
{
    (void)dt;
    if (reported == plugs)
        return;
    reported = plugs;
    tecs_entity rex = tecs_by_key(world, "rex");
    const Pet *pet = tecs_get(world, rex, Pet);
    bool in_step = pet->age == tecs_resource(world, Score)->points && pet->age == (int)tecs_time(world)->frames;
    printf("pid %d\nreport A: %zu pets, %s of %g, %s;", (int)getpid(), tecs_query_count(pets), pet->name,
           (double)pet->weight, in_step ? "in step" : "out of step");
    tecs_emit(world, 0, TECS(Poke));
    tecs_emit(world, rex, TECS(Poke));
    putchar('\n');
}

static void start(tecs_world *world, float dt)
{
    (void)dt;
    tecs_entity rex = tecs_spawn(world, TECS(Pet, .name = "Rex", .weight = 7), TECS(Key, .value = "rex"));
    tecs_observe(world, rex, Poke, .call = on_poke, .user = "Rex");
    puts("started");
}

static void game(tecs_world *world)
{
    plugs++;
    pets = tecs_query_create(world, .include = TECS_TYPES(Pet));
    tecs_spawn(world, TECS(Pet, .name = "Tom"), TECS(Key, .value = "tom"));
    tecs_set_resource(world, TECS(Score));
    tecs_observe(world, 0, Poke, .call = on_poke, .user = "the world");
    tecs_add_system(world, .phase = TECS_STARTUP, .run = start);
    tecs_add_system(world, .phase = TECS_UPDATE, .each = grow, .include = TECS_TYPES(Pet));
    tecs_add_system(world, .phase = TECS_LAST, .run = report);
}

TECS_MAIN(.game = game, .fps = 500, .window = {.width = 64, .height = 64});
