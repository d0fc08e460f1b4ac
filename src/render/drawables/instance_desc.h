// What the kinds of drawable share as they are described. Each begins a draft, fills it in, and writes it to a piece.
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

// A piece as it should be.
typedef struct tecs_draft {
    tecs_form form;
    tecs_outline outline;
    tecs_state state;
    tecs_vec2 parallax, anchor;
    uint32_t features;
    uint8_t order;
    bool simple;
} tecs_draft;

typedef struct tecs_writer {
    const tecs_describer *describer;
    const tecs_subject *subject;
    const struct tecs_layer_setting *layer;
    uint32_t first, last, reusable; // the chain so far, and the rest of the old one
    uint32_t leader;                // its first piece that is no chunk
} tecs_writer;

void tecs_draft_begin(tecs_draft *out, const tecs_writer *to, bool flat); // from the components that work on every kind
uint32_t tecs_next_piece(tecs_writer *to, tecs_kind kind);                // 0 if there is no room
bool tecs_write_piece(tecs_writer *to, uint32_t id, const tecs_draft *wanted);

bool tecs_write_chunk(tecs_writer *to);
bool tecs_write_sprite(tecs_writer *to);
bool tecs_write_shapes(tecs_writer *to);
bool tecs_write_text(tecs_writer *to);

static inline tecs_vec2 pivot_of(const tecs_look *look, float fallback)
{
    return look->pivot ? (tecs_vec2){look->pivot->x, look->pivot->y} : (tecs_vec2){fallback, fallback};
}

static inline void draft_box(tecs_draft *out, const tecs_look *look, float width, float height)
{
    tecs_vec2 pivot = pivot_of(look, 0.5F);
    out->outline.corner = (tecs_vec2){-pivot.x * width, -pivot.y * height};
    out->outline.axes = (tecs_axes){{width, 0}, {0, height}};
}

static inline void draft_patch(tecs_draft *out, tecs_patch patch)
{
    out->form.source = (uint32_t)patch.y << 16 | patch.x;
    out->form.size = (uint32_t)patch.height << 16 | patch.width;
    out->state.page = patch.page;
}
