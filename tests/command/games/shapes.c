// Changes statics of many shapes in its first frame, and prints them after each run of its plugin.
#include <stdio.h>
#include <stdlib.h>
#include <tecs/tecs.h>

typedef struct item {
    int value;
    const struct item *next;
} item;

static struct {
    int lives, gone;
    bool armed : 1;
    int mood : 4;
    unsigned level : 5;
    short grid[2][3];
    char name[8];
} hero = {.lives = 3};

static struct {
    item *items;
    int count;
} heap;

static item pool[3], *head;
static int *cursor; // to the first member of an item, and so at the item's own address
static int plugs, reported;

static void report(tecs_world *world, float dt)
{
    (void)dt;
    if (reported == plugs)
        return;
    reported = plugs;
    if (plugs == 1) {
        hero.lives--;
        hero.gone = 1;
        hero.armed = true;
        hero.mood = -3;
        hero.level = 9;
        hero.grid[1][2] = 7;
        snprintf(hero.name, sizeof hero.name, "Rex");
        pool[1].value = 6;
        pool[2] = (item){.value = 5, .next = &pool[1]};
        head = &pool[2];
        cursor = &pool[2].value;
        tecs_attach(world, "item", &pool[2], NULL);
        heap.items = calloc(1, sizeof(item));
        heap.count = 1;
        tecs_attach(world, "heap", heap.items, free);
    }
    printf("report %d: lives %d bits %d %d %d, grid %d, name %s, head %td %d, cursor %d, user %d, heap %d %d\n", plugs,
           (int)hero.lives, hero.armed, hero.mood, hero.level, hero.grid[1][2], hero.name, head - pool,
           head->next->value, *cursor, ((const item *)tecs_attached(world, "item"))->value, heap.items != NULL,
           heap.count);
}

static void game(tecs_world *world)
{
    plugs++;
    tecs_add_system(world, .phase = TECS_UPDATE, .run = report);
}

TECS_MAIN(.game = game, .window = {.width = 64, .height = 64});
