// Moving the world's camera in each frame, and the functions through which a game uses it.
#include "render/gfx.h"

#include <tecs/ecs/order.h>

float tecs_gfx_lag(const tecs_gfx *gfx)
{
    return gfx->config.disable_interpolation ? 0 : 1 - (float)tecs_time(gfx->world)->alpha;
}

// Keeps an eye that sees from `before` to `after` inside the limits, or centres it if they are too narrow.
static float confined(float eye, float before, float after, float low, float high)
{
    return after - before >= high - low ? (low + high - before - after) / 2 : clamped(eye, low - before, high - after);
}

static tecs_bounds visible_bounds(const tecs_projection *projection)
{
    tecs_mapping to_world = tecs_mapping_inverse(&projection->to_target[TECS_SPACE_WORLD]);
    return tecs_map_bounds(&to_world, projection->frame);
}

static void confine(const tecs_gfx *gfx, Camera *camera)
{
    tecs_bounds limits = camera->bounds;
    if (bounds_empty(limits))
        return;
    Camera centred = {.zoom = camera->zoom, .rotation = camera->rotation};
    tecs_projection projection = tecs_projection_of(&gfx->config, &gfx->target, &centred);
    tecs_bounds sees = visible_bounds(&projection);
    camera->x = confined(camera->x, sees.left, sees.right, limits.left, limits.right);
    camera->y = confined(camera->y, sees.top, sees.bottom, limits.top, limits.bottom);
}

// A NaN would otherwise stay in the camera for good, and nothing would be drawn again.
static void replace_non_finite(const tecs_gfx *gfx, Camera *camera)
{
    camera->x = finite_or(camera->x, gfx->camera.last_finite.x);
    camera->y = finite_or(camera->y, gfx->camera.last_finite.y);
    camera->zoom = finite_or(camera->zoom, gfx->camera.last_finite.zoom);
    camera->rotation = finite_or(camera->rotation, gfx->camera.last_finite.rotation);
    camera->glide = (tecs_vec2){finite_or(camera->glide.x, 0), finite_or(camera->glide.y, 0)};
}

tecs_projection tecs_camera_projection(const tecs_gfx *gfx)
{
    Camera camera = *gfx->camera.resource;
    replace_non_finite(gfx, &camera);
    confine(gfx, &camera);
    camera.x += gfx->camera.shake.x;
    camera.y += gfx->camera.shake.y;
    camera.rotation += gfx->camera.shake.rotation;
    replace_non_finite(gfx, &camera);
    return tecs_projection_of(&gfx->config, &gfx->target, &camera);
}

static float heading_of(float step, float previous)
{
    return fabsf(step) < 1e-3F ? previous : copysignf(1, step);
}

static float beyond_dead_zone(float gap, float dead_zone)
{
    return gap - clamped(gap, -dead_zone, dead_zone);
}

// Sets how far the camera still has to glide. It jumps instead to a new target, and to one that has teleported.
static void follow(tecs_camera_state *state, tecs_pose pose, const CameraTarget *target)
{
    Camera *camera = state->resource;
    tecs_vec2 position = {pose.x + target->offset_x, pose.y + target->offset_y};
    tecs_vec2 step = {position.x - state->followed.x, position.y - state->followed.y};
    state->followed = position;

    const float longest_glide = 500; // world units
    if (!camera->following || !(hypotf(step.x, step.y) <= longest_glide)) {
        camera->x = position.x;
        camera->y = position.y;
        step = state->heading = (tecs_vec2){0, 0};
    }
    state->heading = (tecs_vec2){heading_of(step.x, state->heading.x), heading_of(step.y, state->heading.y)};
    camera->glide.x =
        beyond_dead_zone(position.x + state->heading.x * target->look_ahead_x - camera->x, target->dead_zone_w);
    camera->glide.y =
        beyond_dead_zone(position.y + state->heading.y * target->look_ahead_y - camera->y, target->dead_zone_h);
}

static bool follow_first_target(tecs_gfx *gfx)
{
    tecs_each (rows, gfx->camera.targets) {
        const Transform2D *at = tecs_column(rows, Transform2D);
        const CameraTarget *targets = tecs_column(rows, CameraTarget);
        for (int i = 0; i < rows->count; i++) {
            if (targets[i].active) {
                follow(&gfx->camera, tecs_drawn_pose(gfx, rows->entities[i], &at[i], tecs_gfx_lag(gfx)), &targets[i]);
                return true;
            }
        }
    }
    return false;
}

static void glide(Camera *camera, float dt)
{
    float share = camera->lerp_speed > 0 ? 1 - expf(-camera->lerp_speed * dt) : 1;
    if (hypotf(camera->glide.x, camera->glide.y) * camera->zoom < 0.01F)
        share = 1;
    camera->x += camera->glide.x * share;
    camera->y += camera->glide.y * share;
    camera->glide.x *= 1 - share;
    camera->glide.y *= 1 - share;
}

// Returns a number from -1 to 1 that depends only on the clock, so that a replay shakes as the recording did.
static float wobble(double time, double phase)
{
    return (float)(0.6 * sin(time * 61 + phase) + 0.4 * sin(time * 97 + phase * 3));
}

static void shake(tecs_gfx *gfx, float dt)
{
    Camera *camera = gfx->camera.resource;
    double time = tecs_time(gfx->world)->time;
    float strength = camera->trauma * camera->trauma;
    gfx->camera.shake = (tecs_pose){strength * camera->shake_intensity * wobble(time, 1),
                                    strength * camera->shake_intensity * wobble(time * 1.13, 2),
                                    strength * camera->shake_rotation * wobble(time * 0.87, 4)};
    camera->trauma = clamped(camera->trauma - camera->trauma_decay * dt, 0, 1);
}

static void move_camera(tecs_world *world, float dt)
{
    tecs_gfx *gfx = tecs_user(world);
    Camera *camera = gfx->camera.resource;
    tecs_interpolator_update_children(&gfx->interpolator); // the target may be a child
    replace_non_finite(gfx, camera);
    camera->following = follow_first_target(gfx);
    glide(camera, dt);
    confine(gfx, camera);
    replace_non_finite(gfx, camera);
    gfx->camera.last_finite = *camera;
    shake(gfx, dt);
}

bool tecs_camera_install(tecs_gfx *gfx)
{
    gfx->camera.resource = tecs_set_resource(gfx->world, TECS(Camera));
    gfx->camera.last_finite.zoom = 1;
    gfx->camera.targets = tecs_query_create(gfx->world, .include = TECS_TYPES(Transform2D, CameraTarget));
    return gfx->camera.resource && gfx->camera.targets &&
           tecs_add_system(gfx->world, .name = "gfx.camera", .phase = TECS_RENDER_FIRST, .order = TECS_ORDER_CAMERA,
                           .run = move_camera, .user = gfx);
}

Camera *tecs_camera(tecs_world *world)
{
    tecs_gfx *gfx = tecs_gfx_of(world, NULL);
    return gfx ? gfx->camera.resource : NULL;
}

void tecs_camera_move(tecs_world *world, float x, float y)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    Camera *camera = gfx ? gfx->camera.resource : NULL;
    if (camera)
        camera->glide = (tecs_vec2){x - camera->x, y - camera->y};
}

void tecs_camera_shake(tecs_world *world, float trauma)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    if (gfx)
        gfx->camera.resource->trauma = clamped(gfx->camera.resource->trauma + trauma, 0, 1);
}

tecs_vec2 tecs_to_world(tecs_world *world, float screen_x, float screen_y)
{
    const tecs_gfx *gfx = tecs_gfx_to_read(world, __func__);
    if (!gfx)
        return (tecs_vec2){0, 0};
    tecs_projection projection = tecs_camera_projection(gfx);
    tecs_mapping to_world = tecs_mapping_inverse(&projection.to_target[TECS_SPACE_WORLD]);
    return tecs_map_point(&to_world, screen_x * gfx->target.density, screen_y * gfx->target.density);
}

tecs_vec2 tecs_to_screen(tecs_world *world, float world_x, float world_y)
{
    const tecs_gfx *gfx = tecs_gfx_to_read(world, __func__);
    if (!gfx)
        return (tecs_vec2){0, 0};
    tecs_projection projection = tecs_camera_projection(gfx);
    tecs_vec2 pixel = tecs_map_point(&projection.to_target[TECS_SPACE_WORLD], world_x, world_y);
    return (tecs_vec2){pixel.x / gfx->target.density, pixel.y / gfx->target.density};
}

tecs_bounds tecs_visible_bounds(tecs_world *world)
{
    const tecs_gfx *gfx = tecs_gfx_to_read(world, __func__);
    if (!gfx)
        return (tecs_bounds){0, 0, 0, 0};
    tecs_projection projection = tecs_camera_projection(gfx);
    return visible_bounds(&projection);
}

void tecs_skip_interpolation(tecs_world *world, tecs_entity entity)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    const Transform2D *at = tecs_get(world, entity, Transform2D);
    if (gfx && at)
        tecs_interpolator_skip(&gfx->interpolator, entity, at);
}
