// The renderer's copy of the drawables that are not far (see far_set.h). Each is one instance, or a chain of them for
// text, and an instance is one instance on the GPU. Only the instances near the view are sorted, culled and kept up to
// date there.
#pragma once

#include "assets/font.h"
#include "base/geometry.h"
#include "base/index.h"
#include "render/scene/atlas.h"
#include "render/shader_features.h"
#include "render/view/sort.h"

#include <tecs/ecs.h>

enum {
    CELL_BITS = 8, // a quad is named by its instance, shifted by this, and its cell
    CELLS = 1 << CELL_BITS,
    FEW_TILES = 32, // a chunk with no more shares its draw commands with others
    MAX_INSTANCES = 1 << (32 - CELL_BITS),
};

// The next two are read by quad.glsl.

typedef struct tecs_instance_transform {
    tecs_vec2 origin, parallax; // it is drawn at origin - eye * parallax
    tecs_axes axes;             // a quad's sides; for a chunk, its transform
} tecs_instance_transform;

typedef struct tecs_instance_style {
    uint32_t source;  // its place in the page as y << 16 | x; for a chunk, its grid
    uint32_t size;    // likewise, of the region or of a tile
    uint16_t tint[4]; // in 4096ths
    // A shape's width, height, thickness and corner radius; the region of a wrapped sprite; a chunk's column and row.
    float measures[4];
    float tile[4]; // the drawn width and height, and the shifts of odd rows and columns
    uint32_t flags;
    float occluder;
    float spill; // how much larger a chunk's last column and row are drawn
    uint32_t unused;
    float params[4];
} tecs_instance_style;

// What cannot differ within a draw.
typedef struct tecs_draw_state {
    uint32_t material;
    uint16_t page;
    uint8_t blend, clip, space;
    uint8_t unused[3];
} tecs_draw_state;

enum {
    STATE_BITS = 13
};

typedef struct tecs_sort_key {
    float z, major, minor; // compared in this order, after the layer
    uint32_t layer : 5, features : FEATURE_BIT_MATERIAL, state : STATE_BITS;
} tecs_sort_key;

// Beyond those of tecs_order.
enum {
    BY_DIAGONAL = TECS_BY_SPAWN + 1,
    BENEATH_DIAGONALS,
};

// What moving an instance needs; one cache line.
typedef struct tecs_instance {
    float rotation, scale_x, scale_y; // of the transform that it was made for
    int32_t layer;
    tecs_vec2 corner; // from the entity to the place's origin
    tecs_vec2 anchor; // from the entity to the point that orders it
    tecs_bounds box;  // around the place's origin
    uint32_t next;    // in its chain
    uint8_t order;
    bool simple; // turning and scaling it needs no more than its outline
    bool listed; // among the scene's `near`
    bool dead;
    uint32_t spawn_order, chunk;
} tecs_instance;

typedef struct tecs_instance_geometry {
    tecs_entity entity; // 0 for a call of tecs_draw
    tecs_vec2 corner;   // these three are before the entity's transform
    tecs_axes axes;
    tecs_bounds box;
    tecs_vec2 shift;         // for the origin of parallax
    bool anchored_at_bottom; // its anchor is at its bottom edge
} tecs_instance_geometry;

typedef struct tecs_chunk {
    const TileChunk *immediate_source; // if it is no entity's
    uint64_t hash;                     // of the cells on the GPU
    uint64_t filled[CELLS / 64];
    uint32_t grid; // counted from 1; 0 until it first comes near
    float z;
    tecs_vec2 first_anchor;        // from the entity to the bottom left of its first cell
    bool opaque, ordered, regular; // regular: its tiles fill their cells side by side
    bool overlaps;
    uint16_t tile_count;
} tecs_chunk;

// A bit for each of 64 instances.
typedef struct tecs_instance_bits {
    uint64_t near;
    uint64_t transform, style; // the GPU's copy is old
} tecs_instance_bits;

typedef struct tecs_scene {
    tecs_atlas *atlas;
    tecs_world *world;

    // By instance, counted from 1.
    ARRAY(tecs_instance) instances;
    ARRAY(tecs_instance_geometry) geometries;
    ARRAY(tecs_instance_transform) transforms;
    ARRAY(tecs_instance_style) styles;
    ARRAY(tecs_sort_key) keys;
    ARRAY(tecs_instance_bits) bits;
    ARRAY(tecs_chunk) chunks; // counted from 1
    ARRAY(uint32_t) free_instances, free_chunks, free_grids;
    uint32_t grid_count, chunk_count;

    ARRAY(tecs_draw_state) states;
    tecs_index states_by_hash;
    tecs_layout layout;
    uint32_t features; // of all instances, past ones too

    tecs_vec2 eye;            // when the near instances were chosen
    tecs_bounds reach;        // around it
    tecs_bounds parallax;     // the range of all factors
    tecs_entries near, spare; // rank and instance; some may no longer be near
    bool regroup, reorder, stale;

    tecs_gpu_buffer transform_list, style_list, grid_list;
} tecs_scene;

static inline bool tecs_is_near(const tecs_scene *scene, uint32_t id)
{
    return scene->bits.at[id / 64].near >> id % 64 & 1;
}

static inline void tecs_sort_key_set(tecs_sort_key *key, int order, float x, float y, float z)
{
    // Rows must be equal whether they are reckoned from a chunk or from a sprite, so rounding errors are rounded off.
    float row = order < TECS_BY_Y ? rintf(y * 64) / 64 : y;
    key->z = order == BY_DIAGONAL ? x + y + z : order == BENEATH_DIAGONALS ? -INFINITY : z;
    key->major = order == TECS_RIGHT_UP || order == TECS_LEFT_UP ? -row
                 : order <= TECS_BY_Y                            ? row
                 : order == BENEATH_DIAGONALS                    ? z
                                                                 : -INFINITY;
    key->minor = order <= TECS_RIGHT_UP ? x : order <= TECS_LEFT_UP ? -x : INFINITY;
}

void tecs_scene_clear(tecs_scene *scene);
void tecs_scene_free(tecs_scene *scene);

uint32_t tecs_scene_add(tecs_scene *scene);                // a new instance; 0 if there is no room
void tecs_scene_remove(tecs_scene *scene, uint32_t chain); // which may be 0
bool tecs_scene_state(tecs_scene *scene, tecs_draw_state state, uint32_t *index);

void tecs_scene_rotate_scale(tecs_scene *scene, uint32_t id, float rotation, float scale_x, float scale_y);
void tecs_scene_set_near(tecs_scene *scene, uint32_t id, bool near);

static inline bool tecs_scene_reaches(const tecs_scene *scene, const tecs_instance *instance,
                                      const tecs_instance_transform *transform)
{
    return bounds_overlap(bounds_moved(instance->box, transform->origin.x - scene->eye.x * transform->parallax.x,
                                       transform->origin.y - scene->eye.y * transform->parallax.y),
                          scene->reach);
}

// Moves one instance to where its entity is.
static inline void tecs_scene_move(tecs_scene *scene, uint32_t id, float x, float y, float z)
{
    const tecs_instance *instance = &scene->instances.at[id];
    tecs_instance_transform *transform = &scene->transforms.at[id];
    tecs_sort_key *key = &scene->keys.at[id], old = *key;
    tecs_vec2 origin = {x + instance->corner.x, y + instance->corner.y};
    bool moved = origin.x != transform->origin.x || origin.y != transform->origin.y;
    transform->origin = origin;
    scene->bits.at[id / 64].transform |= (uint64_t)moved << id % 64;
    tecs_sort_key_set(key, instance->order, x + instance->anchor.x, y + instance->anchor.y, z);

    bool near = tecs_scene_reaches(scene, instance, transform);
    if (near != tecs_is_near(scene, id))
        tecs_scene_set_near(scene, id, near);
    scene->stale |= near & moved;
    scene->reorder |= near & ((key->major != old.major) | (key->z != old.z) | (key->minor != old.minor));
}

// Makes sure that the near instances include all within `seen` of `eye`. Returns whether the reach had to move.
bool tecs_scene_focus(tecs_scene *scene, tecs_vec2 eye, tecs_bounds seen);
bool tecs_scene_upload(tecs_scene *scene, tecs_render_stats *stats); // and lists the near instances by rank

// In chunk.c. The first reads the cells of a near chunk again, and uploads them if they have changed.
bool tecs_chunk_upload_cells(tecs_scene *scene, uint32_t id, tecs_render_stats *stats);
tecs_vec2 tecs_cell_corner(const tecs_instance_style *style,
                           uint32_t cell);                   // from the first cell's, before the transform
tecs_bounds tecs_tile_box(const tecs_instance_style *style); // of any tile, around its bottom left
tecs_bounds tecs_quad_bounds(const tecs_scene *scene, uint32_t quad, bool tile, tecs_vec2 eye); // relative to the eye
