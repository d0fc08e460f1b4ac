// The battle's components for the peers: the same structs as with_tecs.c and the engine declare.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// clang-format off
typedef struct Transform2D { float x, y, z; int32_t layer; float rotation, scale_x, scale_y; } Transform2D;
typedef struct Sprite { uint32_t image; int32_t x, y, width, height; bool flip_x, flip_y, flip_diagonal; } Sprite;
typedef struct Tint { float r, g, b, a; } Tint;

typedef struct Life { uint32_t seat; int32_t frames; } Life;
typedef struct Velocity { float x, y; } Velocity;
typedef struct Aim { uint64_t target; float dx, dy; } Aim;
typedef struct Health { int32_t points, most; } Health;
typedef struct Team { uint8_t number; } Team;
typedef struct Weapon { int32_t wait, damage, effect; } Weapon;
typedef struct Gait { uint16_t tick; } Gait;
typedef struct Brain { float fear, distances[15]; } Brain;
typedef struct Burning { int32_t frames; } Burning;
typedef struct Slowed { int32_t frames; } Slowed;
// clang-format on

static inline Transform2D transform_at(float x, float y)
{
    Transform2D transform = {x, y, 0, 1, 0, 1, 1};
    return transform;
}

static inline Sprite sprite_in_row(int32_t y)
{
    Sprite sprite = {1, 0, y, 8, 8, false, false, false};
    return sprite;
}

static const Tint WHITE = {1, 1, 1, 1};
