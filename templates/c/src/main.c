// Walk with the arrow keys, WASD or a gamepad, and pick up the coins.
// Run `tecs dev` in this folder, then change this file, or the map in Tiled, while you play.
#include <tecs/tecs.h>

#include <math.h>
#include <stdio.h>

TECS_COMPONENT(Hero, (int, coins));
TECS_TAG(Coin);

static const float speed = 90; // pixels a second

static void walk(tecs_rows *rows)
{
    tecs_world *world = rows->world;
    float x = tecs_action_value(world, "right") - tecs_action_value(world, "left");
    float y = tecs_action_value(world, "down") - tecs_action_value(world, "up");
    float step = speed * rows->dt / fmaxf(1, tecs_hypot(x, y));

    Transform2D *at = tecs_column_mut(rows, Transform2D);
    Body2D *body = tecs_column_mut(rows, Body2D);
    for (int i = 0; i < rows->count; i++)
        tecs_move_and_slide(world, &at[i], &body[i], x * step, y * step);
}

static void touch(tecs_world *world, const void *event, void *user)
{
    (void)user;
    const OverlapEnter *met = event; // the trigger is the hero, whose hitbox senses the others
    if (tecs_has(world, met->other, Coin)) {
        tecs_despawn(world, met->other);
        tecs_get_mut(world, met->trigger, Hero)->coins++;
    }
}

static void show_score(tecs_rows *heroes)
{
    char score[32];
    snprintf(score, sizeof score, "Coins: %d", tecs_column(heroes, Hero)->coins);
    tecs_draw(heroes->world, TECS(Transform2D, .x = 16, .y = 12), TECS(Text, .text = score, .size = 32));
}

static void quit_on_escape(tecs_world *world, float dt)
{
    (void)dt;
    if (tecs_key_pressed(world, "escape"))
        tecs_quit(world, 0);
}

// These make the entities for the map's objects of class Hero and Coin.
static tecs_entity make_hero(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    (void)placement, (void)user;
    return tecs_spawn(world, TECS(Hero), TECS(Key, .value = "hero"), TECS(CameraTarget),
                      TECS(Sprite, .image = tecs_image_load(world, "assets/hero.png")),
                      TECS(Body2D, .width = 10, .height = 8, .offset_y = 3), TECS(Hitbox2D, .radius = 6, .senses = 1));
}

static tecs_entity make_coin(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    tecs_entity coin = tecs_spawn(world, TECS(Coin), TECS(Hitbox2D, .radius = 4));
    tecs_tiled_dress(world, coin, placement);
    return coin;
}

static void start(tecs_world *world, float dt)
{
    (void)dt;
    tecs_tiled_spawn(world, tecs_tiled_load(world, "assets/garden.tmx"), &(tecs_tiled_options){.collision = true});
    tecs_camera(world)->bounds = (tecs_bounds){.right = 480, .bottom = 288};
}

static void game(tecs_world *world)
{
    tecs_bind_action(world, "left", "key:left scancode:a gamepad:dpleft axis:leftx-");
    tecs_bind_action(world, "right", "key:right scancode:d gamepad:dpright axis:leftx+");
    tecs_bind_action(world, "up", "key:up scancode:w gamepad:dpup axis:lefty-");
    tecs_bind_action(world, "down", "key:down scancode:s gamepad:dpdown axis:lefty+");

    tecs_tiled_register_object(world, .class_name = "Hero", .call = make_hero);
    tecs_tiled_register_object(world, .class_name = "Coin", .call = make_coin);

    tecs_add_system(world, .phase = TECS_STARTUP, .run = start);
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = walk, .include = TECS_TYPES(Hero, Body2D));
    tecs_add_system(world, .phase = TECS_UPDATE, .run = quit_on_escape);
    tecs_add_system(world, .phase = TECS_POST_RENDER, .each = show_score, .include = TECS_TYPES(Hero));
    tecs_observe(world, 0, OverlapEnter, .call = touch);
}

TECS_MAIN(.game = game, .fps = 60, .render.virtual_height = 180, .window.title = "Garden");
