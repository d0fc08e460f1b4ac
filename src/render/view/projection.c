// Computing a projection from a camera, a target and the game's settings.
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

// The camera is snapped to a whole pixel of the small image, so that nothing shimmers. What is left of its position
// slides the enlarged image by whole pixels of the target, for which the image has a border of one pixel.
static void apply_pixel_mode(tecs_projection *projection, float virtual_height, float zoom)
{
    float width = projection->target_width, height = projection->target_height;
    float factor = larger(floorf(height / larger(virtual_height, 1)), 1);
    float columns = larger(floorf(width / factor), 1), rows = clamped(ceilf(virtual_height), 1, height);
    float left = floorf((width - columns * factor) / 2), top = floorf((height - rows * factor) / 2);
    projection->frame = (tecs_bounds){left, top, left + columns * factor, top + rows * factor};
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

tecs_projection tecs_projection_of(const tecs_render_config *config, const tecs_target *target, const Camera *camera)
{
    int width = larger_int(target->width, 1), height = larger_int(target->height, 1);
    float virtual_height = config->virtual_height > 0 ? config->virtual_height : (float)height / target->density;
    float unit = config->pixel_mode ? 1 : clamped((float)height / virtual_height, 1 / MAX_ZOOM, MAX_ZOOM);
    float zoom = clamped(camera->zoom, 1 / MAX_ZOOM, MAX_ZOOM / unit);
    tecs_projection projection = {
        .width = width,
        .height = height,
        .scale = {unit * zoom, unit, target->density},
        .magnification = 1,
        .frame = {0, 0, width, height},
        .target_width = width,
        .target_height = height,
        .pixel_mode = config->pixel_mode,
        .parallax = true,
    };
    projection.to_scene[TECS_SPACE_WORLD] = (tecs_mapping){axes_of(-camera->rotation, unit * zoom, unit * zoom),
                                                           {camera->x, camera->y},
                                                           {floorf((float)width / 2), floorf((float)height / 2)}};
    if (config->pixel_mode)
        apply_pixel_mode(&projection, virtual_height, zoom);

    float factor = projection.magnification;
    projection.to_target[TECS_SPACE_WORLD] =
        tecs_mapping_enlarged(projection.to_scene[TECS_SPACE_WORLD], factor, projection.corner);
    projection.to_target[TECS_SPACE_VIRTUAL] = (tecs_mapping){.axes = axes_of(0, unit * factor, unit * factor),
                                                              .centre = {projection.frame.left, projection.frame.top}};
    projection.to_target[TECS_SPACE_SCREEN] = (tecs_mapping){.axes = axes_of(0, target->density, target->density)};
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
