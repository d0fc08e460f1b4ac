// Moving the world's camera in each frame, and the functions through which a game uses it.
#include "assets/image.h"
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

// A host's canvas is the target only while it is bound, but the camera has its size for the whole frame. If a frame is
// drawn to the window as well, as with a thumbnail, the window counts.
void tecs_camera_note_target(tecs_gfx *gfx)
{
    tecs_camera_state *state = &gfx->camera;
    uint64_t frame = tecs_time(gfx->world)->frames + 1;
    if (!gfx->target.shared || !gfx->target.framebuffer)
        state->window_frame = frame;
    state->canvas = state->window_frame == frame ? (tecs_target){0} : gfx->target;
}

static const tecs_target *sizing_target(const tecs_gfx *gfx)
{
    return gfx->camera.canvas.width ? &gfx->camera.canvas : &gfx->target;
}

static void confine(const tecs_gfx *gfx, const tecs_target *target, Camera *camera)
{
    tecs_bounds limits = camera->bounds;
    if (bounds_empty(limits))
        return;
    Camera centred = {.zoom = camera->zoom, .rotation = camera->rotation};
    tecs_projection projection = tecs_projection_of(&gfx->config, target, &centred);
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

static tecs_projection projection_onto(const tecs_gfx *gfx, const tecs_target *target)
{
    Camera camera = *gfx->camera.resource;
    replace_non_finite(gfx, &camera);
    camera.x += gfx->camera.rounding.x;
    camera.y += gfx->camera.rounding.y;
    confine(gfx, target, &camera);
    camera.x += gfx->camera.shake.x;
    camera.y += gfx->camera.shake.y;
    camera.rotation += gfx->camera.shake.rotation;
    replace_non_finite(gfx, &camera);
    return tecs_projection_of(&gfx->config, target, &camera);
}

tecs_projection tecs_camera_projection(const tecs_gfx *gfx)
{
    return projection_onto(gfx, &gfx->target);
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

// Returns the entity that it follows, or 0.
static tecs_entity follow_first_target(tecs_gfx *gfx)
{
    tecs_each (rows, gfx->camera.targets) {
        const Transform2D *at = tecs_column(rows, Transform2D);
        const CameraTarget *targets = tecs_column(rows, CameraTarget);
        for (int i = 0; i < rows->count; i++) {
            if (targets[i].active) {
                follow(&gfx->camera, tecs_drawn_pose(gfx, rows->entities[i], &at[i], tecs_gfx_lag(gfx)), &targets[i]);
                return rows->entities[i];
            }
        }
    }
    return 0;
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

// The target itself if it has a sprite, or else one of its first children that has one and moves with it, or else 0.
static tecs_entity followed_sprite(tecs_world *world, tecs_entity target)
{
    if (tecs_has(world, target, Sprite))
        return target;
    tecs_entity children[8];
    size_t count = tecs_sources_raw(world, target, TECS_TYPE(ChildOf), children, COUNT_OF(children));
    for (size_t i = 0; i < count && i < COUNT_OF(children); i++)
        if (tecs_has(world, children[i], Sprite) && tecs_has(world, children[i], RelativeTransform))
            return children[i];
    return 0;
}

// Finds the corner of an entity's sprite in the world, as if it were upright. That corner is what gets rounded to a
// pixel, and an odd size or a pivot puts it a fraction of a pixel from the entity's position.
static bool find_sprite_corner(const tecs_gfx *gfx, tecs_entity entity, tecs_vec2 *corner)
{
    const Sprite *sprite = tecs_get(gfx->world, entity, Sprite);
    const Transform2D *at = tecs_get(gfx->world, entity, Transform2D);
    if (!sprite || !at)
        return false;
    const tecs_image_record *image = tecs_asset_at(&tecs_images, sprite->image.id);
    tecs_vec2 whole = {1, 1};
    if (image)
        whole = (tecs_vec2){(float)image->width - (float)sprite->x, (float)image->height - (float)sprite->y};
    tecs_vec2 size = {or_default((float)sprite->width, whole.x), or_default((float)sprite->height, whole.y)};
    if (sprite->flip_diagonal)
        size = (tecs_vec2){size.y, size.x};
    const Pivot *own = tecs_get(gfx->world, entity, Pivot);
    Pivot pivot = own ? *own : (Pivot){0.5F, 0.5F};
    tecs_pose pose = tecs_drawn_pose(gfx, entity, at, tecs_gfx_lag(gfx));
    *corner = (tecs_vec2){pose.x - pivot.x * size.x * at->scale_x, pose.y - pivot.y * size.y * at->scale_y};
    return true;
}

// Returns the new offset along one axis. It changes only while both the camera and its target move, and never takes the
// view backwards, or else the world would shake in place of the sprite.
static float next_rounding(float rounding, float corner, float zoom, float camera_step, float target_step)
{
    if (camera_step == 0 || target_step == 0)
        return rounding;
    const float bias = 1.0F / 256; // as in drawable_vertex.glsl
    float wanted = floorf(corner * zoom + 0.5F + bias) / zoom - corner, at_rest = rounding - camera_step;
    return finite_or(camera_step > 0 ? larger(wanted, at_rest) : smaller(wanted, at_rest), 0);
}

// Pixel mode draws a sprite at a whole pixel of the small image, but scrolls by pixels of the target, so a followed
// sprite would shake by its rounding error. Moving the view by the same error keeps the sprite steady.
static void match_rounding(tecs_gfx *gfx, tecs_entity target, tecs_vec2 target_step)
{
    tecs_camera_state *state = &gfx->camera;
    const Camera *camera = state->resource, *before = &state->last_finite;
    bool applies = gfx->config.pixel_mode && target && before->following && camera->rotation == 0 && camera->zoom > 0;
    tecs_entity sprite = applies ? followed_sprite(gfx->world, target) : 0;
    tecs_vec2 corner;
    if (!sprite || !find_sprite_corner(gfx, sprite, &corner)) {
        state->rounding = (tecs_vec2){0, 0};
        return;
    }
    state->rounding.x = next_rounding(state->rounding.x, corner.x, camera->zoom, camera->x - before->x, target_step.x);
    state->rounding.y = next_rounding(state->rounding.y, corner.y, camera->zoom, camera->y - before->y, target_step.y);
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
    tecs_vec2 from = gfx->camera.followed;
    tecs_entity target = follow_first_target(gfx);
    camera->following = target != 0;
    glide(camera, dt);
    tecs_vec2 unconfined = {camera->x, camera->y};
    confine(gfx, sizing_target(gfx), camera);
    replace_non_finite(gfx, camera);
    match_rounding(gfx, target, (tecs_vec2){gfx->camera.followed.x - from.x, gfx->camera.followed.y - from.y});
    // At its bounds, the view lies exactly against them.
    if (camera->x != unconfined.x)
        gfx->camera.rounding.x = 0;
    if (camera->y != unconfined.y)
        gfx->camera.rounding.y = 0;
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
    tecs_projection projection = projection_onto(gfx, sizing_target(gfx));
    tecs_mapping to_world = tecs_mapping_inverse(&projection.to_target[TECS_SPACE_WORLD]);
    return tecs_map_point(&to_world, screen_x * sizing_target(gfx)->density, screen_y * sizing_target(gfx)->density);
}

tecs_vec2 tecs_to_screen(tecs_world *world, float world_x, float world_y)
{
    const tecs_gfx *gfx = tecs_gfx_to_read(world, __func__);
    if (!gfx)
        return (tecs_vec2){0, 0};
    tecs_projection projection = projection_onto(gfx, sizing_target(gfx));
    tecs_vec2 pixel = tecs_map_point(&projection.to_target[TECS_SPACE_WORLD], world_x, world_y);
    return (tecs_vec2){pixel.x / sizing_target(gfx)->density, pixel.y / sizing_target(gfx)->density};
}

tecs_bounds tecs_visible_bounds(tecs_world *world)
{
    const tecs_gfx *gfx = tecs_gfx_to_read(world, __func__);
    if (!gfx)
        return (tecs_bounds){0, 0, 0, 0};
    tecs_projection projection = projection_onto(gfx, sizing_target(gfx));
    return visible_bounds(&projection);
}

void tecs_skip_interpolation(tecs_world *world, tecs_entity entity)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    const Transform2D *at = tecs_get(world, entity, Transform2D);
    if (gfx && at)
        tecs_interpolator_skip(&gfx->interpolator, entity, at);
}
