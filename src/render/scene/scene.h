// The scene is the renderer's copy of the drawables that are not far (see far_set.h), as instances. It knows no camera:
// each view asks for a region, and the scene keeps the instances in those regions up to date on the GPU.
#pragma once

#include "assets/text/layout.h"
#include "base/index.h"
#include "render/scene/atlas.h"
#include "render/scene/extensions.h"
#include "render/scene/radix_sort.h"
#include "render/scene/region.h"

enum {
    FEW_TILES = 32 // a chunk with no more tiles than this shares its draw commands with others
};

// What an instance has besides when it is a grid of tiles.
typedef struct tecs_chunk {
    const TileChunk *immediate_source; // the component, if it comes from a call to tecs_draw
    uint64_t hash;                     // of the cells on the GPU
    uint64_t filled[CELLS / 64];       // a bit for each cell that holds a tile
    uint64_t solid[CELLS / 64];        // and for each whose tile is opaque
    uint32_t grid;                     // where its cells are on the GPU, counted from 1; 0 until it first comes near
    float z;
    tecs_vec2 first_anchor; // from the entity to the bottom left of its first cell
    bool opaque;
    bool flipped;  // one of its tiles is
    bool ordered;  // it has a DrawOrder, so its tiles are sorted one by one
    bool regular;  // its tiles fill their cells side by side
    bool overlaps; // its tiles may cover each other, so they are sorted one by one too
    uint16_t tile_count;
} tecs_chunk;

// A bit for each of 64 instances.
typedef struct tecs_instance_bits {
    uint64_t near;
    uint64_t dirty_origin, dirty_transform, dirty_style; // the GPU's copy is out of date
    uint64_t reordered;     // since the last upload, it has got another key, or come near or left
    uint64_t was_reordered; // likewise, between the last two values of the scene's `order_revision`
} tecs_instance_bits;

typedef struct tecs_scene {
    tecs_atlas *atlas;
    tecs_world *world;

    // By the id of an instance. Ids count from 1.
    ARRAY(tecs_instance) instances;
    ARRAY(tecs_instance_geometry) geometries;
    ARRAY(tecs_vec2) origins;
    ARRAY(tecs_instance_transform) transforms;
    ARRAY(tecs_instance_style) styles;
    ARRAY(tecs_sort_key) keys;
    ARRAY(tecs_instance_bits) bits;
    ARRAY(tecs_chunk) chunks; // counted from 1
    ARRAY(uint32_t) free_instances, free_chunks, free_grids;
    uint32_t grid_count, chunk_count;
    ARRAY(uint32_t) staged_cells; // of consecutive grids, which wait for one upload
    uint32_t first_staged_grid;
    tecs_extension_pool extensions;

    ARRAY(tecs_draw_state) states;
    tecs_index states_by_hash;
    tecs_layout layout;
    uint32_t features; // of all instances since the scene was cleared, and of the far drawables
    bool has_turned;   // one of those instances has had a rotation

    tecs_region *regions;
    bool lost_region;           // one was released since the regions were last fitted
    tecs_bounds parallax_range; // the least and the greatest factors of all instances

    // The spawn order and id of each near instance. Between uploads, it also has entries that are no longer near.
    tecs_sort_entries near, spare;
    uint32_t sorted_near; // how many of its entries were there at the last upload
    bool near_dirty;      // that list has to be pruned and sorted
    bool gpu_dirty;       // a near instance may have a dirty record
    bool reordered;       // an instance has that bit
    bool order_dirty;     // views have to sort anew, for a reason that those bits do not tell

    // Views compare these with what they have last seen.
    uint64_t order_revision;  // rises with each upload after `reordered` or `order_dirty`
    uint32_t reordered_count; // the instances with `was_reordered`, or UINT32_MAX if `order_dirty` was set
    uint64_t revision;        // rises with each upload of instances, which may have moved
    uint64_t cells_revision;  // rises with each upload of a chunk's cells

    tecs_gpu_buffer origin_buffer, transform_buffer, style_buffer, grid_buffer;

    // By the id of an instance: where its padded copy was when it was last drawn in a box. See passes/boxes.h.
    ARRAY(uint32_t) padded_places;
    tecs_gpu_buffer padded_buffer;
} tecs_scene;

static inline bool tecs_is_near(const tecs_scene *scene, uint32_t id)
{
    return scene->bits.at[id / 64].near >> id % 64 & 1;
}

static inline void tecs_scene_reorder(tecs_scene *scene, uint32_t id)
{
    scene->bits.at[id / 64].reordered |= 1ULL << id % 64;
    scene->reordered = true;
}

static inline bool tecs_has_several_regions(const tecs_scene *scene)
{
    return scene->regions && scene->regions->next;
}

static inline bool tecs_is_in_region(const tecs_scene *scene, uint32_t id, const tecs_region *region)
{
    return tecs_region_overlaps(region, scene->instances.at[id].box, scene->origins.at[id],
                                scene->transforms.at[id].parallax);
}

static inline bool tecs_overlaps_any_region(const tecs_scene *scene, uint32_t id)
{
    for (const tecs_region *region = scene->regions; region; region = region->next)
        if (tecs_is_in_region(scene, id, region))
            return true;
    return false;
}

void tecs_scene_clear(tecs_scene *scene); // the regions stay, and have to be fitted again
void tecs_scene_free(tecs_scene *scene);

uint32_t tecs_scene_add(tecs_scene *scene);                // returns a new instance, or 0 after tecs_fail
void tecs_scene_remove(tecs_scene *scene, uint32_t chain); // removes a whole chain, which may be 0

// Finds or adds a draw state. `index` comes in as a guess, which saves the lookup if it is right.
bool tecs_scene_find_state(tecs_scene *scene, tecs_draw_state state, uint32_t *index);
bool tecs_scene_has_state(const tecs_scene *scene, tecs_draw_state state, uint32_t *index); // only finds

void tecs_scene_set_near(tecs_scene *scene, uint32_t id, bool near);

// Has to be followed by tecs_scene_move, which updates the origin, the sort key and whether the instance is near.
void tecs_scene_rotate_scale(tecs_scene *scene, uint32_t id, float rotation, float scale_x, float scale_y);

// Moves one instance to where its entity is.
static inline __attribute__((always_inline)) void tecs_scene_move(tecs_scene *scene, uint32_t id, float x, float y,
                                                                  float z)
{
    const tecs_instance *instance = &scene->instances.at[id];
    tecs_sort_key *key = &scene->keys.at[id], old = *key;
    tecs_vec2 origin = {x + instance->corner.x, y + instance->corner.y};
    bool moved = origin.x != scene->origins.at[id].x || origin.y != scene->origins.at[id].y;
    scene->origins.at[id] = origin;
    scene->bits.at[id / 64].dirty_origin |= (uint64_t)moved << id % 64;
    tecs_sort_key_set(key, instance->order, x + instance->anchor.x, y + instance->anchor.y, z);

    bool near = tecs_overlaps_any_region(scene, id);
    if (near != tecs_is_near(scene, id))
        tecs_scene_set_near(scene, id, near);
    if (!near)
        return;
    scene->gpu_dirty |= moved;
    if (tecs_sort_key_moved(key, &old) || (moved && instance->chunk)) // views stack and cover chunks by where they lie
        tecs_scene_reorder(scene, id);
}

// Uploads what has changed among the near instances, and sorts their list by spawn order. Views may then read both.
bool tecs_scene_upload(tecs_scene *scene, tecs_render_stats *stats);

// ---- In chunk_cells.c ----

// Reads the cells of a near chunk again, and stages them if they have changed. Flushing uploads all that is staged.
void tecs_chunk_flush_cells(tecs_scene *scene);
bool tecs_chunk_upload_cells(tecs_scene *scene, uint32_t id, tecs_render_stats *stats);

// The offset of a cell from the first one, before the chunk's rotation and scale.
tecs_vec2 tecs_cell_corner(const tecs_instance_style *style, uint32_t cell);

// A box that holds any tile of the chunk however it is flipped, relative to the bottom left of its cell.
tecs_bounds tecs_tile_box(const tecs_instance_style *style);

// The bounds of one tile, or else of the quad's whole instance, relative to the eye.
tecs_bounds tecs_quad_bounds(const tecs_scene *scene, uint32_t quad, bool tile, tecs_vec2 eye);
