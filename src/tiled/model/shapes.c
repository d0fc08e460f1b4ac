// Turns the shapes of tiles and objects into lists of points.
#include "tiled/model/shapes.h"

#include <math.h>
#include <tecs/math.h>

enum {
    ARC_STEPS = 8 // to a quarter of a circle
};

static bool add_point(tecs_shape_outline *outline, double x, double y)
{
    return ARRAY_PUSH(outline->points, (tecs_point){x, y});
}

static bool add_corner(tecs_shape_outline *outline, int corner, double x, double y, double radius_x, double radius_y)
{
    if (radius_x == 0 && radius_y == 0)
        return add_point(outline, x, y);
    for (int step = 0; step <= ARC_STEPS; step++) {
        double angle = (corner + (double)step / ARC_STEPS) * M_PI / 2;
        if (!add_point(outline, x + radius_x * tecs_cos(angle), y + radius_y * tecs_sin(angle)))
            return false;
    }
    return true;
}

// A box whose corners are quarters of an ellipse with these radii: so also an ellipse, a capsule and a rectangle.
static bool add_rounded_box(tecs_shape_outline *outline, double width, double height, double radius_x, double radius_y)
{
    for (int corner = 0; corner < 4; corner++) {
        double x = corner == 0 || corner == 3 ? width - radius_x : radius_x;
        double y = corner < 2 ? height - radius_y : radius_y;
        if (!add_corner(outline, corner, x, y, radius_x, radius_y))
            return false;
    }
    return true;
}

static void begin(tecs_shape_outline *outline, bool closed, tecs_tiled_properties properties)
{
    outline->points.count = 0;
    outline->closed = closed;
    outline->properties = properties;
}

// Leaves no points for a shape that has no extent. `map` is the one in which the object lies.
static bool outline_shape(tecs_shape_outline *outline, const tecs_tiled_map *map, const tecs_tiled_object *object)
{
    double width = object->width, height = object->height, radius = fmin(width, height) / 2;
    bool sized = width != 0 || height != 0, added = true;
    begin(outline, object->shape != TECS_TILED_POLYLINE, object->properties);
    if (sized && object->shape == TECS_TILED_RECTANGLE)
        added = add_rounded_box(outline, width, height, 0, 0);
    else if (sized && object->shape == TECS_TILED_ELLIPSE)
        added = add_rounded_box(outline, width, height, width / 2, height / 2);
    else if (sized && object->shape == TECS_TILED_CAPSULE)
        added = add_rounded_box(outline, width, height, radius, radius);
    for (int i = 0; added && i < object->point_count; i++)
        added = add_point(outline, object->points[i].x, object->points[i].y);
    ARRAY_EACH (point, outline->points)
        *point = tecs_object_point(map, object, point->x, point->y);
    return added;
}

static bool visit_outline(const tecs_tracer *tracer)
{
    return tracer->outline.points.count < 2 || tracer->visit(&tracer->outline, tracer->user);
}

static bool visit_transformed(tecs_tracer *tracer, const tecs_tile_transform *transform, double shift_y)
{
    ARRAY_EACH (point, tracer->outline.points)
        *point = tecs_tile_transform_point(transform, (tecs_point){point->x, point->y + shift_y});
    return visit_outline(tracer);
}

// Tiled's collision editor is a map of one cell. An isometric one lies at the bottom of the picture.
static bool trace_shapes(tecs_tracer *tracer, uint32_t gid, const tecs_tiled_tile *tile,
                         const tecs_tile_transform *transform)
{
    tecs_tiled_cell grid = tecs_tiled_tileset_of(tracer->map, gid)->shape_grid;
    tecs_tiled_map editor = {.orientation = grid.x ? TECS_TILED_ISOMETRIC : TECS_TILED_ORTHOGONAL,
                             .height = 1,
                             .tile_width = grid.x ? grid.x : 1,
                             .tile_height = grid.x ? grid.y : 1};
    for (int i = 0; i < tile->shape_count; i++)
        if (!outline_shape(&tracer->outline, &editor, &tile->shapes[i]) ||
            !visit_transformed(tracer, transform, grid.x ? tile->rect.height - grid.y : 0))
            return false;
    return true;
}

bool tecs_trace_cell(tecs_tracer *tracer, uint32_t gid, tecs_point corner)
{
    tecs_tiled_tile tile = tecs_tiled_tile_of(tracer->map, gid);
    if (tile.shape_count) {
        tecs_tile_transform transform = tecs_tile_transform_in_cell(tracer->map, gid, &tile, tile.rect, corner);
        return trace_shapes(tracer, gid, &tile, &transform);
    }
    tecs_point points[6];
    begin(&tracer->outline, true, (tecs_tiled_properties){0});
    for (int i = 0, count = tecs_cell_outline(tracer->map, points); i < count; i++)
        if (!add_point(&tracer->outline, corner.x + points[i].x, corner.y + points[i].y))
            return false;
    return visit_outline(tracer);
}

bool tecs_trace_object(tecs_tracer *tracer, const tecs_tiled_object *object)
{
    if (!object->gid)
        return outline_shape(&tracer->outline, tracer->map, object) && visit_outline(tracer);
    tecs_tiled_tile tile = tecs_tiled_tile_of(tracer->map, object->gid);
    tecs_tile_transform transform = tecs_tile_transform_of_object(tracer->map, object, tile.rect);
    if (tile.shape_count)
        return trace_shapes(tracer, object->gid, &tile, &transform);
    begin(&tracer->outline, true, (tecs_tiled_properties){0});
    return add_rounded_box(&tracer->outline, transform.size.x, transform.size.y, 0, 0) &&
           visit_transformed(tracer, &transform, 0);
}
