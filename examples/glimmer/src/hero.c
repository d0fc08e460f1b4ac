// A hero walks, dashes or jumps, and swings a pick at earth and monsters alike.
#include "glimmer.h"

#include <stdio.h>

static const float walking_speed = 78, dashing_speed = 380, jumping_speed = 255; // pixels a second
static const float swing_seconds = 0.28F, dash_seconds = 0.7F;

static const struct {
    const char *key, *sheet;
    uint32_t lantern;
} heroes[MOST_PLAYERS] = {{"hero", "assets/hero.json", 0xffc078}, {"friend", "assets/friend.json", 0xb8f0c8}};

tecs_entity hero_of(tecs_world *world, int player)
{
    return tecs_by_key(world, heroes[player - 1].key);
}

tecs_entity nearest_hero(tecs_world *world, tecs_vec2 to)
{
    tecs_entity first = hero_of(world, 1), second = hero_of(world, 2);
    return second && distance(place_of(world, second), to) < distance(place_of(world, first), to) ? second : first;
}

static Transform2D entrance(tecs_world *world, int player)
{
    const tecs_tiled_object *start = cave_object(world, "Start");
    return in_cave(world, (tecs_vec2){start->x - 14 * (player - 1), start->y});
}

void spawn_hero(tecs_world *world, int player)
{
    Transform2D at = entrance(world, player);
    PointLight2D lantern = light_of(heroes[player - 1].lantern, 136, 1.9F);
    tecs_sheet sheet = tecs_sheet_load(world, heroes[player - 1].sheet);
    tecs_spawn(world, TECS_FROM(Transform2D, &at), TECS(Key, .value = heroes[player - 1].key),
               TECS(Hero, .player = player, .aim = {1, 0}), TECS(Mover),
               TECS(Health, .points = FULL_HEALTH, .recovery = 1.2F),
               TECS(Body2D, .width = 9, .height = 8, .offset_y = 2),
               TECS(Hitbox2D, .radius = 5, .groups = HERO, .senses = THING),
               TECS(Animation, .sheet = sheet, .tag = "stand_down"), TECS(Pivot, .y = 16 / 24.0F),
               TECS(DrawOrder, .by = TECS_BY_Y, .y = 8), TECS_FROM(PointLight2D, &lantern),
               TECS(CameraTarget, .camera = camera_of(player)));
    tecs_camera_named(world, camera_of(player))->following = false; // so that it jumps there
}

// Digs at both shoulders, or from the side at head and feet, so that the hole is always large enough.
static void dig_ahead(tecs_world *world, tecs_entity entity, tecs_vec2 aim)
{
    tecs_vec2 at = place_of(world, entity);
    at.y += cave_gravity(world) > 0 ? -6 : 2;
    tecs_vec2 way = fabsf(aim.x) >= fabsf(aim.y) ? (tecs_vec2){copysignf(1, aim.x), 0} //
                                                 : (tecs_vec2){0, copysignf(1, aim.y)};
    tecs_vec2 across = {way.y, way.x}, tip = ahead(at, way, 14);
    tecs_vec2 left = ahead(tip, across, -4.4F), right = ahead(tip, across, 4.4F);
    tecs_tiled_cell a = tecs_tiled_world_to_tile(cave_map(world), left.x, left.y);
    tecs_tiled_cell b = tecs_tiled_world_to_tile(cave_map(world), right.x, right.y);
    bool dug = dig(world, left);
    if (a.x != b.x || a.y != b.y)
        dug |= dig(world, right);

    if (dug) {
        play_sound(world, "dig", entity);
    } else if (tecs_overlaps(world, tip.x, tip.y, 0, 0)) {
        play_sound(world, "clink", entity);
        flash(world, ahead(tip, way, -10), 32, 0xc0d8ff);
    }
}

static void swing(tecs_world *world, tecs_entity entity, tecs_vec2 aim)
{
    play_sound(world, "swing", entity);
    dig_ahead(world, entity, aim);

    tecs_entity struck[16];
    tecs_vec2 at = place_of(world, entity), tip = ahead(at, aim, 12);
    Hitbox2D blow = {.radius = 12, .senses = MONSTER | CARGO | SHOT};
    size_t count = tecs_sense(world, tip.x, tip.y, &blow, struck, 16);
    for (size_t i = 0; i < count && i < 16; i++) {
        hurt(world, struck[i], 1, at);
        return_shot(world, struck[i]);
    }
}

static void dash(tecs_world *world, tecs_entity entity, tecs_vec2 aim)
{
    tecs_get_mut(world, entity, Mover)->push = scaled(aim, dashing_speed);
    Health *health = tecs_get_mut(world, entity, Health);
    health->safe_for = fmaxf(health->safe_for, 0.2F);
    play_sound(world, "swing", entity);
    scatter(world, "smoke", place_of(world, entity), 5, 0xa89ca4);
}

static void animate(tecs_world *world, tecs_entity entity, tecs_vec2 aim, bool walking)
{
    const char *facing = fabsf(aim.x) >= fabsf(aim.y) ? (aim.x < 0 ? "left" : "right") : (aim.y < 0 ? "up" : "down");
    char tag[16];
    snprintf(tag, sizeof tag, "%s_%s", walking ? "walk" : "stand", facing);
    tecs_play(world, entity, tag);
}

static void control(tecs_rows *rows)
{
    tecs_world *world = rows->world;
    Hero *hero = tecs_column_mut(rows, Hero);
    Mover *mover = tecs_column_mut(rows, Mover);
    const Body2D *body = tecs_column(rows, Body2D);
    for (int i = 0; i < rows->count; i++) {
        int player = hero_of(world, 2) ? hero[i].player : TECS_ANY_PLAYER; // one alone has the controls of both
        float x = tecs_player_action_value(world, player, "right") - tecs_player_action_value(world, player, "left");
        float y = tecs_player_action_value(world, player, "down") - tecs_player_action_value(world, player, "up");
        tecs_vec2 stick = {x, body[i].platformer ? 0 : y};
        float tilt = length_of(stick);
        mover[i].pace = scaled(stick, walking_speed / fmaxf(tilt, 1));
        if (tilt > 0)
            hero[i].aim = scaled(stick, 1 / tilt);
        animate(world, rows->entities[i], hero[i].aim, tilt > 0);

        hero[i].next_swing -= rows->dt;
        if (hero[i].next_swing <= 0 && tecs_player_action_down(world, player, "swing")) {
            hero[i].next_swing = swing_seconds;
            swing(world, rows->entities[i], hero[i].aim);
        }

        hero[i].next_dash -= rows->dt;
        bool dashes = tecs_player_action_pressed(world, player, "dash");
        if (body[i].on_floor && body[i].platformer && (dashes || tecs_player_action_pressed(world, player, "up")))
            mover[i].fall = -jumping_speed;
        if (dashes && !body[i].platformer && hero[i].next_dash <= 0) {
            hero[i].next_dash = dash_seconds;
            dash(world, rows->entities[i], hero[i].aim);
        }
    }
}

// A patch to the cave may have put a wall where the game was saved.
static void rescue(tecs_rows *rows)
{
    const Hero *hero = tecs_column(rows, Hero);
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    for (int i = 0; i < rows->count; i++)
        if (gid_at(rows->world, "walls", (tecs_vec2){at[i].x, at[i].y + 2}))
            at[i] = entrance(rows->world, hero[i].player);
}

// A fallen hero rises beside the other, who gives up half their hearts. With none to spare, the game is lost.
static void fall(tecs_world *world, const void *event, void *user)
{
    (void)user;
    tecs_entity fallen = ((const Died *)event)->entity;
    const Hero *hero = tecs_get(world, fallen, Hero);
    if (!hero)
        return;
    tecs_entity other = hero_of(world, hero->player == 1 ? 2 : 1);
    int shared = other ? tecs_get(world, other, Health)->points / 2 : 0;
    if (shared <= 0) {
        cover_play(world, "Lost");
        return;
    }
    tecs_get_mut(world, other, Health)->points -= shared;
    tecs_get_mut(world, fallen, Health)->points = shared;
    *tecs_get_mut(world, fallen, Transform2D) = *tecs_get(world, other, Transform2D);
    tecs_skip_interpolation(world, fallen);
    scatter(world, "sparks", place_of(world, other), 24, 0xff5060);
    play_sound(world, "heart", other);
}

// The pick and its trail are no entities, since they show only for a moment of each swing.
static void draw_pick(tecs_rows *rows)
{
    const Hero *hero = tecs_column(rows, Hero);
    Sprite slash = tecs_sheet_sprite(things, SLASH_FRAME), pick = tecs_sheet_sprite(things, PICK_FRAME);
    for (int i = 0; i < rows->count; i++) {
        float part = (swing_seconds - hero[i].next_swing) / 0.16F;
        if (hero[i].next_swing <= 0 || part > 1)
            continue;
        Transform2D at = tecs_column(rows, Transform2D)[i];
        at.rotation = tecs_atan2(hero[i].aim.y, hero[i].aim.x);
        tecs_draw(rows->world, TECS_FROM(Transform2D, &at), TECS_FROM(Sprite, &slash), TECS(Pivot, .x = -0.5F),
                  TECS(Tint, .a = 1 - part));
        at.rotation += (sqrtf(part) - 0.6F) * 2.4F;
        tecs_draw(rows->world, TECS_FROM(Transform2D, &at), TECS_FROM(Sprite, &pick), TECS(Pivot, .x = -0.2F));
    }
}

void hero_plugin(tecs_world *world)
{
    tecs_observe(world, 0, Died, .call = fall);
    tecs_add_system(world, .name = "rescue", .phase = TECS_FIXED_UPDATE, .each = rescue,
                    .include = TECS_TYPES(Transform2D, Hero), .run_if = tecs_in_state("Play"));
    tecs_add_system(world, .name = "control", .phase = TECS_FIXED_UPDATE, .each = control,
                    .include = TECS_TYPES(Hero, Mover, Body2D), .run_if = tecs_in_state("Play"));
    tecs_add_system(world, .name = "draw_pick", .phase = TECS_DRAW, .each = draw_pick,
                    .include = TECS_TYPES(Transform2D, Hero));
}
