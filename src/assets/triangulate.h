// Cutting a polygon into triangles.
#pragma once

#include <tecs/base.h>

// Twice the area; positive if the points go clockwise, with y down.
double tecs_polygon_area(const tecs_vec2 *points, uint32_t count);

// Removes each point that repeats the one before it, round the end too. Returns how many are left.
uint32_t tecs_polygon_drop_repeats(tecs_vec2 *points, uint32_t count);

// Writes three indices for each of at most `count` - 2 triangles. The polygon may be concave, may go either way round,
// and may touch itself, but fails if two of its edges cross.
bool tecs_triangulate(const tecs_vec2 *points, uint32_t count, uint32_t *indices, uint32_t *triangle_count);
