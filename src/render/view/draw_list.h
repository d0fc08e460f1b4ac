// A draw list is a view's visible set: the near instances of its region, sorted, and cut into what can be culled and
// drawn together.
//
// An item is an instance, or one tile of a chunk whose tiles are sorted one by one. A segment is up to SEGMENT_QUADS
// items, or as many cells of one chunk; culling turns it into one draw command. A batch is the segments of one draw
// call.
#pragma once

#include "render/view/covered_tiles.h"
#include "render/view/regroup.h"
#include "render/view/tile_stacks.h"

typedef enum tecs_segment_kind {
    SEGMENT_ITEMS,
    SEGMENT_CHUNK,   // consecutive cells of one chunk; its item is followed by a bit for each cell that is covered
    SEGMENT_DISTANT, // items that are whole chunks, each drawn as one quad because its tiles are tiny
} tecs_segment_kind;

// Read by cull.glsl.
typedef struct tecs_segment {
    uint32_t first_item, first_quad, count;
    uint16_t kind, space;
} tecs_segment;

typedef struct tecs_batch {
    uint32_t first_segment, segment_count;
    uint32_t state, features;
    uint32_t stack; // counted from 1, if it draws a stack of chunks and has no segments
    uint32_t dividers_behind;
    bool backdrop; // it reads what is behind it, so its quads do not overlap
    bool only_shapes;
} tecs_batch;

typedef struct tecs_draw_list {
    ARRAY(tecs_batch) batches;
    ARRAY(tecs_segment) segments;
    ARRAY(uint32_t) items;
    tecs_tile_stacks stacks;
    uint32_t quad_count, features;
    bool reads_backdrop;

    // What the list was made from.
    tecs_draw_order order;
    tecs_regrouper regrouper;
    tecs_covered_tiles covered;
    const uint64_t *entries; // of one of those two
    bool positional;         // it holds only while nothing moves, and at this scale
    uint64_t scene_revision;
    float scale[SPACE_COUNT];

    uint64_t hash; // of what is on the GPU
    tecs_gpu_buffer item_buffer, segment_buffer;
} tecs_draw_list;

// Whether the mode is beyond the blending hardware, so that the shader has to read what is behind.
static inline bool tecs_needs_backdrop(tecs_blend blend, bool transparent)
{
    return blend == TECS_BLEND_MULTIPLY ? transparent : blend >= TECS_BLEND_OVERLAY && blend != TECS_BLEND_SUBTRACT;
}

bool tecs_draw_list_update(tecs_draw_list *draw_list, const tecs_scene *scene, const tecs_region *region,
                           const tecs_order_options *options, tecs_render_stats *stats);
void tecs_draw_list_free(tecs_draw_list *draw_list);
