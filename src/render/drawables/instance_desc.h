// What the kinds of drawable share as they are described. Each begins a draft, fills it in, and writes it to an
// instance.
#pragma once

#include "render/drawables/build_instances.h"

#include <string.h>

// An entity that is several of these shows them in this order, and in one place among the other drawables.
typedef enum tecs_kind {
    KIND_CHUNK,
    KIND_SPRITE,
    KIND_RECTANGLE,
    KIND_CIRCLE,
    KIND_LINE,
    KIND_TEXT,
    KIND_BITS = 3,
} tecs_kind;

// An instance as it should be.
typedef struct tecs_instance_desc {
    tecs_instance_style style;
    tecs_instance_geometry geometry;
    tecs_draw_state state;
    tecs_vec2 parallax, anchor;
    uint32_t features;
    uint8_t order;
    bool simple;
} tecs_instance_desc;

typedef struct tecs_instance_writer {
    const tecs_instance_builder *builder;
    const tecs_drawable *drawable;
    const struct tecs_layer_settings *layer;
    uint32_t first, last, reusable; // the chain so far, and the rest of the old one
    uint32_t leader;                // its first instance that is no chunk
} tecs_instance_writer;

void tecs_instance_desc_init(tecs_instance_desc *desc, const tecs_instance_writer *writer,
                             bool flat); // from the components that work on every kind
uint32_t tecs_next_instance(tecs_instance_writer *writer, tecs_kind kind); // 0 if there is no room
bool tecs_write_instance(tecs_instance_writer *writer, uint32_t id, const tecs_instance_desc *wanted);

bool tecs_write_chunk(tecs_instance_writer *writer);
bool tecs_write_sprite(tecs_instance_writer *writer);
bool tecs_write_shapes(tecs_instance_writer *writer);
bool tecs_write_text(tecs_instance_writer *writer);

static inline tecs_vec2 pivot_of(const tecs_drawable_components *components, float fallback)
{
    return components->pivot ? (tecs_vec2){components->pivot->x, components->pivot->y}
                             : (tecs_vec2){fallback, fallback};
}

static inline void desc_set_box(tecs_instance_desc *desc, const tecs_drawable_components *components, float width,
                                float height)
{
    tecs_vec2 pivot = pivot_of(components, 0.5F);
    desc->geometry.corner = (tecs_vec2){-pivot.x * width, -pivot.y * height};
    desc->geometry.axes = (tecs_axes){{width, 0}, {0, height}};
}

static inline void desc_set_source(tecs_instance_desc *desc, tecs_atlas_rect rect)
{
    desc->style.source = (uint32_t)rect.y << 16 | rect.x;
    desc->style.size = (uint32_t)rect.height << 16 | rect.width;
    desc->state.page = rect.page;
}
