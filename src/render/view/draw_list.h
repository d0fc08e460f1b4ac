// Sorts the near instances, and cuts the result into what can be culled and drawn together.
//
// An item is an instance, or one tile of a chunk whose tiles are ordered one by one. A segment is up to SEGMENT_QUADS
// items, or so many cells of one chunk: culling turns it into one draw command. A batch is the segments of one call to
// draw.
#pragma once

#include "render/scene/scene.h"

typedef enum tecs_segment_kind {
    SEGMENT_ITEMS,
    SEGMENT_CHUNK,
    SEGMENT_DISTANT, // items that are whole chunks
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

// A place in the order at which a host has drawn.
typedef struct tecs_divider {
    tecs_sort_key key;
    float depth;
} tecs_divider;

typedef struct tecs_order_options {
    float scale;            // of the world, in pixels to a unit
    uint32_t hidden_layers; // a bit for each tecs_sort_key.layer
    uint32_t transparent;   // the ground is
    uint32_t divider_count;
    const tecs_divider *dividers;
} tecs_order_options;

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

    tecs_order_options options;
    ARRAY(tecs_candidate) candidates;
    tecs_entries entries, spare;
    uint64_t hash; // of what is on the GPU
    tecs_gpu_buffer item_list, segment_list;
} tecs_draw_list;

bool tecs_draw_list_update(tecs_draw_list *draw_list, tecs_scene *scene, const tecs_order_options *options,
                           tecs_render_stats *stats);
void tecs_draw_list_free(tecs_draw_list *draw_list);
