// What the file of a kind of drawable is written with. For each quad, its `build` initialises a description, sets the
// quad's box and source in it, and emits it.
#pragma once

#include "render/drawables/build_instances.h"

#include <string.h>

// Everything that an instance is made from.
typedef struct tecs_instance_desc {
    tecs_instance_style style;
    tecs_instance_geometry geometry;
    tecs_draw_state state;
    tecs_vec2 parallax, anchor;
    const tecs_instance_extension *freeform; // the corners of a quad with STYLE_FREEFORM
    uint32_t features;                       // the FEATURE_ bits that its shader needs
    uint8_t order;
    bool simple; // see tecs_instance
} tecs_instance_desc;

// The state of building one drawable. A kind reads the first three members.
typedef struct tecs_instance_writer {
    const tecs_instance_builder *builder;
    const tecs_drawable *drawable;
    const struct tecs_layer_settings *layer;
    uint32_t first, last; // of the new chain
    uint32_t count;       // of its instances
    uint32_t reusable;    // the rest of the old chain
    uint32_t leader;      // the first quad emitted; the others share its anchor, so that nothing sorts between them
    uint16_t only_view;   // see tecs_draw_state
    tecs_bounds emitted;  // around the quads so far, if the drawable has a DropShadow2D
    const tecs_drop_shadow *shadow; // set while the quads are emitted again, as this shadow
    uint8_t kind;
    bool is_tile_grid;
} tecs_instance_writer;

// Applies the layer, the tint and the modifiers that work on every kind.
void tecs_instance_desc_init(tecs_instance_desc *desc, const tecs_instance_writer *writer);

// Gives the quad a tint other than its entity's. A change of the entity's Tint then builds the drawable again.
void tecs_instance_desc_set_tint(tecs_instance_desc *desc, const Tint *tint);

// Adds a quad to the drawable. Returns false after tecs_fail.
bool tecs_emit_instance(tecs_instance_writer *writer, const tecs_instance_desc *desc);

// The two halves of tecs_emit_instance, for a grid of tiles, which needs its id first. The first returns 0 on failure.
uint32_t tecs_next_instance(tecs_instance_writer *writer);
bool tecs_write_instance(tecs_instance_writer *writer, uint32_t id, const tecs_instance_desc *desc);

// Returns the features that the tint needs.
static inline uint32_t pack_tint(const Tint *tint, uint16_t packed[4])
{
    const float channels[4] = {tint->r, tint->g, tint->b, smaller(tint->a, 1)};
    uint32_t features = channels[3] < 1 ? FEATURE_TRANSLUCENT : 0;
    for (int i = 0; i < 4; i++) {
        packed[i] = (uint16_t)(clamped(channels[i] * 4096, 0, UINT16_MAX - 1) + 0.5F);
        features |= channels[i] != 1 ? FEATURE_TINTED : 0;
    }
    return features;
}

// It is noted for the whole scene, since the sort key has no room for it.
static inline uint32_t brightness_of(const tecs_instance_style *style)
{
    bool above_one = style->tint[0] > 4096 || style->tint[1] > 4096 || style->tint[2] > 4096;
    return above_one || style->flags & STYLE_TILED_TINT ? FEATURE_BRIGHT : 0;
}

static inline tecs_vec2 pivot_of(const tecs_drawable_components *components, float fallback)
{
    return components->pivot ? (tecs_vec2){components->pivot->x, components->pivot->y}
                             : (tecs_vec2){fallback, fallback};
}

// Makes the quad an upright box of this size, centred on the entity unless that has a Pivot.
static inline void desc_set_box(tecs_instance_desc *desc, const tecs_drawable_components *components, float width,
                                float height)
{
    tecs_vec2 pivot = pivot_of(components, 0.5F);
    desc->geometry.corner = (tecs_vec2){-pivot.x * width, -pivot.y * height};
    desc->geometry.axes = (tecs_axes){{width, 0}, {0, height}};
}

// Chooses the texels that the quad shows. With WHITE_TEXEL it is filled with its tint.
static inline void desc_set_source(tecs_instance_desc *desc, tecs_atlas_rect rect)
{
    desc->style.source = (uint32_t)rect.y << 16 | rect.x;
    desc->style.size = (uint32_t)rect.height << 16 | rect.width;
    desc->state.page = rect.page;
}

// For a drawable of several quads: sorts it by the bottom of `box`, which is relative to the entity, and not by that of
// its first quad.
static inline void desc_anchor_at_box(tecs_instance_desc *desc, const tecs_drawable_components *components,
                                      tecs_bounds box)
{
    const Transform2D *at = components->at;
    if (desc->geometry.anchored_at_bottom)
        desc->anchor.y = bounds_mapped(box, axes_of(at->rotation, at->scale_x, at->scale_y), (tecs_vec2){0, 0}).bottom;
    desc->simple = desc->geometry.anchored_at_bottom = false;
}

// An upper bound on the extent of a quad made by desc_set_box.
static inline float box_extent(const tecs_drawable_components *columns, size_t row, float width, float height)
{
    const Pivot *pivots = columns->pivot;
    float off_centre = pivots ? larger(fabsf(pivots[row].x - 0.5F), fabsf(pivots[row].y - 0.5F)) : 0;
    return (width + height) * (0.5F + off_centre);
}
