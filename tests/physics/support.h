// A world with gravity and an empty level of 16-unit cells, which each test starts from.
#pragma once

#include "../collision/level.h"

#include <tecs/physics.h>

enum {
    GRAVITY = 600
};

extern level *ground;
extern tecs_world *world;
extern int begins, ends;
extern ContactBegin last_begin;
extern char complaint[256]; // the latest error; a test that expects one clears it

int open_world(void **state);
int close_world(void **state);
#define TEST(name) cmocka_unit_test_setup_teardown(name, open_world, close_world)

void listen_for_contacts(void);
void run_steps(int count);
void lay_floor(int row); // across the level

tecs_entity box_at(float x, float y); // dynamic, and 16 units square
tecs_entity ball_at(float x, float y, float radius);
Transform2D *place(tecs_entity entity);
RigidBody2D *body(tecs_entity entity);
Collider2D *collider(tecs_entity entity);
