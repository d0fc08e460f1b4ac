// Changes its statics in its first frame, and prints them after each run of its plugin.
#include <stdio.h>
#include <stdlib.h>
#include <tecs/tecs.h>

typedef struct item {
    int value;
    const struct item *next;
} item;

typedef enum mood {
    CALM,
    ANGRY
} mood;

static const char *greet(void)
{
    return "hello";
}

static struct {
    int speed, lives;
    bool flags[3];
} tuning = {10, 3, {false}};
static item pool[3], *head;
static int score, gravity, retyped;
static mood feeling;
static char label[8] = "start";
static const char *(*in_static)(void), *(**on_heap)(void);
static int plugs, reported;

static void play(void)
{
    tuning.lives--;
    tuning.flags[1] = true;
    pool[2] = (item){5, &pool[1]};
    pool[1].value = 6;
    head = &pool[2];
    score = 70;
    retyped = 9;
    feeling = ANGRY;
    label[0] = 'S';
    in_static = greet;
    on_heap = malloc(sizeof *on_heap);
    if (on_heap)
        *on_heap = greet;
}

static void report(tecs_world *world, float dt)
{
    (void)world, (void)dt;
    static int reports;
    if (reported == plugs)
        return;
    reported = plugs;
    if (!reports++)
        play();
    printf("report %d: speed %d lives %d flag %d, pool %td %td %d, score %d gravity %d, retyped %d mood %d, ", reports,
           tuning.speed, tuning.lives, tuning.flags[1], head - pool, head->next - pool, head->next->value, score,
           gravity, (int)retyped, feeling);
    printf("%s %s %s %d\n", label, in_static(), (*on_heap)(), in_static == greet);
}

static void game(tecs_world *world)
{
    plugs++;
    score = 0;
    gravity = 100;
    tecs_add_system(world, .phase = TECS_UPDATE, .run = report);
}

TECS_MAIN(.game = game, .window = {.width = 64, .height = 64});
