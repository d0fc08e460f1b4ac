#include "support.h"

#include <string.h>

level *ground;
tecs_world *world;
int begins, ends;
ContactBegin last_begin;
char complaint[256];

static void on_begin(tecs_world *from, const void *event, void *user)
{
    (void)from, (void)user;
    last_begin = *(const ContactBegin *)event;
    begins++;
}

static void on_end(tecs_world *from, const void *event, void *user)
{
    (void)from, (void)event, (void)user;
    ends++;
}

static void on_error(tecs_world *from, const char *message, void *user)
{
    (void)from, (void)user;
    strncpy(complaint, message, sizeof complaint - 1);
}

void listen_for_contacts(void)
{
    assert_true(tecs_observe(world, 0, ContactBegin, .call = on_begin));
    assert_true(tecs_observe(world, 0, ContactEnd, .call = on_end));
}

int open_world(void **state)
{
    (void)state;
    begins = ends = 0;
    complaint[0] = 0;
    seed_random(1);
    ground = level_create("");
    world = ground->world;
    tecs_on_error(world, on_error, NULL);
    listen_for_contacts();
    return !tecs_physics_install(world, .gravity_y = GRAVITY);
}

int close_world(void **state)
{
    (void)state;
    level_destroy(ground);
    assert_string_equal(complaint, "");
    return 0;
}

void run_steps(int count)
{
    while (count--)
        tecs_update(world, tecs_time(world)->timestep);
}

void lay_floor(int row)
{
    for (int column = 0; column < SIDE; column++)
        level_set(ground, column, row, piece_for('#'));
}

tecs_entity box_at(float x, float y)
{
    return tecs_spawn(world, TECS(Transform2D, .x = x, .y = y), TECS(RigidBody2D),
                      TECS(Collider2D, .width = 16, .height = 16));
}

tecs_entity ball_at(float x, float y, float radius)
{
    return tecs_spawn(world, TECS(Transform2D, .x = x, .y = y), TECS(RigidBody2D), TECS(Collider2D, .radius = radius));
}

Transform2D *place(tecs_entity entity)
{
    return tecs_get_mut(world, entity, Transform2D);
}

RigidBody2D *body(tecs_entity entity)
{
    return tecs_get_mut(world, entity, RigidBody2D);
}

Collider2D *collider(tecs_entity entity)
{
    return tecs_get_mut(world, entity, Collider2D);
}
