// Computing a projection from a camera and the scaling of its view.
#include "render/view/projection.h"

static const float MAX_ZOOM = 1e6F; // and its inverse is the least

tecs_vec2 tecs_map_point(const tecs_mapping *mapping, float x, float y)
{
    tecs_vec2 turned = axes_apply(mapping->axes, x - mapping->eye.x, y - mapping->eye.y);
    return (tecs_vec2){turned.x + mapping->centre.x, turned.y + mapping->centre.y};
}

tecs_bounds tecs_map_bounds(const tecs_mapping *mapping, tecs_bounds bounds)
{
    return bounds_mapped(bounds_moved(bounds, -mapping->eye.x, -mapping->eye.y), mapping->axes, mapping->centre);
}

tecs_mapping tecs_mapping_inverse(const tecs_mapping *mapping)
{
    return (tecs_mapping){axes_inverse(mapping->axes), mapping->centre, mapping->eye};
}

tecs_mapping tecs_mapping_enlarged(tecs_mapping mapping, float factor, tecs_vec2 shift)
{
    return (tecs_mapping){axes_product(axes_of(0, factor, factor), mapping.axes),
                          mapping.eye,
                          {mapping.centre.x * factor + shift.x, mapping.centre.y * factor + shift.y}};
}

tecs_scaling tecs_scaling_of(tecs_rect area, float density, tecs_vec2 virtual_size, bool pixel_mode)
{
    area.width = larger_int(area.width, 1);
    area.height = larger_int(area.height, 1);
    tecs_vec2 room = {(float)area.width, (float)area.height};
    bool fixed_width = virtual_size.x > 0, fixed_height = virtual_size.y > 0 || !fixed_width;
    tecs_vec2 wanted = {virtual_size.x, virtual_size.y > 0 ? virtual_size.y : room.y / density};
    if (pixel_mode)
        wanted = (tecs_vec2){larger(wanted.x, 1), larger(wanted.y, 1)};
    float unit = smaller(fixed_width ? room.x / wanted.x : INFINITY, fixed_height ? room.y / wanted.y : INFINITY);
    unit = pixel_mode ? larger(floorf(unit), 1) : clamped(unit, 1 / MAX_ZOOM, MAX_ZOOM);

    tecs_vec2 size = room;
    if (pixel_mode) {
        size.x = unit * (fixed_width ? smaller(ceilf(wanted.x), room.x) : larger(floorf(room.x / unit), 1));
        size.y = unit * (fixed_height ? smaller(ceilf(wanted.y), room.y) : larger(floorf(room.y / unit), 1));
    } else if (fixed_width && fixed_height) {
        size = (tecs_vec2){clamped(roundf(wanted.x * unit), 1, room.x), clamped(roundf(wanted.y * unit), 1, room.y)};
    }
    float left = floorf((room.x - size.x) / 2), top = floorf((room.y - size.y) / 2);
    return (tecs_scaling){area, {left, top, left + size.x, top + size.y}, unit, density, pixel_mode};
}

// The camera is snapped to a whole pixel of the small image, so that nothing shimmers. What is left of its position
// slides the enlarged image by whole pixels of the target, for which the image has a border of one pixel.
static void apply_pixel_mode(tecs_projection *projection, float factor, float zoom)
{
    float columns = ceilf((float)projection->width / factor), rows = ceilf((float)projection->height / factor);
    float left = projection->frame.left, top = projection->frame.top;
    projection->width = (int)columns + 2;
    projection->height = (int)rows + 2;
    projection->magnification = factor;

    tecs_mapping *world = &projection->to_scene[TECS_SPACE_WORLD];
    tecs_vec2 exact = world->eye;
    world->eye = (tecs_vec2){roundf(exact.x * zoom) / zoom, roundf(exact.y * zoom) / zoom};
    world->centre = (tecs_vec2){floorf(columns / 2) + 1, floorf(rows / 2) + 1};
    tecs_vec2 slide = axes_apply(world->axes, world->eye.x - exact.x, world->eye.y - exact.y);
    projection->corner = (tecs_vec2){left + roundf((slide.x - 1) * factor), top + roundf((slide.y - 1) * factor)};
}

tecs_projection tecs_projection_of(const tecs_scaling *scaling, const Camera *camera)
{
    tecs_bounds frame = scaling->frame;
    tecs_rect area = scaling->area;
    int width = (int)(frame.right - frame.left), height = (int)(frame.bottom - frame.top);
    float unit = scaling->pixel_mode ? 1 : scaling->unit;
    float zoom = clamped(camera->zoom, 1 / MAX_ZOOM, MAX_ZOOM / unit);
    tecs_projection projection = {
        .width = width,
        .height = height,
        .scale = {unit * zoom, unit, scaling->density},
        .magnification = 1,
        .corner = {frame.left, frame.top},
        .frame = frame,
        .target_width = area.width,
        .target_height = area.height,
        .pixel_mode = scaling->pixel_mode,
        .enlarged = scaling->pixel_mode || width != area.width || height != area.height,
        .parallax = true,
    };
    projection.to_scene[TECS_SPACE_WORLD] = (tecs_mapping){axes_of(-camera->rotation, unit * zoom, unit * zoom),
                                                           {camera->x, camera->y},
                                                           {floorf((float)width / 2), floorf((float)height / 2)}};
    if (scaling->pixel_mode)
        apply_pixel_mode(&projection, scaling->unit, zoom);

    float factor = projection.magnification;
    projection.to_target[TECS_SPACE_WORLD] =
        tecs_mapping_enlarged(projection.to_scene[TECS_SPACE_WORLD], factor, projection.corner);
    projection.to_target[TECS_SPACE_VIRTUAL] = (tecs_mapping){.axes = axes_of(0, unit * factor, unit * factor),
                                                              .centre = {projection.frame.left, projection.frame.top}};
    projection.to_target[TECS_SPACE_SCREEN] = (tecs_mapping){.axes = axes_of(0, scaling->density, scaling->density),
                                                             .centre = {(float)-area.x, (float)-area.y}};
    for (int space = TECS_SPACE_VIRTUAL; space < SPACE_COUNT; space++)
        projection.to_scene[space] =
            tecs_mapping_enlarged(projection.to_target[space], 1 / factor,
                                  (tecs_vec2){-projection.corner.x / factor, -projection.corner.y / factor});
    return projection;
}

tecs_bounds tecs_projection_bounds(const tecs_projection *projection, tecs_space space)
{
    bool in_world = space == TECS_SPACE_WORLD;
    tecs_mapping from_pixels =
        tecs_mapping_inverse(in_world ? &projection->to_scene[space] : &projection->to_target[space]);
    from_pixels.centre = (tecs_vec2){0, 0};
    return tecs_map_bounds(&from_pixels, (tecs_bounds){0, 0, in_world ? projection->width : projection->target_width,
                                                       in_world ? projection->height : projection->target_height});
}

tecs_bounds tecs_projection_visible(const tecs_projection *projection)
{
    tecs_mapping to_world = tecs_mapping_inverse(&projection->to_target[TECS_SPACE_WORLD]);
    return tecs_map_bounds(&to_world, projection->frame);
}

tecs_mapping tecs_layer_mapping(const tecs_projection *projection, const tecs_layer *layer, const Parallax *own)
{
    tecs_mapping mapping = projection->to_scene[tecs_space_of(layer)];
    if (tecs_space_of(layer) != TECS_SPACE_WORLD)
        return mapping;
    own = own ? own : TECS_TYPE(Parallax)->defaults;
    mapping.eye.x = own->origin_x + (mapping.eye.x - own->origin_x) * own->x * layer->parallax_x;
    mapping.eye.y = own->origin_y + (mapping.eye.y - own->origin_y) * own->y * layer->parallax_y;
    return mapping;
}
