// Places a tile's picture in a cell or an object, with Tiled's flips and rotations.
#include "tiled/model/tile_transform.h"

// Fills a box that stands on `foot`, its bottom left. A diagonal flip swaps the box's sides, and keeps that corner.
static tecs_tile_transform transform_in_box(const tecs_tiled_map *map, uint32_t gid, tecs_rect shown, tecs_point foot,
                                            tecs_point box)
{
    const tecs_tiled_tileset *tileset = tecs_tiled_tileset_of(map, gid);
    tecs_point scale = {box.x / (shown.width ? shown.width : 1), box.y / (shown.height ? shown.height : 1)};
    if (tileset->keep_aspect)
        scale.x = scale.y = fmin(scale.x, scale.y);
    foot = (tecs_point){foot.x + tileset->offset_x * scale.x, foot.y + tileset->offset_y * scale.y};

    bool hexagonal = map->orientation == TECS_TILED_HEXAGONAL, swapped = !hexagonal && gid & TECS_TILED_FLIP_D;
    int turn = (gid & TECS_TILED_FLIP_D ? 60 : 0) + (gid & TECS_TILED_TURN_120 ? 120 : 0);
    return (tecs_tile_transform){
        .center = {foot.x + (swapped ? box.y : box.x) / 2, foot.y - (swapped ? box.x : box.y) / 2},
        .size = {shown.width, shown.height},
        .scale = swapped ? (tecs_point){scale.y, scale.x} : scale,
        .rotation = hexagonal ? tecs_radians(turn) : 0,
        .flip_x = gid & TECS_TILED_FLIP_H,
        .flip_y = gid & TECS_TILED_FLIP_V,
        .flip_diagonal = swapped,
    };
}

tecs_tile_transform tecs_tile_transform_in_cell(const tecs_tiled_map *map, uint32_t gid, const tecs_tiled_tile *tile,
                                                tecs_rect shown, tecs_point corner)
{
    bool fit = tecs_tiled_tileset_of(map, gid)->fit_grid;
    tecs_point box = {fit ? map->tile_width : tile->rect.width, fit ? map->tile_height : tile->rect.height};
    return transform_in_box(map, gid, shown, (tecs_point){corner.x, corner.y + tecs_grid_of(map).height}, box);
}

tecs_tile_transform tecs_tile_transform_of_object(const tecs_tiled_map *map, const tecs_tiled_object *object,
                                                  tecs_rect shown)
{
    tecs_point anchor = tecs_tiled_tileset_of(map, object->gid)->anchor;
    tecs_point at = tecs_tiled_object_to_world(map, object->x, object->y);
    tecs_point foot = {at.x - anchor.x * object->width, at.y + (1 - anchor.y) * object->height};
    tecs_tile_transform transform =
        transform_in_box(map, object->gid, shown, foot, (tecs_point){object->width, object->height});
    transform.center = tecs_rotated(transform.center, at, tecs_radians(object->rotation));
    transform.rotation += tecs_radians(object->rotation);
    return transform;
}

tecs_point tecs_tile_transform_point(const tecs_tile_transform *transform, tecs_point from_top_left)
{
    double across = from_top_left.x - transform->size.x / 2, down = from_top_left.y - transform->size.y / 2;
    double x =
        (transform->flip_diagonal ? down : across) * (transform->flip_x ? -transform->scale.x : transform->scale.x);
    double y =
        (transform->flip_diagonal ? across : down) * (transform->flip_y ? -transform->scale.y : transform->scale.y);
    return tecs_rotated((tecs_point){transform->center.x + x, transform->center.y + y}, transform->center,
                        transform->rotation);
}

tecs_point tecs_object_point(const tecs_tiled_map *map, const tecs_tiled_object *object, double x, double y)
{
    return tecs_rotated(tecs_tiled_object_to_world(map, object->x + x, object->y + y),
                        tecs_tiled_object_to_world(map, object->x, object->y), tecs_radians(object->rotation));
}
