// The fairground's rides.
#include "support/fair.h"

#include <stdio.h>
#include <tecs/physics.h>
#include <tecs/ui.h>

static void walk(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    Body2D *body = tecs_column_mut(rows, Body2D);
    for (int i = 0; i < rows->count; i++) {
        tecs_move_and_slide(rows->world, &at[i], &body[i], 0.2F, 1);
        tecs_sense(rows->world, at[i].x, at[i].y, &(Hitbox2D){.radius = 20, .senses = 1}, NULL, 0);
    }
}

// Its rows are new in each frame, so that nodes come and go.
static void show_menu(tecs_world *world, float dt)
{
    (void)dt;
    char label[32];
    snprintf(label, sizeof label, "Ticket %d", (int)(tecs_random(world) * 1e6));
    tecs_ui_menu(world, "Fair");
    tecs_ui_button(world, label);
    tecs_ui_slider(world, "Speed", &(float){0.5F});
    tecs_ui_dialogue(world, "Barker", "Roll up! Добро пожаловать!");
    tecs_ui_end(world);
}

bool fair_install(tecs_world *world)
{
    return tecs_physics_install(world, .gravity_y = 300) && tecs_ui_attach(world, &(tecs_ui_theme){0}, &(bool){0}) &&
           tecs_particles_define(world, "sparks", .burst = 5, .rate = 20, .speed = {10, 30}) &&
           tecs_camera_create(world, .name = "minimap", .viewport = {0, 0, 0.5F, 0.5F}, .zoom = 0.2F) &&
           tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = walk,
                           .include = TECS_TYPES(Transform2D, Body2D)) &&
           tecs_add_system(world, .phase = TECS_UPDATE, .run = show_menu);
}

#define RIDE(dx, dy, ...)                                                                                     \
    tecs_spawn(world, TECS(Transform2D, .x = at.x + (dx), .y = at.y + (dy)), TECS(TTL, .remaining = seconds), \
               __VA_ARGS__)

static bool spawn_bodies(tecs_world *world, tecs_vec2 at, float seconds)
{
    return RIDE(0, 12, TECS(Solid2D, .width = 40, .height = 8)) &&
           RIDE(0, 4, TECS(RigidBody2D), TECS(Collider2D, .width = 8, .height = 8)) &&
           RIDE(6, -4, TECS(RigidBody2D, .bullet = true), TECS(Collider2D, .radius = 3),
                TECS(Joint2D, .kind = TECS_JOINT_ROPE, .other_x = at.x, .other_y = at.y - 20)) &&
           RIDE(0, 4, TECS(Collider2D, .point_count = 3, .points = {{0, 0}, {9, 0}, {0, 9}}, .sensor = true));
}

static bool spawn_lift(tecs_world *world, tecs_vec2 at, float seconds)
{
    tecs_entity lift = RIDE(50, 12, TECS(Solid2D, .width = 20, .height = 4, .one_way = true));
    tecs_entity rider = RIDE(50, 6, TECS(Body2D, .width = 4, .height = 8, .platformer = true),
                             TECS(Hitbox2D, .radius = 4, .senses = 1), TECS(SweptHitbox2D));
    return lift && rider && RIDE(52, 4, TECS(Hitbox2D, .width = 9, .height = 9)) &&
           tecs_tween(world, lift, Transform2D, "y", .to = {-9}, .relative = true, .yoyo = true,
                      .loops = TECS_FOREVER) &&
           RIDE(90, 30, TECS(NavAgent2D, .target = rider, .spacing = 4));
}

static bool spawn_sights(tecs_world *world, tecs_vec2 at, float seconds)
{
    char sign[96];
    snprintf(sign, sizeof sign, "[color=#f80]مرحبا[/color] fair שלום %d", (int)(tecs_random(world) * 1e6));
    return RIDE(0, 0, TECS(ParticleEmitter2D, .preset = "sparks")) &&
           RIDE(0, 0, TECS(Arc2D, .radius_x = 9, .radius_y = 5, .end_angle = 2)) &&
           RIDE(0, 0, TECS(Text, .text = sign, .markup = true, .outline = 1, .wrap_width = 60));
}

bool fair_spawn(tecs_world *world, tecs_vec2 at, float seconds)
{
    return spawn_bodies(world, at, seconds) && spawn_lift(world, at, seconds) && spawn_sights(world, at, seconds);
}
