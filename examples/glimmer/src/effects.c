// Sounds, sparks and lights. Nothing here bears on the outcome of a game.
#include "glimmer.h"

#include <stdio.h>

TECS_COMPONENT(Spark, (tecs_vec2, velocity));
TECS_COMPONENT(Lamp, (float, intensity), (float, flicker));

tecs_sheet things;

Tint tint_of(uint32_t rgb)
{
    return (Tint){(rgb >> 16 & 255) / 255.0F, (rgb >> 8 & 255) / 255.0F, (rgb & 255) / 255.0F, 1};
}

PointLight2D light_of(uint32_t rgb, float radius, float intensity)
{
    Tint color = tint_of(rgb);
    return (PointLight2D){.height = 24, .radius = radius, color.r, color.g, color.b, intensity};
}

static tecs_sound sound_named(tecs_world *world, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "assets/sounds/%s.wav", name);
    return tecs_sound_load(world, path);
}

// Quieter and further to one side, the further it is from the middle of the view.
void play_sound(tecs_world *world, const char *name, tecs_vec2 at)
{
    tecs_vec2 ear = {tecs_camera(world)->x, tecs_camera(world)->y};
    tecs_sound_play(world, sound_named(world, name), .volume = 1 - distance(ear, at) / 500,
                    .pan = (at.x - ear.x) / 300);
}

void scatter(tecs_world *world, tecs_vec2 from, int count, float speed, uint32_t rgb)
{
    Transform2D at = in_cave(world, from);
    at.z++;
    Tint tint = tint_of(rgb);
    for (int i = 0; i < count; i++) {
        float angle = tecs_random(world) * 2 * M_PI, vigour = 0.3 + tecs_random(world);
        tecs_spawn(world, TECS_FROM(Transform2D, &at), TECS(Rectangle, .width = 3, .height = 3), TECS_FROM(Tint, &tint),
                   TECS(Unlit),
                   TECS(Spark, .velocity = scaled((tecs_vec2){tecs_cos(angle), tecs_sin(angle)}, speed * vigour)),
                   TECS(TTL, .remaining = 0.45F));
    }
}

void flash(tecs_world *world, tecs_vec2 at, float radius, uint32_t rgb)
{
    PointLight2D light = light_of(rgb, radius, 0);
    tecs_spawn(world, TECS(Transform2D, .x = at.x, .y = at.y), TECS_FROM(PointLight2D, &light),
               TECS(Lamp, .intensity = radius / 16), TECS(TTL, .remaining = 0.35F, .starting_time = 0.35F));
}

static void drift(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    Spark *spark = tecs_column_mut(rows, Spark);
    const TTL *life = tecs_column(rows, TTL);
    for (int i = 0; i < rows->count; i++) {
        at[i].x += spark[i].velocity.x * rows->dt;
        at[i].y += spark[i].velocity.y * rows->dt;
        at[i].scale_x = at[i].scale_y = life[i].remaining * 2;
        spark[i].velocity = scaled(spark[i].velocity, 1 - 6 * rows->dt);
    }
}

// A torch, a crystal, or a bare point over lava. Its tile's properties describe the light, unless it has its own.
static tecs_entity make_lamp(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    tecs_tiled_properties p = placement->object->properties;
    PointLight2D light = light_of(tecs_tiled_number(p, "color", 0xffffff), tecs_tiled_number(p, "radius", 64), 0);
    tecs_entity lamp = tecs_spawn(
        world, TECS_FROM(PointLight2D, &light),
        TECS(Lamp, .intensity = tecs_tiled_number(p, "intensity", 1), .flicker = tecs_tiled_number(p, "flicker", 0)));
    return placement->object->gid ? dressed(world, placement, lamp) : lamp;
}

static void shine(tecs_rows *rows)
{
    const Transform2D *at = tecs_column(rows, Transform2D);
    const Lamp *lamp = tecs_column(rows, Lamp);
    const TTL *life = tecs_column(rows, TTL); // only flashes have one
    PointLight2D *light = tecs_column_mut(rows, PointLight2D);
    for (int i = 0; i < rows->count; i++) {
        double time = tecs_time(rows->world)->time + at[i].x; // so that no two flicker in step
        float fade = life ? life[i].remaining / life[i].starting_time : 1;
        light[i].intensity =
            lamp[i].intensity * fade * (1 + lamp[i].flicker * tecs_sin(time * 11) * tecs_sin(time * 6.3));
    }
}

void effects_plugin(tecs_world *world)
{
    // Read now, so that no frame waits for one.
    const char *const sounds[] = {"blast", "clink", "coin", "dig",  "fire", "fuse", "gem",
                                  "hatch", "heart", "hit",  "hurt", "menu", "swing"};
    for (size_t i = 0; i < sizeof sounds / sizeof *sounds; i++)
        sound_named(world, sounds[i]);

    things = tecs_sheet_grid(world, .image = tecs_image_load(world, "assets/things.png"), .frame_width = 16,
                             .frame_height = 16,
                             .tags = {{"gem", GEM_FRAME, .count = 4},
                                      {"coin", COIN_FRAME, .count = 4},
                                      {"fireball", FIREBALL_FRAME, .count = 4}});
    tecs_tiled_register_object(world, .class_name = "Lamp", .call = make_lamp);
    tecs_add_system(world, .name = "drift", .phase = TECS_FIXED_UPDATE, .each = drift,
                    .include = TECS_TYPES(Transform2D, Spark, TTL), .exclude = TECS_TYPES(Paused));
    tecs_add_system(world, .name = "shine", .phase = TECS_POST_UPDATE, .each = shine,
                    .include = TECS_TYPES(Transform2D, Lamp, PointLight2D));
}
