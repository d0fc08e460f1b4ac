// The rules of the battle, which every side follows. Include it after the components.
//
// Each unit has a seat, and when it dies a new one of the same kind takes that. A unit's fate depends on its seat and
// on the frame, never on the order of rows or on ids, so all sides come to the same state, bit for bit.
//
//     arrow     Transform2D Sprite Tint Renderable2D Life Aim Velocity
//     tower     Transform2D Sprite Tint Renderable2D Life Aim Health Team Weapon
//     soldier   Transform2D Sprite Tint Renderable2D Life Aim Health Team Weapon Velocity Gait Brain
//
// The systems of a frame, in order:
//
//     seek         finds the way to the target by its id, and picks another if it is gone
//     think, steer, slow, move, animate
//     attack       wounds the target by its id, and may give it Burning or Slowed
//     burn
//     show_wounds  tints those whose Health has changed
//     fall, age    despawn about 2% of all units
//     reinforce    fills the seats that an observer of despawns has noted
//
// A pair of callbacks counts each team as its units come and go.
#pragma once

#include "contest/contest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WARM_UP_FRAMES = 50, // by then most units have been replaced, and rows are no longer in the order of their ids
    RELOAD_FRAMES = 20,
    STATUS_FRAMES = 8,
    FULL_HEALTH = 100,
    TEAMS = 2,
};

typedef enum unit_kind {
    SOLDIER,
    TOWER,
    ARROW
} unit_kind;

typedef enum weapon_effect {
    NO_EFFECT,
    BURNS,
    SLOWS
} weapon_effect;

// ---- What a side keeps beside its world ----

typedef struct battle {
    uint32_t frame;
    uint64_t *roster; // the entity in each seat
    uint32_t *vacant_seats, vacancies;
    int64_t census[TEAMS];
    uint64_t *spare_ids; // shuffled for game.get, or the saved roster for game.rollback
} battle;

static inline void battle_open(battle *state)
{
    memset(state, 0, sizeof *state);
    state->roster = (uint64_t *)calloc(bench_size, sizeof *state->roster);
    state->spare_ids = (uint64_t *)calloc(bench_size, sizeof *state->spare_ids);
    state->vacant_seats = (uint32_t *)calloc(bench_size, sizeof *state->vacant_seats);
}

static inline void battle_close(battle *state)
{
    free(state->roster);
    free(state->spare_ids);
    free(state->vacant_seats);
}

static inline void battle_shuffle_ids(battle *state)
{
    for (size_t i = 0; i < bench_size; i++)
        state->spare_ids[i] = state->roster[bench_shuffle[i]];
}

// Plays the frame that a rollback then undoes. Only the world keeps its effects.
static inline void battle_play_mispredicted(battle *state, void (*frame)(void))
{
    memcpy(state->spare_ids, state->roster, bench_size * sizeof *state->roster);
    frame();
    memcpy(state->roster, state->spare_ids, bench_size * sizeof *state->roster);
    state->frame--;
}

static inline void battle_warm_up(void (*frame)(void))
{
    for (int i = 0; i < WARM_UP_FRAMES; i++)
        frame();
}

// ---- Units ----

static inline uint32_t roll(uint32_t seat, uint32_t frame)
{
    return (uint32_t)((frame * UINT64_C(0x100000000) + seat + 1) * 0x9e3779b97f4a7c15U >> 32);
}

typedef struct recruit {
    unit_kind kind;
    float x, y; // far from the camera
    int32_t frames, wait, damage, effect;
    uint16_t tick;
    uint8_t team;
} recruit;

// A life is 50 frames on average. The first units are at all stages of theirs.
static inline recruit recruit_for(uint32_t seat, uint32_t frame)
{
    uint32_t bits = roll(seat, frame);
    recruit unit;
    unit.kind = seat % 5 < 2 ? SOLDIER : seat % 5 == 2 ? TOWER : ARROW;
    unit.x = (float)(10000 + (bits & 4095));
    unit.y = (float)(10000 + (bits >> 12 & 4095));
    unit.frames = (int32_t)(bits >> 8 & 63) + (frame ? 19 : 1);
    unit.wait = (int32_t)(bits >> 20 & 15) + 1;
    unit.damage = (int32_t)(bits >> 24 & 15) + 5;
    unit.effect = (int32_t)(bits % 3);
    unit.tick = (uint16_t)(bits >> 28);
    unit.team = seat & 1;
    return unit;
}

// That of a soldier or a tower.
static inline uint64_t pick_target(const battle *state, uint32_t seat)
{
    uint32_t bits = roll(seat, ~state->frame);
    return state->roster[((uint64_t)(bits * bits + bits / 2) * (bench_size / 5) >> 32) * 5 + bits % 3];
}

// ---- What the systems do to one unit ----

static inline void aim_at(Aim *aim, const Transform2D *from, const Transform2D *to)
{
    aim->dx = to->x - from->x;
    aim->dy = to->y - from->y;
}

static inline void think_about(Brain *brain, const Aim *aim, uint32_t frame)
{
    float distance = fabsf(aim->dx) + fabsf(aim->dy), *earlier = &brain->distances[frame % 15];
    brain->fear = brain->fear * 0.5F + (*earlier - distance);
    *earlier = distance;
}

static inline void steer_along(Velocity *velocity, const Aim *aim)
{
    velocity->x = velocity->x * 0.75F + aim->dx * 0.01F;
    velocity->y = velocity->y * 0.75F + aim->dy * 0.01F;
}

// True when the status ends.
static inline bool slow_down(Velocity *velocity, Slowed *slowed)
{
    velocity->x *= 0.5F;
    velocity->y *= 0.5F;
    return --slowed->frames == 0;
}

static inline void move_by(Transform2D *transform, const Velocity *velocity)
{
    transform->x += velocity->x * (1.0F / 60);
    transform->y += velocity->y * (1.0F / 60);
}

// True when the sprite has to show the next picture, which starts at picture_x.
static inline bool take_step(Gait *gait)
{
    return ++gait->tick % 8 == 0;
}

static inline int32_t picture_x(const Gait *gait)
{
    return gait->tick & 24;
}

static inline bool fires(Weapon *weapon)
{
    if (--weapon->wait)
        return false;
    weapon->wait = RELOAD_FRAMES;
    return true;
}

// True when the status ends.
static inline bool scorch(Health *health, Burning *burning)
{
    health->points--;
    return --burning->frames == 0;
}

static inline void redden(Tint *tint, const Health *health)
{
    tint->g = tint->b = (float)health->points / (float)health->most;
}

// ---- game.parallel ----
//
// Arrows alone, with a tag for each of the low bits of their seats, and one system that has much to do for each.

enum {
    SQUAD_TAGS = 5 // so 32 tables
};

static inline void spiral(Transform2D *transform, Velocity *velocity)
{
    for (int step = 0; step < 4; step++) {
        float dx = 12000.5F - transform->x, dy = 12000.5F - transform->y;
        float pull = 100 / sqrtf(dx * dx + dy * dy + 1);
        velocity->x = velocity->x * 0.9F + (dx + dy) * pull;
        velocity->y = velocity->y * 0.9F + (dy - dx) * pull;
        move_by(transform, velocity);
    }
}

static inline uint32_t seat_of_arrow(size_t number)
{
    return (uint32_t)number * 5 + 4;
}

// ---- Comparing the sides ----

// Each is NULL if the unit lacks it.
typedef struct unit_parts {
    const Transform2D *transform;
    const Sprite *sprite;
    const Tint *tint;
    const Life *life;
    const Velocity *velocity;
    const Health *health;
    const Weapon *weapon;
    const Brain *brain;
    const Burning *burning;
    const Slowed *slowed;
    bool selected;
} unit_parts;

static inline uint64_t hash_part(uint64_t hash, const void *part, size_t size)
{
    for (size_t i = 0; part && i < size; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)part + i, sizeof word);
        hash = (hash ^ hash >> 29 ^ word) * 0x100000001b3U;
    }
    return hash + 1;
}

static inline double battle_digest(const battle *state, unit_parts (*parts_of)(uint64_t entity))
{
    uint64_t hash = hash_part(state->vacancies, state->census, sizeof state->census);
    for (size_t seat = 0; seat < bench_size; seat++) {
        unit_parts unit = parts_of(state->roster[seat]);
        hash = hash_part(hash + unit.selected, unit.transform, sizeof *unit.transform);
        hash = hash_part(hash, unit.sprite ? &unit.sprite->x : NULL, sizeof unit.sprite->x);
        hash = hash_part(hash, unit.tint, sizeof *unit.tint);
        hash = hash_part(hash, unit.life, sizeof *unit.life);
        hash = hash_part(hash, unit.velocity, sizeof *unit.velocity);
        hash = hash_part(hash, unit.health, sizeof *unit.health);
        hash = hash_part(hash, unit.weapon, sizeof *unit.weapon);
        hash = hash_part(hash, unit.brain, sizeof *unit.brain);
        hash = hash_part(hash, unit.burning, sizeof *unit.burning);
        hash = hash_part(hash, unit.slowed, sizeof *unit.slowed);
    }
    return (double)((hash ^ hash >> 32) & UINT32_MAX);
}
