// Sounds, particles and lights. Nothing here bears on the outcome of a game.
#include "glimmer.h"

#include <stdio.h>

tecs_sheet things;

tecs_color color_of(uint32_t rgb)
{
    return (tecs_color){(rgb >> 16 & 255) / 255.0F, (rgb >> 8 & 255) / 255.0F, (rgb & 255) / 255.0F, 1};
}

Tint tint_of(uint32_t rgb)
{
    tecs_color color = color_of(rgb);
    return (Tint){color.r, color.g, color.b, 1};
}

PointLight2D light_of(uint32_t rgb, float radius, float intensity)
{
    tecs_color color = color_of(rgb);
    return (PointLight2D){.height = 24, .radius = radius, color.r, color.g, color.b, intensity};
}

static tecs_sound sound_named(tecs_world *world, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "assets/sounds/%s.wav", name);
    return tecs_sound_load(world, path);
}

void play_sound(tecs_world *world, const char *name, tecs_entity from)
{
    tecs_sound_play(world, sound_named(world, name), .entity = from, .range = 500, .limit = 4,
                    .pitch = 0.95 + 0.1 * tecs_random(world));
}

void scatter(tecs_world *world, const char *preset, tecs_vec2 from, int count, uint32_t rgb)
{
    Transform2D at = in_cave(world, from);
    at.z++;
    Tint tint = tint_of(rgb);
    tecs_spawn(world, TECS_FROM(Transform2D, &at), TECS_FROM(Tint, &tint), TECS(Unlit),
               TECS(ParticleEmitter2D, .preset = preset, .burst = count, .despawn = true));
}

void flash(tecs_world *world, tecs_vec2 at, float radius, uint32_t rgb)
{
    PointLight2D light = light_of(rgb, radius, radius / 16);
    tecs_entity glare = tecs_spawn(world, TECS(Transform2D, .x = at.x, .y = at.y), TECS_FROM(PointLight2D, &light),
                                   TECS(TTL, .remaining = 0.35F));
    tecs_tween(world, glare, PointLight2D, "intensity", .to = {0}, .seconds = 0.35F);
}

// A torch, a crystal, or a bare point over lava. Its tile's properties describe the light, unless it has its own.
static tecs_entity make_lamp(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    const tecs_tiled_object *object = placement->object;
    tecs_tiled_properties p = object->properties;
    PointLight2D light = light_of(tecs_tiled_number(p, "color", 0xffffff), tecs_tiled_number(p, "radius", 64),
                                  tecs_tiled_number(p, "intensity", 1));
    tecs_entity lamp = tecs_spawn(world, TECS_FROM(PointLight2D, &light));
    float flicker = tecs_tiled_number(p, "flicker", 0), width = object->gid ? 2 : 44;
    if (flicker > 0) {
        tecs_tween(world, lamp, PointLight2D, "intensity", .to = {light.intensity * (1 - flicker)}, .yoyo = true,
                   .seconds = 0.3F + 0.04F * (object->id % 7), // so that neighbours do not flicker in step
                   .ease = TECS_EASE_IN_OUT_BOUNCE, .loops = TECS_FOREVER);
        tecs_set(world, lamp,
                 TECS(ParticleEmitter2D, .preset = "embers", .rate = 4 + width / 4, .lifetime = {0.8F, 1.4F},
                      .area = {width, width / 2}, .prewarm = 1.4F));
    }
    return object->gid ? dressed(world, placement, lamp) : lamp;
}

static void define_particles(tecs_world *world)
{
    tecs_particles_define(world, "sparks", .speed = {40, 150}, .drag = 6, .lifetime = {0.3F, 0.6F}, .size = {2, 3},
                          .size_curve = {{0.4F, 1}, {1, 0}});
    tecs_particles_define(world, "rubble", .speed = {30, 80}, .direction = -M_PI / 2, .spread = 2.4F, .area = {10, 10},
                          .gravity = {0, 320}, .lifetime = {0.3F, 0.5F}, .size = {2, 4}, .spin = {-9, 9},
                          .size_curve = {{0.7F, 1}, {1, 0}});
    tecs_particles_define(world, "smoke", .speed = {15, 70}, .drag = 3, .gravity = {0, -30}, .lifetime = {0.5F, 1.1F},
                          .size = {3, 6}, .size_curve = {{0, 1}, {1, 2}},
                          .color_curve = {{0, 1, 1, 1, 0.6F}, {1, 1, 1, 1, 0}});
    tecs_particles_define(world, "fire", .speed = {40, 300}, .drag = 6, .lifetime = {0.3F, 0.7F}, .size = {3, 7},
                          .size_curve = {{0, 1}, {1, 0}},
                          .color_curve = {{0, 1, 1, 0.8F, 1}, {0.3F, 1, 0.7F, 0.2F, 1}, {1, 0.8F, 0.1F, 0.1F, 1}});
    tecs_particles_define(world, "embers", .speed = {2, 10}, .gravity = {0, -36}, .lifetime = {0.2F, 0.5F},
                          .size = {1, 1.8F}, .color_curve = {{0, 1, 0.9F, 0.4F, 1}, {1, 1, 0.3F, 0.1F, 0.2F}});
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
    define_particles(world);
    tecs_tiled_register_object(world, .class_name = "Lamp", .call = make_lamp);
}
