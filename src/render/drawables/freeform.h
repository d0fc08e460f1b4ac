// Quads whose corners are given one by one, of which meshes and polygons are made.
#pragma once

#include "render/drawables/instance_desc.h"

typedef struct tecs_free_corner {
    tecs_vec2 position, uv; // relative to the entity, and from 0 to 1 over the source
    uint32_t color;         // as in tecs_instance_extension
} tecs_free_corner;

// What all quads of the drawable share. `box` holds them all, and is what the drawable is sorted by.
void tecs_freeform_desc_init(tecs_instance_desc *desc, const tecs_instance_writer *writer, tecs_bounds box);

// The corners are the top left, top right, bottom left and bottom right. A triangle repeats its last.
bool tecs_emit_freeform(tecs_instance_writer *writer, tecs_instance_desc *desc, const tecs_free_corner corners[4]);
