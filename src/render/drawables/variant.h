// A quick way to emit very many quads that differ from a model only in their place, their source and their tint.
#pragma once

#include "render/drawables/instance_desc.h"

// Start with the description, and the rest zero. Its source may change between quads.
typedef struct tecs_quad_model {
    tecs_instance_desc desc;
    uint32_t traits, spawn_order; // of its instances, once there has been one
} tecs_quad_model;

// The corner, the sides and the anchor are relative to the entity, and are not turned or scaled with it.
typedef struct tecs_quad_variant {
    tecs_vec2 corner, anchor;
    tecs_axes sides;
    tecs_bounds box; // around the quad, relative to its corner
    Tint tint;
} tecs_quad_variant;

// Each is sorted by itself. The drawable is never far, and is built again if it turns. Returns false after tecs_fail.
bool tecs_emit_variants(tecs_instance_writer *writer, tecs_quad_model *model, const tecs_quad_variant *variants,
                        uint32_t count);
