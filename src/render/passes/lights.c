// Finds the lights that reach the view, and uploads them.
#include "render/passes/lights.h"

#include "base/memory.h"
#include "render/drawables/sprite.h"

static const float SMALLEST_RADIUS = 1e-3F, LARGEST_RADIUS = 1e9F; // pixels

bool tecs_lights_open(tecs_light_list *lights, tecs_world *world)
{
    return (lights->query = tecs_query_create(world, .include = TECS_TYPES(Transform2D, PointLight2D)));
}

void tecs_lights_free(tecs_light_list *lights)
{
    if (lights->query)
        tecs_query_destroy(lights->query);
    tecs_free(lights->visible.at);
}

static float bounded(float amount)
{
    return clamped(amount, -HUGE_AMOUNT, HUGE_AMOUNT);
}

// One NaN would spoil the sum of all the lights in its tiles.
static bool shines(const PointLight2D *point)
{
    return point->radius > 0 && point->intensity != 0 && isfinite(point->intensity) && isfinite(point->height) &&
           isfinite(point->r) && isfinite(point->g) && isfinite(point->b);
}

static void set_cone(tecs_light *light, const SpotLight2D *spot, const tecs_mapping *mapping, float rotation)
{
    float angle = clamped(spot->angle, 0, (float)M_PI), bearing = rotation + spot->direction;
    tecs_vec2 direction = axes_apply(mapping->axes, cosf(bearing), sinf(bearing));
    float length = hypotf(direction.x, direction.y);
    light->direction = (tecs_vec2){direction.x / length, direction.y / length};
    light->cosine = cosf(angle);
    light->edge = 1 / larger(cosf(clamped(spot->inner_angle, 0, angle)) - light->cosine, 1e-5F);
}

// Returns the page's place in the list, or -1 after tecs_fail.
static int find_cookie_page(tecs_light_list *lights, uint16_t page)
{
    for (int slot = 0; slot < lights->cookie_page_count; slot++)
        if (lights->cookie_pages[slot] == page)
            return slot;
    if (lights->cookie_page_count == COOKIE_PAGES) {
        tecs_fail("the cookies in view lie in more than %d pages of the atlas", COOKIE_PAGES);
        return -1;
    }
    lights->cookie_pages[lights->cookie_page_count] = page;
    return lights->cookie_page_count++;
}

// A light whose cookie fails, or has no pixels yet, shines without one.
static bool set_cookie(tecs_light_list *lights, tecs_light *light, const LightCookie2D *cookie,
                       const tecs_mapping *mapping, float rotation)
{
    Sprite sprite = {
        .image = cookie->image, .x = cookie->x, .y = cookie->y, .width = cookie->width, .height = cookie->height};
    tecs_sprite_region region;
    if (!tecs_find_sprite_region(lights->atlas, &sprite, &region))
        return false;
    if (region.image.white)
        return true;
    if (!region.inside || region.width <= 0 || region.height <= 0)
        return tecs_fail("the region of a LightCookie2D does not lie within %s",
                         tecs_image_describe(cookie->image).name);
    tecs_vec2 across = axes_product(mapping->axes, axes_of(rotation + cookie->rotation, 1, 1)).x;
    float to_uv = sqrtf(light->falloff / (across.x * across.x + across.y * across.y)) / (2 * cookie->scale);
    if (!isfinite(to_uv))
        return tecs_fail("a LightCookie2D has a scale of 0, or a scale or a rotation that is no finite number");
    int slot = find_cookie_page(lights, region.rect.page);
    if (slot < 0)
        return false;
    tecs_atlas_rect rect = region.rect;
    light->cookie = (struct tecs_light_cookie){rect.x,
                                               rect.y,
                                               rect.width,
                                               rect.height,
                                               {across.x * to_uv, across.y * to_uv},
                                               (float)slot,
                                               region.image.features & FEATURE_SMOOTH ? 1 : 0};
    return true;
}

void tecs_lights_bind_cookies(const tecs_light_list *lights)
{
    for (int slot = 0; lights->cookie_page_count && slot < COOKIE_PAGES; slot++) {
        uint16_t page = lights->cookie_pages[slot < lights->cookie_page_count ? slot : 0];
        tecs_gpu_texture_bind(lights->atlas->device, SAMPLER_EXTRA + slot,
                              &lights->atlas->pages.at[page].planes[PLANE_COLOR], true);
    }
}

static bool add_rows(tecs_light_list *lights, tecs_gfx *gfx, const tecs_view *view, const tecs_rows *rows, float lag)
{
    const tecs_projection *projection = &view->projection;
    const Transform2D *at = tecs_column(rows, Transform2D);
    const PointLight2D *points = tecs_column(rows, PointLight2D);
    const SpotLight2D *spots = tecs_column(rows, SpotLight2D);
    const LightCookie2D *cookies = tecs_column(rows, LightCookie2D);
    const Parallax *parallax = tecs_column(rows, Parallax);
    const tecs_bounds scene = {0, 0, (float)projection->width, (float)projection->height};
    lights->features |= cookies ? FEATURE_SPOTS | FEATURE_COOKIES : spots ? FEATURE_SPOTS : 0;
    for (int i = 0; i < rows->count; i++) {
        const PointLight2D *point = &points[i];
        const tecs_layer *layer = &gfx->config.layers[tecs_layer_number(at[i].layer)];
        tecs_mapping mapping = tecs_layer_mapping(projection, layer, parallax ? &parallax[i] : NULL);
        tecs_interpolator_require(&gfx->interpolator, rows->entities[i], &at[i]);
        tecs_pose pose = tecs_drawn_pose(gfx, rows->entities[i], &at[i], lag);
        tecs_vec2 pixel = tecs_map_point(&mapping, pose.x, pose.y);
        float scale = sqrtf(mapping.axes.x.x * mapping.axes.x.x + mapping.axes.x.y * mapping.axes.x.y);
        float radius = clamped(point->radius * scale, SMALLEST_RADIUS, LARGEST_RADIUS),
              height = bounded(point->height * scale);
        tecs_bounds position = {pixel.x, pixel.y, pixel.x, pixel.y};
        if (!(view->layers & TECS_LAYER(tecs_layer_number(at[i].layer))) || layer->hidden || !shines(point) ||
            (spots && !isfinite(pose.rotation + spots[i].direction)) ||
            !bounds_overlap(bounds_grown(position, radius, radius), scene))
            continue;

        tecs_light light = {
            .x = pixel.x,
            .y = pixel.y,
            .height = height,
            .falloff = 1 / (radius * radius),
            .r = bounded(point->r * point->intensity),
            .g = bounded(point->g * point->intensity),
            .b = bounded(point->b * point->intensity),
            .height_squared = height * height + 1e-9F,
            .cosine = -1,
            .edge = 1,
        };
        if (spots)
            set_cone(&light, &spots[i], &mapping, pose.rotation);
        float turn = pose.rotation + (cookies && cookies[i].align_to_cone && spots ? spots[i].direction : 0);
        if (cookies && !set_cookie(lights, &light, &cookies[i], &mapping, turn))
            tecs_gfx_report_once(gfx);
        lights->sources = bounds_union(lights->sources, position);
        if (!ARRAY_PUSH(lights->visible, light))
            return false;
    }
    return true;
}

bool tecs_lights_gather(tecs_light_list *lights, const tecs_pass_context *context, const tecs_view *view)
{
    tecs_gfx *gfx = context->gfx;
    const tecs_projection *projection = &view->projection;
    const tecs_render_config *config = &gfx->config;
    tecs_color given = config->ambient_light;
    tecs_color ambient = lights->ambient = (tecs_color){
        clamped(given.r, 0, HUGE_AMOUNT), clamped(given.g, 0, HUGE_AMOUNT), clamped(given.b, 0, HUGE_AMOUNT), 1};
    lights->wanted = config->lighting_mode == TECS_LIGHTING_DEFERRED &&
                     (ambient.r != 1 || ambient.g != 1 || ambient.b != 1 || tecs_query_count(lights->query));
    lights->visible.count = 0;
    lights->atlas = view->scene->atlas;
    lights->cookie_page_count = 0;
    lights->sources = (tecs_bounds){0, 0, (float)projection->width, (float)projection->height};
    lights->casters = NO_BOUNDS;
    if (!ARRAY_PUSH(lights->visible, (tecs_light){.height_squared = 1}))
        return false;
    if (!lights->wanted)
        return true;

    float lag = tecs_gfx_lag(gfx);
    tecs_each (rows, lights->query)
        if (!add_rows(lights, gfx, view, rows, lag))
            return false;
    context->stats->lights_drawn = lights->visible.count - 1;
    if (context->stats->lights_drawn && !config->disable_shadows && view->scene->features & FEATURE_OCCLUDER) {
        tecs_mapping back = tecs_mapping_inverse(&projection->to_scene[TECS_SPACE_WORLD]);
        back.centre = (tecs_vec2){0, 0};
        lights->casters = tecs_map_bounds(&back, lights->sources);
    }
    return tecs_gpu_buffer_fill(context->device, &lights->buffer, GPU_RGBA32UI, lights->visible.at,
                                lights->visible.count * sizeof(tecs_light));
}

bool tecs_lights_set_white(tecs_light_list *lights, tecs_device *device)
{
    lights->ambient = (tecs_color){1, 1, 1, 1};
    lights->visible.count = 0;
    return ARRAY_PUSH(lights->visible, (tecs_light){.height_squared = 1}) &&
           tecs_gpu_buffer_fill(device, &lights->buffer, GPU_RGBA32UI, lights->visible.at, sizeof(tecs_light));
}
