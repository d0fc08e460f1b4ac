// Collision with a level's boundaries and solids: rays, overlaps, a box that moves and slides, and outlines for a
// physics library. Every call works in world coordinates, on all of those in the world, wherever their entities stand.
#pragma once

#include <tecs/ecs/builtin.h>

TECS_BEGIN_C

// ---- Asking ----

typedef struct tecs_hit {
    float x, y;
    float normal_x, normal_y; // of length 1, towards where the ray came from
    float fraction;           // of the ray, from 0 to 1
    tecs_entity entity;       // that has the boundaries
    bool one_way;
} tecs_hit;

// Finds the first boundary between two points. A ray leaves a solid freely, and meets a one-way platform only from
// above. `hit` may be NULL.
bool tecs_raycast(tecs_world *world, float x, float y, float to_x, float to_y, tecs_hit *hit);
bool tecs_raycast_layers(tecs_world *world, float x, float y, float to_x, float to_y, uint32_t mask, tecs_hit *hit);

// Whether a box, given by its centre, is partly inside a solid or across a wall. Touching does not count, nor do
// one-way platforms. A box without a size is a point.
bool tecs_overlaps(tecs_world *world, float x, float y, float width, float height);

// A box that stays upright, with its centre at an offset from a Transform2D.
//   platformer: down is +y. It stands still on a slope, keeps its pace up one and stays on the ground down one.
//   max_slope:  the steepest floor, in radians; 0 means 50 degrees.
//   drop:       it falls through one-way platforms.
//   layers:     bits that say what it is; 0 means the first.
//   mask:       the layers that block it; 0 means all.
//   crushed:    a moving solid has squeezed it against another, and it is not free yet.
// The other fields tell what its latest move met. `floor` is what it stands on. The normal and `hit` are those of the
// last thing.
TECS_COMPONENT(Body2D, (float, width), (float, height), (float, offset_x), (float, offset_y), (bool, platformer),
               (float, max_slope), (bool, drop), (bool, on_floor), (bool, on_wall), (bool, on_ceiling),
               (float, normal_x), (float, normal_y), (uint32_t, layers), (uint32_t, mask), (bool, crushed),
               (tecs_entity, floor), (tecs_entity, hit), TECS_REQUIRES(Transform2D));

// A box that blocks bodies, and follows its entity's position, rotation and scale. When it or a map moves, it carries
// the platformer bodies that stand on it, and pushes the bodies in its way. Without a size, it makes the entity's
// Body2D solid to others, or gives its map other layers.
//   one_way: only its top blocks, from above.
//   layers:  bits that say what it is; 0 means those of its Body2D, or else the first.
//   mask:    the layers of the bodies that it blocks; 0 means all.
TECS_COMPONENT(Solid2D, (float, width), (float, height), (float, offset_x), (float, offset_y), (bool, one_way),
               (uint32_t, layers), (uint32_t, mask), TECS_REQUIRES(Transform2D));

// Sent to the body and then to address 0, when its `crushed` turns true.
TECS_EVENT(BodyCrushed, (tecs_entity, body), (tecs_entity, solid));

// Moves `at` by up to (dx, dy), sliding along whatever the body meets, at any speed. A body that starts partly inside
// a solid is first pushed out. Returns whether it met anything. Before that, the solids that have moved carry and push
// their bodies, as they also do at the end of each fixed step.
bool tecs_move_and_slide(tecs_world *world, Transform2D *at, Body2D *body, float dx, float dy);

// ---- Outlines ----

typedef enum tecs_boundary_kind {
    TECS_BOUNDARY_SOLID,   // the rim of an area; clockwise on screen around it
    TECS_BOUNDARY_WALL,    // a line that blocks from both sides
    TECS_BOUNDARY_ONE_WAY, // a line that blocks from above; left to right
} tecs_boundary_kind;

// No three neighbouring points are in line.
typedef struct tecs_chain {
    const tecs_point *points;
    uint32_t count;
    bool closed; // the last point leads back to the first
    tecs_boundary_kind kind;
    tecs_entity entity;
    uint64_t hash; // of all the above, and below 2^53: a chain that an edit left alone keeps it
} tecs_chain;

typedef struct tecs_outlines {
    const tecs_chain *chains;
    uint32_t count;
    uint32_t revision; // changes whenever the chains may have
} tecs_outlines;

// All outlines, or if `area` is given those in and around it, cut open where they lead away. The result is good until
// the next call, which costs next to nothing if nothing has changed. NULL on failure.
const tecs_outlines *tecs_collision_outlines(tecs_world *world, const tecs_extent *area);

// ---- Supplying boundaries: a map does this for you ----
//
// Boundaries are made of regions, such as a map's chunks. Their shapes are asked for only when a query comes near, and
// are merged with all that they touch or overlap. Points are rounded to 1/256, and a shape is at most 4,000,000 across.

typedef struct tecs_boundaries tecs_boundaries;

// Places boundaries in the world by the entity's Transform2D. Many entities may share them; none owns them.
TECS_COMPONENT(Boundaries2D, TECS_UNSAVED(tecs_boundaries *, boundaries), TECS_TRANSIENT, TECS_REQUIRES(Transform2D));

// Calls tecs_boundaries_add for each shape in the region. Returns false after tecs_fail.
typedef bool tecs_region_fn(tecs_boundaries *boundaries, uint64_t region, void *user);

tecs_boundaries *tecs_boundaries_create(tecs_region_fn *supply, void *user);
void tecs_boundaries_destroy(tecs_boundaries *boundaries);

// Declares a region under a key of your choice, with an extent that holds all its shapes. Extents may overlap.
// Declaring a region again as it is does nothing.
bool tecs_boundaries_declare(tecs_boundaries *boundaries, uint64_t region, tecs_extent extent);

// Says that shapes within `changed` came, went or differ. The regions that touch it will be asked for again.
void tecs_boundaries_edit(tecs_boundaries *boundaries, tecs_extent changed);

// A closed shape is an area, wound either way, and an open one a wall. Of a one-way area, only the top counts.
bool tecs_boundaries_add(tecs_boundaries *boundaries, const tecs_point *points, size_t count, bool closed,
                         bool one_way);

TECS_END_C
