// The records that make up an instance: one quad on the GPU, or one grid of tiles. The scene keeps each record in an
// array of its own, since each loop reads only some of them.
#pragma once

#include "base/geometry.h"
#include "render/shader_features.h"

#include <tecs/ecs.h>
#include <tecs/gfx/drawable.h>

enum {
    CELL_BITS = 8, // a quad's id is its instance's id, shifted left by this, plus its cell
    CELLS = 1 << CELL_BITS,
    MAX_INSTANCES = 1 << (32 - CELL_BITS),
    STATE_BITS = 13,
};

// ---- What quad.glsl reads ----

// An instance is drawn at origin - eye * parallax. Its origin is a record of its own, since a move changes nothing
// else.
typedef struct tecs_instance_transform {
    tecs_vec2 parallax, unused;
    tecs_axes axes; // the sides of a quad, or the rotation and scale of a chunk
} tecs_instance_transform;

typedef struct tecs_instance_style {
    uint32_t source;  // its position in the atlas page, as y << 16 | x; for a chunk, the index of its grid
    uint32_t size;    // packed likewise: the size of its source, or of one tile
    uint16_t tint[4]; // in 4096ths
    // For a shape: width, height, thickness and corner radius. For a wrapped sprite: its region of the image. For a
    // chunk: the steps to the next column and to the next row.
    float measures[4];
    // For a chunk: a tile's drawn width and height, and the shifts of odd rows and of odd columns. For a freeform quad:
    // the box around its corners. For an ellipse: the direction of the arc's middle, and that of its end from there or
    // 0.
    float tile[4];
    uint32_t flags;     // the STYLE_ bits
    float occluder;     // its height
    float spill;        // how much larger a chunk's last column and row are drawn, to close gaps
    uint32_t extension; // counted from 1; 0 if it has none
    float params[4];    // for its material
} tecs_instance_style;

// What only a few instances need, and so is kept apart from their styles. See extensions.h.
typedef struct tecs_instance_extension {
    tecs_bounds clip; // with STYLE_CLIPPED

    // With STYLE_FREEFORM: the top left, top right, bottom left and bottom right corners. A triangle repeats its last.
    struct tecs_corner {
        tecs_vec2 position, uv;
    } corners[4];
    uint32_t colors[4]; // red in the lowest byte; straight alpha
} tecs_instance_extension;

_Static_assert(sizeof(tecs_instance_extension) == sizeof(float[6][4]), "drawable_vertex.glsl reads it as 6 texels");
_Static_assert(sizeof(tecs_instance_transform) == sizeof(float[2][4]) &&
                   sizeof(tecs_instance_style) == sizeof(float[5][4]),
               "quad.glsl reads these records as 2 and 5 texels");

// ---- What the views sort and batch by ----

// What has to be the same for all quads of one draw call.
typedef struct tecs_draw_state {
    uint32_t material;
    uint16_t page;
    uint8_t blend, clip, space;
    uint8_t unused;     // the struct is compared as bytes
    uint16_t only_view; // the number of the one region whose view shows it, or 0 if all do
} tecs_draw_state;

typedef struct tecs_sort_key {
    float z, major, minor; // compared in this order, after the layer
    union {
        struct {
            uint32_t layer : 5, features : FEATURE_BIT_MATERIAL, state : STATE_BITS;
        };
        uint32_t traits; // those three as one word
    };
} tecs_sort_key;

// The orders of isometric layers, which continue tecs_order.
enum {
    BY_DIAGONAL = TECS_BY_SPAWN + 1,
    BENEATH_DIAGONALS,
};

static inline void tecs_sort_key_set(tecs_sort_key *key, int order, float x, float y, float z)
{
    if (order == TECS_BY_Y) { // the default, and by far the most frequent
        key->z = z;
        key->major = y;
        key->minor = INFINITY;
        return;
    }
    // A tile and a sprite in the same row compute its y differently, so it is rounded to make them compare equal.
    float row = order < TECS_BY_Y ? rintf(y * 64) / 64 : y;
    key->z = order == BY_DIAGONAL ? x + y + z : order == BENEATH_DIAGONALS ? -INFINITY : z;
    key->major = order == TECS_RIGHT_UP || order == TECS_LEFT_UP ? -row
                 : order < TECS_BY_Y                             ? row
                 : order == BENEATH_DIAGONALS                    ? z
                                                                 : -INFINITY;
    key->minor = order <= TECS_RIGHT_UP ? x : order <= TECS_LEFT_UP ? -x : INFINITY;
}

static inline bool tecs_sort_key_moved(const tecs_sort_key *key, const tecs_sort_key *old)
{
    return (key->major != old->major) | (key->z != old->z) | (key->minor != old->minor);
}

// ---- What following an entity needs ----

// All that moving an instance reads, in one cache line.
typedef struct tecs_instance {
    int32_t layer;
    float rotation, scale_x, scale_y; // of the Transform2D that the next three vectors were computed for
    tecs_vec2 corner;                 // from the entity to the instance's origin
    tecs_vec2 anchor;                 // from the entity to the point that it is sorted by
    tecs_bounds box;                  // relative to that origin
    uint32_t next;                    // the drawable's next instance, or 0; a drawable's instances are its "chain"
    uint8_t order;                    // a tecs_order, or one of the isometric ones
    bool simple;     // it can be rotated and scaled from its geometry, without building the drawable again
    bool listed : 1; // it has an entry in the scene's near list
    bool dead : 1;
    bool plain;           // it is no chunk, is sorted by y, and has no parallax; see plain_moves.c
    uint32_t spawn_order; // its drawable's, followed by KIND_BITS for the kind
    uint32_t chunk;       // its index among the scene's chunks, or 0
} tecs_instance;

_Static_assert(sizeof(tecs_instance) <= 64, "an instance is no larger than a cache line");

// An instance before its entity's rotation and scale.
typedef struct tecs_instance_geometry {
    tecs_entity entity;      // 0 for a call to tecs_draw
    tecs_vec2 corner;        // from the entity to the quad's first corner
    tecs_axes axes;          // the quad's sides from there
    tecs_bounds box;         // in units of the axes; a `right` of INFINITY means that it may be seen from anywhere
    tecs_vec2 shift;         // makes up for the origin of its Parallax
    uint32_t place;          // in its chain, from 0; it settles the order among the quads of one drawable
    bool anchored_at_bottom; // it is sorted by its lowest point, which moves as it rotates
} tecs_instance_geometry;

// How far the quad stretches from its entity at a scale of 1, however that is rotated.
static inline float tecs_extent_of_quad(const tecs_instance_geometry *geometry)
{
    tecs_bounds box = bounds_mapped(geometry->box, geometry->axes, geometry->corner);
    tecs_vec2 corner = {larger(-box.left, box.right), larger(-box.top, box.bottom)};
    return sqrtf(corner.x * corner.x + corner.y * corner.y);
}
