// Finding the lights that reach the scene.
#include "base/memory.h"
#include "render/renderer.h"

static const float SMALLEST_RADIUS = 1e-3F, LARGEST_RADIUS = 1e9F; // pixels

bool tecs_lighting_open(tecs_lighting_state *lighting, tecs_world *world)
{
    return (lighting->query = tecs_query_create(world, .include = TECS_TYPES(Transform2D, PointLight2D)));
}

void tecs_lighting_free(tecs_lighting_state *lighting)
{
    if (lighting->query)
        tecs_query_destroy(lighting->query);
    tecs_free(lighting->lights.at);
    tecs_free(lighting->squares.at);
    tecs_free(lighting->reaches.at);
    tecs_free(lighting->quads.at);
}

static float bounded(float amount)
{
    return clamped(amount, -HUGE_AMOUNT, HUGE_AMOUNT);
}

// One NaN would spoil the sum of all the lights in its squares.
static bool shines(const PointLight2D *point)
{
    return point->radius > 0 && point->intensity != 0 && isfinite(point->intensity) && isfinite(point->height) &&
           isfinite(point->r) && isfinite(point->g) && isfinite(point->b);
}

static void narrow(tecs_light *light, const SpotLight2D *spot, const tecs_mapping *mapping, float rotation)
{
    float angle = clamped(spot->angle, 0, (float)M_PI), bearing = rotation + spot->direction;
    tecs_vec2 direction = axes_apply(mapping->axes, cosf(bearing), sinf(bearing));
    float length = hypotf(direction.x, direction.y);
    light->direction = (tecs_vec2){direction.x / length, direction.y / length};
    light->cosine = cosf(angle);
    light->edge = 1 / larger(cosf(clamped(spot->inner_angle, 0, angle)) - light->cosine, 1e-5F);
}

static bool add_rows(tecs_renderer *renderer, const tecs_projection *projection, const tecs_rows *rows, float lag)
{
    tecs_lighting_state *lighting = &renderer->lighting;
    const Transform2D *at = tecs_column(rows, Transform2D);
    const PointLight2D *points = tecs_column(rows, PointLight2D);
    const SpotLight2D *spots = tecs_column(rows, SpotLight2D);
    const Parallax *parallax = tecs_column(rows, Parallax);
    const tecs_bounds scene = {0, 0, (float)projection->width, (float)projection->height};
    for (int i = 0; i < rows->count; i++) {
        const PointLight2D *point = &points[i];
        const tecs_layer *layer = &renderer->gfx->config.layers[tecs_layer_number(at[i].layer)];
        tecs_mapping mapping = tecs_layer_mapping(projection, layer, parallax ? &parallax[i] : NULL);
        tecs_interpolator_require(&renderer->gfx->interpolator, rows->entities[i], &at[i]);
        tecs_pose pose = tecs_drawn_pose(renderer->gfx, rows->entities[i], &at[i], lag);
        tecs_vec2 pixel = tecs_map_point(&mapping, pose.x, pose.y);
        float scale = sqrtf(mapping.axes.x.x * mapping.axes.x.x + mapping.axes.x.y * mapping.axes.x.y);
        float radius = clamped(point->radius * scale, SMALLEST_RADIUS, LARGEST_RADIUS),
              height = bounded(point->height * scale);
        tecs_bounds spot = {pixel.x, pixel.y, pixel.x, pixel.y};
        if (layer->hidden || !shines(point) || (spots && !isfinite(pose.rotation + spots[i].direction)) ||
            !bounds_overlap(bounds_grown(spot, radius, radius), scene))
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
        if (spots) {
            narrow(&light, &spots[i], &mapping, pose.rotation);
            lighting->features |= FEATURE_SPOTS;
        }
        lighting->sources = bounds_union(lighting->sources, spot);
        if (!ARRAY_PUSH(lighting->lights, light))
            return false;
    }
    return true;
}

bool tecs_lighting_gather(tecs_renderer *renderer, const tecs_projection *projection)
{
    tecs_lighting_state *lighting = &renderer->lighting;
    const tecs_render_config *config = &renderer->gfx->config;
    tecs_color given = config->ambient_light;
    tecs_color ambient = lighting->ambient = (tecs_color){
        clamped(given.r, 0, HUGE_AMOUNT), clamped(given.g, 0, HUGE_AMOUNT), clamped(given.b, 0, HUGE_AMOUNT), 1};
    lighting->wanted = config->lighting_mode == TECS_LIGHTING_DEFERRED &&
                       (ambient.r != 1 || ambient.g != 1 || ambient.b != 1 || tecs_query_count(lighting->query));
    lighting->lights.count = lighting->features = 0;
    lighting->sources = (tecs_bounds){0, 0, (float)projection->width, (float)projection->height};
    lighting->casters = NO_BOUNDS;
    if (!ARRAY_PUSH(lighting->lights, (tecs_light){.height_squared = 1}))
        return false;
    if (!lighting->wanted)
        return true;

    float lag = tecs_gfx_lag(renderer->gfx);
    tecs_each (rows, lighting->query)
        if (!add_rows(renderer, projection, rows, lag))
            return false;
    renderer->stats.lights_drawn = lighting->lights.count - 1;
    if (renderer->stats.lights_drawn && !config->disable_shadows && renderer->scene.features & FEATURE_OCCLUDER) {
        tecs_mapping back = tecs_mapping_inverse(&projection->to_scene[TECS_SPACE_WORLD]);
        back.centre = (tecs_vec2){0, 0};
        lighting->casters = tecs_map_bounds(&back, lighting->sources);
    }
    return tecs_gpu_buffer_fill(&renderer->device, &lighting->light_list, GL_RGBA32F, lighting->lights.at,
                                lighting->lights.count * sizeof(tecs_light));
}
