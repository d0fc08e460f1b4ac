// What the parts of the game share. All of its state is in components and persistent resources, so a snapshot of the
// world is a saved game.
#pragma once

#include <math.h>
#include <tecs/physics.h>
#include <tecs/tecs.h>
#include <tecs/ui.h>

// The groups of hitboxes.
enum {
    HERO = 1 << 0,
    MONSTER = 1 << 1,
    CARGO = 1 << 2, // kegs and crates
    SHOT = 1 << 3,
    THING = 1 << 4,
};

// Frames of things.png.
enum {
    GEM_FRAME = 12,
    HEART_FRAME = 16,
    COIN_FRAME = 20,
    FIREBALL_FRAME = 24,
    PICK_FRAME = 34,
    OPEN_HATCH_FRAME = 36,
    LOST_HEART_FRAME = 40,
    SLASH_FRAME = 41,
};

// It has no players on the title screen.
TECS_RESOURCE(Quest, (tecs_string, cave, "assets/mine.tmx"), (int, players), (int, gold), (double, seconds),
              TECS_PERSISTENT);
TECS_RESOURCE(Cave, (tecs_map, map), (int, gems_found), TECS_PERSISTENT);

// `pace` is what it wants, `push` what blows have added, and `fall` what gravity has; all in pixels a second.
TECS_COMPONENT(Mover, (tecs_vec2, pace), (tecs_vec2, push), (float, fall), (float, weight, 1), (bool, flying));
TECS_COMPONENT(Health, (int, points, 1), (float, recovery, 0.25F), (float, safe_for)); // seconds without harm
TECS_EVENT(Died, (tecs_entity, entity));

TECS_COMPONENT(Hero, (int, player), (tecs_vec2, aim), (float, next_swing), (float, next_dash)); // seconds from now
TECS_COMPONENT(Boss, (tecs_string, name), (tecs_string, music), (int, full_health));
TECS_COMPONENT(Sign, (tecs_string, text), (tecs_string, action)); // it also shows that action's key or button
TECS_TAG(Gem);                                                    // also on a monster that carries one

enum {
    FULL_HEALTH = 5,
    MOST_PLAYERS = 2,
};

// ---- Vectors ----

static inline tecs_vec2 place_of(tecs_world *world, tecs_entity entity)
{
    const Transform2D *at = tecs_get(world, entity, Transform2D);
    return (tecs_vec2){at->x, at->y};
}

static inline tecs_vec2 scaled(tecs_vec2 v, float factor)
{
    return (tecs_vec2){v.x * factor, v.y * factor};
}

static inline tecs_vec2 ahead(tecs_vec2 from, tecs_vec2 way, float distance)
{
    return (tecs_vec2){from.x + way.x * distance, from.y + way.y * distance};
}

static inline float length_of(tecs_vec2 v)
{
    return sqrtf(v.x * v.x + v.y * v.y);
}

static inline float distance(tecs_vec2 from, tecs_vec2 to)
{
    return length_of(ahead(to, from, -1));
}

static inline tecs_vec2 towards(tecs_vec2 from, tecs_vec2 to) // of length 1, or 0
{
    return scaled(ahead(to, from, -1), 1 / fmaxf(distance(from, to), 0.001F));
}

// ---- The parts, a file each ----

void game(tecs_world *world);

void cave_plugin(tecs_world *world);
bool enter_cave(tecs_world *world, const char *path);
void leave_cave(tecs_world *world);
const tecs_tiled_map *cave_map(tecs_world *world);
const tecs_tiled_object *cave_object(tecs_world *world, const char *class_name); // the first, or NULL
float cave_gravity(tecs_world *world);                               // with any, the cave is seen from the side
Transform2D in_cave(tecs_world *world, tecs_vec2 at);                // at the depth of the map's objects
uint32_t gid_at(tecs_world *world, const char *layer, tecs_vec2 at); // 0 for no tile
bool ground_is(tecs_world *world, tecs_vec2 at, const char *class_name);
bool dig(tecs_world *world, tecs_vec2 at); // false if there is no earth

void creatures_plugin(tecs_world *world);
tecs_entity dressed(tecs_world *world, const tecs_tiled_placement *object, tecs_entity entity);
void hurt(tecs_world *world, tecs_entity victim, int points, tecs_vec2 from);

void hero_plugin(tecs_world *world);
void spawn_hero(tecs_world *world, int player);
tecs_entity hero_of(tecs_world *world, int player); // 0 if that player is not in the game
tecs_entity nearest_hero(tecs_world *world, tecs_vec2 to);

void monsters_plugin(tecs_world *world);
void return_shot(tecs_world *world, tecs_entity entity);
tecs_entity roused_boss(void); // or 0

void kegs_plugin(tecs_world *world);
void crates_plugin(tecs_world *world);

void things_plugin(tecs_world *world);
void drop_coins(tecs_world *world, tecs_vec2 from, int count);
tecs_entity drop_gem(tecs_world *world, tecs_vec2 from);
int gems_left(void);

void effects_plugin(tecs_world *world);
extern tecs_sheet things;
void play_sound(tecs_world *world, const char *name, tecs_entity from);
void scatter(tecs_world *world, const char *preset, tecs_vec2 from, int count, uint32_t rgb);
void flash(tecs_world *world, tecs_vec2 at, float radius, uint32_t rgb);
tecs_color color_of(uint32_t rgb);
Tint tint_of(uint32_t rgb);
PointLight2D light_of(uint32_t rgb, float radius, float intensity);

void views_plugin(tecs_world *world);
const char *camera_of(int player);
void shake(tecs_world *world, tecs_vec2 at, float trauma);

void hud_plugin(tecs_world *world);
void announce(tecs_world *world, const char *text); // NULL takes the news away

void talk_plugin(tecs_world *world);

void screens_plugin(tecs_world *world);
bool button(tecs_world *world, const char *label);
void end_menu(tecs_world *world); // with a button that leaves it
void finish_cave(tecs_world *world);
bool cover_play(tecs_world *world, const char *state); // unless another state already does

void options_plugin(tecs_world *world);
void options_screen(tecs_world *world);
void controls_screen(tecs_world *world);

void slots_plugin(tecs_world *world);
void describe_score(tecs_world *world, char *text, size_t capacity, int gold, int seconds);
void save_screen(tecs_world *world);
void load_screen(tecs_world *world);

typedef enum language {
    ENGLISH,
    RUSSIAN,
    ARABIC,
    LANGUAGES
} language;

language language_of(tecs_world *world);
const char *translated(tecs_world *world, const char *english); // which stays English if words.c lacks it
