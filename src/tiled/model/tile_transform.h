// Where Tiled puts a tile's picture, and the points of a shape. All is in the map's pixels, before any layer's offset.
#pragma once

#include "tiled/model/grid.h"

#include <math.h>
#include <tecs/math.h>

// The picture is flipped, then scaled, then turned, all about its centre.
typedef struct tecs_tile_transform {
    tecs_point center, size; // the size of the picture itself
    tecs_point scale;
    double rotation; // radians
    bool flip_x, flip_y, flip_diagonal;
} tecs_tile_transform;

// `tile` is the one that `gid` names, and `shown` the part of an image that stands in for it, such as a frame.
tecs_tile_transform tecs_tile_transform_in_cell(const tecs_tiled_map *map, uint32_t gid, const tecs_tiled_tile *tile,
                                                tecs_rect shown, tecs_point corner);
tecs_tile_transform tecs_tile_transform_of_object(const tecs_tiled_map *map, const tecs_tiled_object *object,
                                                  tecs_rect shown);

tecs_point tecs_tile_transform_point(const tecs_tile_transform *transform, tecs_point from_top_left);

// A point that is given from the object's x, y, as a polygon's are.
tecs_point tecs_object_point(const tecs_tiled_map *map, const tecs_tiled_object *object, double x, double y);

static inline double tecs_radians(double degrees)
{
    return degrees * (M_PI / 180);
}

static inline tecs_point tecs_rotated(tecs_point point, tecs_point about, double radians)
{
    if (radians == 0)
        return point;
    double x = point.x - about.x, y = point.y - about.y, cosine = tecs_cos(radians), sine = tecs_sin(radians);
    return (tecs_point){about.x + x * cosine - y * sine, about.y + x * sine + y * cosine};
}
