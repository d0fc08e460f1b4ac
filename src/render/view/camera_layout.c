// Where each camera's picture lies in the window, and converting positions between the two.
#include "assets/image.h"
#include "render/gfx.h"

const tecs_target *tecs_sizing_target(const tecs_gfx *gfx)
{
    return gfx->cameras.canvas.width ? &gfx->cameras.canvas : &gfx->target;
}

static tecs_scaling window_scaling(const tecs_gfx *gfx, const tecs_target *window)
{
    const tecs_render_config *config = &gfx->config;
    return tecs_scaling_of((tecs_rect){0, 0, window->width, window->height}, window->density,
                           (tecs_vec2){config->virtual_width, config->virtual_height}, config->pixel_mode);
}

tecs_projection tecs_window_projection(const tecs_gfx *gfx)
{
    tecs_scaling scaling = window_scaling(gfx, &gfx->target);
    return tecs_camera_projection(tecs_camera_find(gfx, NULL), &scaling);
}

bool tecs_camera_fills_window(const tecs_camera_state *state)
{
    const tecs_camera_view *view = &state->settings.view;
    tecs_viewport port = view->viewport;
    bool whole = port.x == 0 && port.y == 0 && port.width == port.height && (port.width == 0 || port.width == 1);
    return whole && !view->image.id;
}

// Each edge is rounded by itself, so that neighbours neither overlap nor leave a gap.
static tecs_rect viewport_area(tecs_viewport port, const tecs_scaling *window)
{
    tecs_vec2 origin, scale;
    if (port.width <= 1 && port.height <= 1) {
        origin = (tecs_vec2){window->frame.left, window->frame.top};
        scale = (tecs_vec2){window->frame.right - origin.x, window->frame.bottom - origin.y};
    } else {
        origin = (tecs_vec2){port.x < 0 ? (float)window->area.width : 0, port.y < 0 ? (float)window->area.height : 0};
        scale = (tecs_vec2){window->density, window->density};
    }
    const float most = LARGEST_IMAGE;
    float left = roundf(clamped(origin.x + port.x * scale.x, -most, most));
    float top = roundf(clamped(origin.y + port.y * scale.y, -most, most));
    float right = roundf(clamped(origin.x + (port.x + port.width) * scale.x, left, left + most));
    float bottom = roundf(clamped(origin.y + (port.y + port.height) * scale.y, top, top + most));
    return (tecs_rect){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
}

tecs_scaling tecs_camera_scaling(const tecs_gfx *gfx, const tecs_camera_state *state, const tecs_target *window)
{
    const tecs_camera_view *view = &state->settings.view;
    tecs_vec2 own_size = {view->virtual_width, view->virtual_height};
    if (view->image.id) {
        tecs_image_info image = tecs_image_describe(view->image);
        return tecs_scaling_of((tecs_rect){0, 0, image.width, image.height}, 1, own_size, false);
    }
    tecs_scaling whole = window_scaling(gfx, window);
    bool fills = tecs_camera_fills_window(state);
    tecs_rect area = fills ? whole.area : viewport_area(view->viewport, &whole);
    if (own_size.x > 0 || own_size.y > 0) {
        bool enlarges = own_size.x <= (float)area.width && own_size.y <= (float)area.height; // pixel mode cannot shrink
        return tecs_scaling_of(area, whole.density, own_size, whole.pixel_mode && enlarges);
    }
    if (fills)
        return whole;
    tecs_scaling part = tecs_scaling_of(area, whole.density, own_size, false);
    part.unit = whole.unit;
    part.pixel_mode = whole.pixel_mode;
    return part;
}

// ---- The game's calls ----

// A camera as the game's logic sees it. Its mappings lead to screen positions, and not to pixels.
typedef struct screen_view {
    tecs_mapping world, virtual;
    tecs_bounds frame;
} screen_view;

static screen_view screen_view_of(const tecs_gfx *gfx, const tecs_camera_state *state)
{
    tecs_scaling scaling = tecs_camera_scaling(gfx, state, tecs_sizing_target(gfx));
    tecs_projection projection = tecs_camera_projection(state, &scaling);
    float factor = 1 / scaling.density;
    tecs_vec2 shift = {(float)scaling.area.x * factor, (float)scaling.area.y * factor};
    return (screen_view){tecs_mapping_enlarged(projection.to_target[TECS_SPACE_WORLD], factor, shift),
                         tecs_mapping_enlarged(projection.to_target[TECS_SPACE_VIRTUAL], factor, shift),
                         bounds_mapped(projection.frame, axes_of(0, factor, factor), shift)};
}

// Reports a camera that does not exist.
static bool find_view(tecs_world *world, const char *name, const char *caller, screen_view *view)
{
    const tecs_gfx *gfx = tecs_gfx_to_read(world, caller);
    const tecs_camera_state *state = gfx ? tecs_camera_find(gfx, name) : NULL;
    if (state)
        *view = screen_view_of(gfx, state);
    else if (gfx)
        tecs_report(world, "%s: there is no camera called \"%s\"", caller, name);
    return state != NULL;
}

static tecs_vec2 mapped_back(const tecs_mapping *mapping, float x, float y)
{
    tecs_mapping back = tecs_mapping_inverse(mapping);
    return tecs_map_point(&back, x, y);
}

static tecs_vec2 to_world(tecs_world *world, const char *name, const char *caller, float x, float y)
{
    screen_view view;
    return find_view(world, name, caller, &view) ? mapped_back(&view.world, x, y) : (tecs_vec2){0, 0};
}

static tecs_vec2 to_screen(tecs_world *world, const char *name, const char *caller, float x, float y)
{
    screen_view view;
    return find_view(world, name, caller, &view) ? tecs_map_point(&view.world, x, y) : (tecs_vec2){0, 0};
}

static tecs_bounds visible_bounds(tecs_world *world, const char *name, const char *caller)
{
    screen_view view;
    if (!find_view(world, name, caller, &view))
        return (tecs_bounds){0, 0, 0, 0};
    tecs_mapping back = tecs_mapping_inverse(&view.world);
    return tecs_map_bounds(&back, view.frame);
}

tecs_vec2 tecs_to_world(tecs_world *world, float screen_x, float screen_y)
{
    return to_world(world, NULL, __func__, screen_x, screen_y);
}

tecs_vec2 tecs_to_screen(tecs_world *world, float world_x, float world_y)
{
    return to_screen(world, NULL, __func__, world_x, world_y);
}

tecs_bounds tecs_visible_bounds(tecs_world *world)
{
    return visible_bounds(world, NULL, __func__);
}

tecs_vec2 tecs_camera_to_world(tecs_world *world, const char *name, float screen_x, float screen_y)
{
    return to_world(world, name, __func__, screen_x, screen_y);
}

tecs_vec2 tecs_camera_to_screen(tecs_world *world, const char *name, float world_x, float world_y)
{
    return to_screen(world, name, __func__, world_x, world_y);
}

tecs_bounds tecs_camera_visible_bounds(tecs_world *world, const char *name)
{
    return visible_bounds(world, name, __func__);
}

tecs_bounds tecs_camera_screen_bounds(tecs_world *world, const char *name)
{
    screen_view view;
    return find_view(world, name, __func__, &view) ? view.frame : (tecs_bounds){0, 0, 0, 0};
}

tecs_vec2 tecs_view_size(tecs_world *world, const char *name)
{
    screen_view view;
    if (!find_view(world, name, __func__, &view))
        return (tecs_vec2){0, 0};
    float unit = view.virtual.axes.x.x;
    return (tecs_vec2){(view.frame.right - view.frame.left) / unit, (view.frame.bottom - view.frame.top) / unit};
}

tecs_vec2 tecs_to_view(tecs_world *world, const char *name, float screen_x, float screen_y)
{
    screen_view view;
    return find_view(world, name, __func__, &view) ? mapped_back(&view.virtual, screen_x, screen_y) : (tecs_vec2){0, 0};
}

const char *tecs_camera_under(tecs_world *world, float screen_x, float screen_y)
{
    const tecs_gfx *gfx = tecs_gfx_to_read(world, __func__);
    const tecs_camera_state *top = NULL;
    for (uint32_t i = 0; gfx && i < gfx->cameras.live.count; i++) {
        const tecs_camera_state *state = gfx->cameras.live.at[i];
        const tecs_camera_view *view = &state->settings.view;
        if (view->inactive || view->image.id || (top && view->order < top->settings.view.order))
            continue;
        tecs_bounds frame = screen_view_of(gfx, state).frame;
        if (screen_x >= frame.left && screen_x < frame.right && screen_y >= frame.top && screen_y < frame.bottom)
            top = state;
    }
    return top ? top->name : NULL;
}
