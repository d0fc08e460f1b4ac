// The order in which a view draws the near instances of its region.
#pragma once

#include "render/scene/scene.h"

enum {
    WHOLE_CHUNK =
        FEATURE_TILES | FEATURE_DISTANT // in an entry's features: it stands for SEGMENT_QUADS cells of a chunk
};

typedef struct tecs_order_options {
    float scale;            // of the world, in pixels to a unit
    uint32_t hidden_layers; // a bit for each tecs_sort_key.layer
    bool transparent;       // the target has no opaque background

    // Points in the order that no batch may span, from the back. See frame_plan.c.
    const tecs_sort_key *dividers;
    uint32_t divider_count;
    uint64_t divider_hash;
} tecs_order_options;

// What is sorted but is no instance with a key of its own: a tile, a part of a chunk, or a divider.
typedef struct tecs_order_extra {
    tecs_sort_key key;
    uint32_t quad; // or the index of a divider, if the key has no features
} tecs_order_extra;

// The high half of an entry is the `traits` that it is drawn with. The low half is the id of its quad, which is even,
// or else an extra's index, doubled, plus one.
typedef struct tecs_draw_order {
    tecs_sort_entries entries; // from back to front
    ARRAY(tecs_order_extra) extras;

    // What it was made from.
    tecs_order_options options;
    uint64_t revision; // the scene's `order_revision`; 0 if the order is not valid
    uint32_t sorted;   // how many entries the latest update had to sort

    ARRAY(uint32_t) normal_states;     // for an additive state, the normal one whose draws it can share; else itself
    tecs_sort_entries gathered, spare; // working memory
} tecs_draw_order;

static inline tecs_sort_key tecs_entry_traits(uint64_t entry)
{
    return (tecs_sort_key){.traits = (uint32_t)(entry >> 32)};
}

typedef enum tecs_shader_cost {
    COST_OF_PLAIN,
    COST_OF_SHAPE,
    COST_OF_DETAIL,
    SHADER_COSTS,
} tecs_shader_cost;

static inline tecs_shader_cost tecs_shader_cost_of(tecs_sort_key traits)
{
    uint32_t detail = traits.features & FEATURES_OF_DETAIL;
    return !detail ? COST_OF_PLAIN : detail == FEATURE_SHAPES ? COST_OF_SHAPE : COST_OF_DETAIL;
}

static inline uint32_t tecs_entry_quad(const tecs_draw_order *order, uint64_t entry)
{
    return entry & 1 ? order->extras.at[(uint32_t)entry >> 1].quad : (uint32_t)entry;
}

static inline const tecs_sort_key *tecs_entry_key(const tecs_draw_order *order, const tecs_scene *scene, uint64_t entry)
{
    return entry & 1 ? &order->extras.at[(uint32_t)entry >> 1].key : &scene->keys.at[(uint32_t)entry >> CELL_BITS];
}

bool tecs_draw_order_is_current(const tecs_draw_order *order, const tecs_scene *scene,
                                const tecs_order_options *options);

// If few sprites have changed since the last update, only they are sorted, and merged into the rest.
bool tecs_draw_order_update(tecs_draw_order *order, const tecs_scene *scene, const tecs_region *region,
                            const tecs_order_options *options);
void tecs_draw_order_free(tecs_draw_order *order);

// In chunk_entries.c: these append entries whose high halves are their major keys, ready to be sorted.
bool tecs_add_chunk_entries(tecs_draw_order *order, const tecs_scene *scene, uint32_t id);
bool tecs_add_extra_entry(tecs_draw_order *order, tecs_sort_key key, uint32_t quad);
