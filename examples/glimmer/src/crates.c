// Crates are rigid bodies, which are shoved, struck and broken. Lifts are solids that a tween moves.
#include "glimmer.h"

enum { // layers of collision
    WALLS = 1 << 0,
    CRATES = 1 << 1,
};

TECS_TAG(Crate);

// Its Solid2D stops whoever walks. Other crates meet only its collider.
static tecs_entity make_crate(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    float drag = cave_gravity(world) > 0 ? 0.5F : 6; // seen from above, it scrapes over the ground
    return dressed(world, placement,
                   tecs_spawn(world, TECS(Crate), TECS(Health, .points = 3),
                              TECS(RigidBody2D, .damping = drag, .spin_damping = drag),
                              TECS(Collider2D, .width = 14, .height = 14, .friction = 0.3F, .mask = WALLS),
                              TECS(Solid2D, .width = 14, .height = 14, .layers = CRATES),
                              TECS(Hitbox2D, .radius = 11, .groups = CARGO, .senses = HERO),
                              TECS(Occluder2D, .height = 0.2F)));
}

static void shove(tecs_rows *rows)
{
    tecs_world *world = rows->world;
    for (int i = 0; i < rows->count; i++) {
        tecs_entity crate = rows->entities[i], hero;
        if (!tecs_sensed(world, crate, &hero, 1))
            continue;
        tecs_vec2 pace = tecs_get(world, hero, Mover)->pace;
        tecs_vec2 way = towards(place_of(world, hero), place_of(world, crate));
        if (pace.x * way.x + pace.y * way.y > 0.7F * length_of(pace))
            tecs_physics_impulse(world, crate, 7 * pace.x * rows->dt, 7 * pace.y * rows->dt);
    }
}

static void shatter(tecs_world *world, const void *event, void *user)
{
    (void)user;
    tecs_entity entity = ((const Died *)event)->entity;
    if (!tecs_has(world, entity, Crate))
        return;
    scatter(world, "rubble", place_of(world, entity), 18, 0xdca868);
    drop_coins(world, place_of(world, entity), 2);
    tecs_despawn(world, entity);
}

// It goes `across` and `down` by so many pixels in so many `seconds`, and back.
static tecs_entity make_lift(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    tecs_tiled_properties p = placement->object->properties;
    PointLight2D glow = light_of(0x48e8d8, 56, 1.6F);
    tecs_entity lift =
        tecs_spawn(world, TECS(Solid2D, .width = 32, .height = 8, .one_way = true),
                   TECS(Sprite, .image = tecs_image_load(world, "assets/lift.png")), TECS_FROM(PointLight2D, &glow));
    tecs_entity ride = tecs_tween(world, lift, Transform2D, "x y",
                                  .to = {tecs_tiled_number(p, "across", 0), tecs_tiled_number(p, "down", 0)},
                                  .relative = true, .seconds = tecs_tiled_number(p, "seconds", 3),
                                  .ease = TECS_EASE_IN_OUT_QUAD, .yoyo = true, .loops = TECS_FOREVER);
    tecs_set(world, ride, TECS(FixedTween));
    tecs_set(world, ride, TECS(ChildOf, .target = lift)); // so that a patch to the lift reaches a saved game
    return lift;
}

void crates_plugin(tecs_world *world)
{
    tecs_physics_install(world);
    tecs_tiled_register_object(world, .class_name = "Crate", .call = make_crate);
    tecs_tiled_register_object(world, .class_name = "Lift", .call = make_lift);
    tecs_observe(world, 0, Died, .call = shatter);
    tecs_add_system(world, .name = "shove", .phase = TECS_FIXED_UPDATE, .each = shove, .include = TECS_TYPES(Crate),
                    .run_if = tecs_in_state("Play"));
}
