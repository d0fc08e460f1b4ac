// A state owns what is spawned in it, and may pause the one that it covers. Space opens and closes a menu.
#include <tecs/tecs.h>

#include <string.h>

static void spin(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    for (int i = 0; i < rows->count; i++)
        at[i].rotation += rows->dt;
}

static void begin_playing(tecs_world *world)
{
    tecs_spawn(world, TECS(Rectangle, .width = 80, .height = 80), TECS(Tint, .r = 0.2F, .g = 0.5F));
}

static void open_menu(tecs_world *world)
{
    tecs_spawn(world, TECS(Transform2D, .z = 1), TECS(Text, .text = "Paused"), TECS(Pivot));
}

static void toggle_menu(tecs_world *world, float dt)
{
    (void)dt;
    if (!tecs_key_pressed(world, "space"))
        return;
    if (strcmp(tecs_peek_state(world), "Menu") == 0)
        tecs_pop_state(world); // the text goes with it
    else
        tecs_push_state(world, "Menu");
}

static void game(tecs_world *world)
{
    tecs_create_state(world, .name = "Playing", .on_enter.call = begin_playing, .on_blur.apply = TECS_STATE_PAUSE,
                      .on_focus.apply = TECS_STATE_RESUME);
    tecs_create_state(world, .name = "Menu", .on_enter.call = open_menu);
    tecs_push_state(world, "Playing");
    tecs_add_system(world, .phase = TECS_UPDATE, .run = toggle_menu);
    tecs_add_system(world, .phase = TECS_UPDATE, .each = spin, .include = TECS_TYPES(Rectangle, Transform2D),
                    .exclude = TECS_TYPES(Paused));
}

TECS_MAIN(.game = game, .render.virtual_height = 180);
