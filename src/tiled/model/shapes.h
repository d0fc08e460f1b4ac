// The outlines that tiles and objects collide by, in the map's pixels, before any layer's offset.
#pragma once

#include "base/array.h"
#include "tiled/model/tile_transform.h"

typedef struct tecs_shape_outline {
    ARRAY(tecs_point) points;
    bool closed;
    tecs_tiled_properties properties; // of the shape that it came from
} tecs_shape_outline;

typedef bool tecs_outline_fn(const tecs_shape_outline *outline, void *user);

// Gives each outline to `visit`, until that fails. `outline` is memory that is used again, and that the owner frees.
typedef struct tecs_tracer {
    const tecs_tiled_map *map;
    tecs_outline_fn *visit;
    void *user;
    tecs_shape_outline outline;
} tecs_tracer;

// A tile without shapes gives its whole cell, or as an object its whole picture.
bool tecs_trace_cell(tecs_tracer *tracer, uint32_t gid, tecs_point corner);
bool tecs_trace_object(tecs_tracer *tracer, const tecs_tiled_object *object);
