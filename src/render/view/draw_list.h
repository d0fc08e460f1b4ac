// A draw list is a view's visible set: the near instances of its region, sorted, and cut into what can be culled and
// drawn together.
//
// An item is an instance, or one tile of a chunk whose tiles are sorted one by one. A segment is up to SEGMENT_QUADS
// items, or as many cells of one chunk; culling turns it into one draw command. A batch is the segments of one draw
// call.
#pragma once

#include "render/scene/scene.h"

typedef enum tecs_segment_kind {
    SEGMENT_ITEMS,
    SEGMENT_CHUNK,   // consecutive cells of one chunk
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
    float depth;   // of the last divider behind it; 1 if there is none
    bool backdrop; // it reads what is behind it, so its quads do not overlap
} tecs_batch;

// A point in the order at which the host has drawn something of its own. See host_drawing.c.
typedef struct tecs_divider {
    tecs_sort_key key;
    float depth;
} tecs_divider;

typedef struct tecs_order_options {
    float scale;            // of the world, in pixels to a unit
    uint32_t hidden_layers; // a bit for each tecs_sort_key.layer
    bool transparent;       // the target has no opaque background
    uint32_t divider_count;
    const tecs_divider *dividers;
} tecs_order_options;

// An item or a divider that waits to be sorted.
typedef struct tecs_candidate {
    tecs_sort_key key;
    uint32_t quad; // or the index of a divider, if the key has no features
} tecs_candidate;

typedef struct tecs_draw_list {
    ARRAY(tecs_batch) batches;
    ARRAY(tecs_segment) segments;
    ARRAY(uint32_t) items;
    uint32_t quad_count, features;
    bool reads_backdrop;

    // What the list was made from.
    tecs_order_options options;
    uint64_t order_revision; // of the scene; 0 if the list is not valid

    ARRAY(tecs_candidate) candidates;
    tecs_sort_entries entries, spare;
    uint64_t hash; // of what is on the GPU
    tecs_gpu_buffer item_buffer, segment_buffer;
} tecs_draw_list;

bool tecs_draw_list_update(tecs_draw_list *draw_list, const tecs_scene *scene, const tecs_region *region,
                           const tecs_order_options *options, tecs_render_stats *stats);
void tecs_draw_list_free(tecs_draw_list *draw_list);
