// What heroes, monsters and kegs have in common: they move, are pushed about, and get hurt.
#include "glimmer.h"

static const float friction = 9, knockback = 210;

// Gives an entity the picture and the animation of its object in the map.
tecs_entity dressed(tecs_world *world, const tecs_tiled_placement *object, tecs_entity entity)
{
    tecs_tiled_dress(world, entity, object);
    return entity;
}

void hurt(tecs_world *world, tecs_entity victim, int points, tecs_vec2 from)
{
    Health *health = tecs_get_mut(world, victim, Health);
    if (!health || health->safe_for > 0 || health->points <= 0)
        return;
    health->points -= points;
    health->safe_for = health->recovery;

    tecs_vec2 at = place_of(world, victim), push = scaled(towards(from, at), knockback);
    Mover *mover = tecs_get_mut(world, victim, Mover);
    if (mover)
        mover->push = scaled(push, 1 / mover->weight);
    else
        tecs_physics_impulse_at(world, victim, push.x, push.y, at.x + 1, at.y - 2); // off centre, so that it spins

    const Hero *hero = tecs_get(world, victim, Hero);
    if (hero)
        tecs_rumble(world, tecs_player_gamepad(world, hero->player), 0.7F, 0.3F, 0.2F);
    play_sound(world, hero ? "hurt" : "hit", victim);
    shake(world, at, hero ? 0.6F : 0.25F);
    scatter(world, "sparks", at, 6, hero ? 0xe8384c : 0xffffff);
    if (health->points <= 0)
        tecs_emit(world, 0, TECS(Died, .entity = victim));
}

static void move(tecs_rows *rows)
{
    tecs_world *world = rows->world;
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    Body2D *body = tecs_column_mut(rows, Body2D);
    Mover *mover = tecs_column_mut(rows, Mover);
    float gravity = cave_gravity(world);
    for (int i = 0; i < rows->count; i++) {
        body[i].platformer = gravity > 0 && !mover[i].flying; // which also lets lifts carry it
        mover[i].fall += body[i].platformer ? gravity * rows->dt : 0;

        tecs_vec2 feet = {at[i].x, at[i].y + body[i].offset_y};
        bool wading = !mover[i].flying && ground_is(world, feet, "Water");
        tecs_vec2 step = scaled(ahead(mover[i].push, mover[i].pace, wading ? 0.55F : 1), rows->dt);
        tecs_move_and_slide(world, &at[i], &body[i], step.x, step.y + mover[i].fall * rows->dt);

        mover[i].push = scaled(mover[i].push, 1 - friction * rows->dt);
        if (body[i].on_floor || body[i].on_ceiling)
            mover[i].fall = 0;
        if (!mover[i].flying && ground_is(world, feet, "Lava"))
            hurt(world, rows->entities[i], 1, ahead(feet, step, 10));
    }
}

static void recover(tecs_rows *rows)
{
    Health *health = tecs_column_mut(rows, Health);
    Tint *tint = tecs_column_mut(rows, Tint);
    for (int i = 0; i < rows->count; i++) {
        health[i].safe_for = fmaxf(health[i].safe_for - rows->dt, 0);
        tint[i].a = (int)(health[i].safe_for * 16) % 2 ? 0.3F : 1;
    }
}

void creatures_plugin(tecs_world *world)
{
    tecs_add_system(world, .name = "move", .phase = TECS_FIXED_UPDATE, .each = move,
                    .include = TECS_TYPES(Transform2D, Body2D, Mover), .run_if = tecs_in_state("Play"));
    tecs_add_system(world, .name = "recover", .phase = TECS_FIXED_UPDATE, .each = recover,
                    .include = TECS_TYPES(Health, Tint), .run_if = tecs_in_state("Play"));
}
