// A red square on blue, which steps right with the right arrow. It prints the events that it gets.
#include <stdio.h>
#include <tecs/tecs.h>

static void steer(tecs_rows *rows)
{
    if (tecs_key_pressed(rows->world, "right"))
        tecs_column_mut(rows, Transform2D)->x += 40;
}

static void on_key(tecs_world *world, const void *event, void *user)
{
    (void)user;
    const KeyPressed *pressed = event;
    printf("key %s\n", pressed->key);
    if (tecs_key_down(world, "f11"))
        tecs_set_fullscreen(world, !tecs_window(world).fullscreen);
    if (tecs_key_down(world, "escape"))
        tecs_quit(world, 3);
}

static void on_click(tecs_world *world, const void *event, void *user)
{
    (void)user;
    const MousePressed *click = event;
    tecs_vec2 at = tecs_to_world(world, click->x, click->y);
    printf("click %d at %g %g, in the world %g %g\n", click->button, click->x, click->y, at.x, at.y);
}

static void on_resize(tecs_world *world, const void *event, void *user)
{
    (void)world, (void)user;
    printf("resized to %dx%d\n", ((const Resize *)event)->width, ((const Resize *)event)->height);
}

static void report(tecs_world *world, float dt)
{
    (void)dt;
    if (*tecs_text_input(world))
        printf("typed %s\n", tecs_text_input(world));
    if (tecs_wheel_y(world))
        printf("wheel %g\n", tecs_wheel_y(world));
}

static void say_goodbye(tecs_world *world, float dt)
{
    (void)world, (void)dt;
    puts("shut down");
}

static void game(tecs_world *world)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    tecs_spawn(world, TECS(Rectangle, .width = 20, .height = 20), TECS(Tint, .g = 0, .b = 0));
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = steer, .include = TECS_TYPES(Rectangle, Transform2D));
    tecs_add_system(world, .phase = TECS_UPDATE, .run = report);
    tecs_add_system(world, .phase = TECS_SHUTDOWN, .run = say_goodbye);
    tecs_observe(world, 0, KeyPressed, .call = on_key);
    tecs_observe(world, 0, MousePressed, .call = on_click);
    tecs_observe(world, 0, Resize, .call = on_resize);
}

TECS_MAIN(.game = game, .window = {.title = "Square", .width = 320, .height = 200},
          .render = {.virtual_height = 100, .background = {0, 0, 1, 1}});
