// The hero walks, dashes, and swings a pick at earth and monsters alike.
#include "glimmer.h"

#include <stdio.h>

static const float walking_speed = 78, dashing_speed = 380; // pixels a second
static const float swing_seconds = 0.28F, dash_seconds = 0.7F;

static tecs_entity make_hero(tecs_world *world, const tecs_tiled_placement *object, void *user)
{
    (void)object, (void)user;
    PointLight2D lantern = light_of(0xffc078, 136, 1.9F);
    return tecs_spawn(world, TECS(Key, .value = "hero"), TECS(Hero, .aim = {0, 1}), TECS(Mover),
                      TECS(Health, .points = FULL_HEALTH, .recovery = 1.2F),
                      TECS(Body2D, .width = 9, .height = 8, .offset_y = 2),
                      TECS(Hitbox2D, .radius = 5, .groups = HERO, .senses = THING),
                      TECS(Animation, .sheet = tecs_sheet_load(world, "assets/hero.json"), .tag = "stand_down"),
                      TECS(Pivot, .y = 16 / 24.0F), TECS(DrawOrder, .by = TECS_BY_Y, .y = 8),
                      TECS_FROM(PointLight2D, &lantern), TECS(CameraTarget));
}

// Digs at both shoulders, so that the hole is always wide enough.
static void dig_ahead(tecs_world *world, tecs_vec2 at, tecs_vec2 aim)
{
    tecs_vec2 way = fabsf(aim.x) >= fabsf(aim.y) ? (tecs_vec2){copysignf(1, aim.x), 0} //
                                                 : (tecs_vec2){0, copysignf(1, aim.y)};
    tecs_vec2 across = {way.y, way.x}, tip = ahead((tecs_vec2){at.x, at.y + 2}, way, 14);
    tecs_vec2 left = ahead(tip, across, -4.4F), right = ahead(tip, across, 4.4F);
    tecs_tiled_cell a = tecs_tiled_world_to_tile(cave_map(world), left.x, left.y);
    tecs_tiled_cell b = tecs_tiled_world_to_tile(cave_map(world), right.x, right.y);
    bool dug = dig(world, left);
    if (a.x != b.x || a.y != b.y)
        dug |= dig(world, right);

    if (dug) {
        play_sound(world, "dig", tip);
    } else if (tecs_overlaps(world, tip.x, tip.y, 0, 0)) {
        play_sound(world, "clink", tip);
        flash(world, ahead(tip, way, -10), 32, 0xc0d8ff);
    }
}

static void swing(tecs_world *world, tecs_vec2 at, tecs_vec2 aim)
{
    play_sound(world, "swing", at);
    dig_ahead(world, at, aim);

    tecs_entity struck[16];
    tecs_vec2 tip = ahead(at, aim, 12);
    Hitbox2D blow = {.radius = 12, .senses = MONSTER | KEG | SHOT};
    size_t count = tecs_sense(world, tip.x, tip.y, &blow, struck, 16);
    for (size_t i = 0; i < count && i < 16; i++) {
        hurt(world, struck[i], 1, at);
        return_shot(world, struck[i]);
    }
}

static void control(tecs_world *world, float dt)
{
    tecs_entity entity = tecs_by_key(world, "hero");
    Hero *hero = tecs_get_mut(world, entity, Hero);
    Mover *mover = tecs_get_mut(world, entity, Mover);
    tecs_vec2 stick = {tecs_action_value(world, "right") - tecs_action_value(world, "left"),
                       tecs_action_value(world, "down") - tecs_action_value(world, "up")};
    float tilt = length_of(stick);
    mover->pace = scaled(stick, walking_speed / fmaxf(tilt, 1));
    if (tilt > 0)
        hero->aim = scaled(stick, 1 / tilt);

    hero->next_swing -= dt;
    if (hero->next_swing <= 0 && tecs_action_down(world, "swing")) {
        hero->next_swing = swing_seconds;
        swing(world, place_of(world, entity), hero->aim);
    }
    hero->next_dash -= dt;
    if (hero->next_dash <= 0 && tecs_action_pressed(world, "dash")) {
        hero->next_dash = dash_seconds;
        mover->push = scaled(hero->aim, dashing_speed);
        Health *health = tecs_get_mut(world, entity, Health);
        health->safe_for = fmaxf(health->safe_for, 0.2F);
        play_sound(world, "swing", place_of(world, entity));
        scatter(world, place_of(world, entity), 6, 40, 0x84797e);
    }

    const char *facing = fabsf(hero->aim.x) >= fabsf(hero->aim.y) ? (hero->aim.x < 0 ? "left" : "right")
                                                                  : (hero->aim.y < 0 ? "up" : "down");
    char tag[16];
    snprintf(tag, sizeof tag, "%s_%s", tilt > 0 ? "walk" : "stand", facing);
    tecs_play(world, entity, tag);
}

// The pick and its trail are no entities, since they show only for a moment of each swing.
static void draw_pick(tecs_rows *rows)
{
    const Hero *hero = tecs_column(rows, Hero);
    float part = (swing_seconds - hero->next_swing) / 0.16F;
    if (hero->next_swing <= 0 || part > 1)
        return;
    Transform2D at = *tecs_column(rows, Transform2D);
    Sprite slash = tecs_sheet_sprite(things, SLASH_FRAME), pick = tecs_sheet_sprite(things, PICK_FRAME);
    at.rotation = tecs_atan2(hero->aim.y, hero->aim.x);
    tecs_draw(rows->world, TECS_FROM(Transform2D, &at), TECS_FROM(Sprite, &slash), TECS(Pivot, .x = -0.5F),
              TECS(Tint, .a = 1 - part));
    at.rotation += (sqrtf(part) - 0.6F) * 2.4F;
    tecs_draw(rows->world, TECS_FROM(Transform2D, &at), TECS_FROM(Sprite, &pick), TECS(Pivot, .x = -0.2F));
}

void hero_plugin(tecs_world *world)
{
    tecs_tiled_register_object(world, .class_name = "Hero", .call = make_hero);
    tecs_add_system(world, .name = "control", .phase = TECS_FIXED_UPDATE, .run = control,
                    .run_if = tecs_in_state("Play"));
    tecs_add_system(world, .name = "draw_pick", .phase = TECS_DRAW, .each = draw_pick,
                    .include = TECS_TYPES(Transform2D, Hero));
}
