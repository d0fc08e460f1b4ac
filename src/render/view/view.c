#include "render/view/view.h"

static const float MOST_ZOOM = 1e6F; // either way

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

// The scene has a border of one pixel. The camera rests on a whole pixel of it, and the rest of its position slides the
// enlarged picture by whole pixels of the target.
static void fit_pixels(tecs_view *view, float virtual_height, float zoom)
{
    float width = view->target_width, height = view->target_height;
    float factor = larger(floorf(height / larger(virtual_height, 1)), 1);
    float columns = larger(floorf(width / factor), 1), rows = clamped(ceilf(virtual_height), 1, height);
    float left = floorf((width - columns * factor) / 2), top = floorf((height - rows * factor) / 2);
    view->frame = (tecs_bounds){left, top, left + columns * factor, top + rows * factor};
    view->width = (int)columns + 2;
    view->height = (int)rows + 2;
    view->magnification = factor;

    tecs_mapping *world = &view->scene[TECS_SPACE_WORLD];
    tecs_vec2 exact = world->eye;
    world->eye = (tecs_vec2){roundf(exact.x * zoom) / zoom, roundf(exact.y * zoom) / zoom};
    world->centre = (tecs_vec2){floorf(columns / 2) + 1, floorf(rows / 2) + 1};
    tecs_vec2 slide = axes_apply(world->axes, world->eye.x - exact.x, world->eye.y - exact.y);
    view->corner = (tecs_vec2){left + roundf((slide.x - 1) * factor), top + roundf((slide.y - 1) * factor)};
}

tecs_view tecs_view_of(const tecs_render_config *config, const tecs_target *target, const Camera *camera)
{
    int width = larger_int(target->width, 1), height = larger_int(target->height, 1);
    float virtual_height = config->virtual_height > 0 ? config->virtual_height : (float)height / target->density;
    float unit = config->pixel_mode ? 1 : clamped((float)height / virtual_height, 1 / MOST_ZOOM, MOST_ZOOM);
    float zoom = clamped(camera->zoom, 1 / MOST_ZOOM, MOST_ZOOM / unit);
    tecs_view view = {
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
    view.scene[TECS_SPACE_WORLD] = (tecs_mapping){axes_of(-camera->rotation, unit * zoom, unit * zoom),
                                                  {camera->x, camera->y},
                                                  {floorf((float)width / 2), floorf((float)height / 2)}};
    if (config->pixel_mode)
        fit_pixels(&view, virtual_height, zoom);

    float factor = view.magnification;
    view.target[TECS_SPACE_WORLD] = tecs_mapping_enlarged(view.scene[TECS_SPACE_WORLD], factor, view.corner);
    view.target[TECS_SPACE_VIRTUAL] =
        (tecs_mapping){.axes = axes_of(0, unit * factor, unit * factor), .centre = {view.frame.left, view.frame.top}};
    view.target[TECS_SPACE_SCREEN] = (tecs_mapping){.axes = axes_of(0, target->density, target->density)};
    for (int space = TECS_SPACE_VIRTUAL; space < SPACE_COUNT; space++)
        view.scene[space] = tecs_mapping_enlarged(view.target[space], 1 / factor,
                                                  (tecs_vec2){-view.corner.x / factor, -view.corner.y / factor});
    return view;
}

tecs_bounds tecs_view_sees(const tecs_view *view, tecs_space space)
{
    bool in_world = space == TECS_SPACE_WORLD;
    tecs_mapping back = tecs_mapping_inverse(in_world ? &view->scene[space] : &view->target[space]);
    back.centre = (tecs_vec2){0, 0};
    return tecs_map_bounds(&back, (tecs_bounds){0, 0, in_world ? view->width : view->target_width,
                                                in_world ? view->height : view->target_height});
}

tecs_mapping tecs_view_mapping(const tecs_view *view, const tecs_layer *layer, const Parallax *own)
{
    tecs_mapping mapping = view->scene[tecs_space_of(layer)];
    if (tecs_space_of(layer) != TECS_SPACE_WORLD)
        return mapping;
    own = own ? own : TECS_TYPE(Parallax)->defaults;
    mapping.eye.x = own->origin_x + (mapping.eye.x - own->origin_x) * own->x * layer->parallax_x;
    mapping.eye.y = own->origin_y + (mapping.eye.y - own->origin_y) * own->y * layer->parallax_y;
    return mapping;
}
