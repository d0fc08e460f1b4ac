// Moving the cameras in each frame: following a target, gliding, staying within bounds and shaking.
#include "assets/image.h"
#include "render/gfx.h"

#include <string.h>
#include <tecs/ecs/order.h>
#include <tecs/math.h>

float tecs_gfx_lag(const tecs_gfx *gfx)
{
    return gfx->config.disable_interpolation ? 0 : 1 - (float)tecs_time(gfx->world)->alpha;
}

// Keeps an eye that sees from `before` to `after` inside the limits, or centres it if they are too narrow.
static float confined(float eye, float before, float after, float low, float high)
{
    return after - before >= high - low ? (low + high - before - after) / 2 : clamped(eye, low - before, high - after);
}

static void confine(const tecs_scaling *scaling, Camera *camera)
{
    tecs_bounds limits = camera->bounds;
    if (bounds_empty(limits))
        return;
    Camera centred = {.zoom = camera->zoom, .rotation = camera->rotation};
    tecs_projection projection = tecs_projection_of(scaling, &centred);
    tecs_bounds sees = tecs_projection_visible(&projection);
    camera->x = confined(camera->x, sees.left, sees.right, limits.left, limits.right);
    camera->y = confined(camera->y, sees.top, sees.bottom, limits.top, limits.bottom);
}

// A NaN would otherwise stay in the camera for good, and nothing would be drawn again.
static void replace_non_finite(const tecs_camera_state *state, Camera *camera)
{
    camera->x = finite_or(camera->x, state->last_finite.x);
    camera->y = finite_or(camera->y, state->last_finite.y);
    camera->zoom = finite_or(camera->zoom, state->last_finite.zoom);
    camera->rotation = finite_or(camera->rotation, state->last_finite.rotation);
    camera->glide = (tecs_vec2){finite_or(camera->glide.x, 0), finite_or(camera->glide.y, 0)};
}

tecs_projection tecs_camera_projection(const tecs_camera_state *state, const tecs_scaling *scaling)
{
    Camera camera = *state->camera;
    replace_non_finite(state, &camera);
    camera.x += state->rounding.x;
    camera.y += state->rounding.y;
    confine(scaling, &camera);
    camera.x += state->shake.x;
    camera.y += state->shake.y;
    camera.rotation += state->shake.rotation;
    replace_non_finite(state, &camera);
    return tecs_projection_of(scaling, &camera);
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
    Camera *camera = state->camera;
    tecs_vec2 position = {pose.x + target->offset_x, pose.y + target->offset_y};
    tecs_vec2 step = {position.x - state->followed.x, position.y - state->followed.y};
    state->followed = position;

    const float longest_glide = 500; // world units
    if (!camera->following || !(tecs_hypot(step.x, step.y) <= longest_glide)) {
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

// Whether a list of names, with commas and perhaps spaces between them, has this one.
static bool lists_name(const char *list, const char *name)
{
    size_t length = strlen(name);
    for (;; list++) {
        list += strspn(list, " ");
        if (strncmp(list, name, length) == 0 && strchr(",", list[length + strspn(list + length, " ")]))
            return true;
        if (!(list = strchr(list, ',')))
            return false;
    }
}

// Returns the entity that it follows, or 0.
static tecs_entity follow_first_target(tecs_gfx *gfx, tecs_camera_state *state)
{
    tecs_each (rows, gfx->cameras.targets) {
        const Transform2D *at = tecs_column(rows, Transform2D);
        const CameraTarget *targets = tecs_column(rows, CameraTarget);
        for (int i = 0; i < rows->count; i++) {
            const char *names = targets[i].camera && *targets[i].camera ? targets[i].camera : MAIN_CAMERA;
            if (targets[i].active && lists_name(names, state->name)) {
                follow(state, tecs_drawn_pose(gfx, rows->entities[i], &at[i], tecs_gfx_lag(gfx)), &targets[i]);
                return rows->entities[i];
            }
        }
    }
    return 0;
}

static void glide(Camera *camera, float dt)
{
    float share = camera->lerp_speed > 0 ? 1 - (float)tecs_exp(-camera->lerp_speed * dt) : 1;
    if (tecs_hypot(camera->glide.x, camera->glide.y) * camera->zoom < 0.01F)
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
static void match_rounding(tecs_gfx *gfx, tecs_camera_state *state, tecs_entity target, tecs_vec2 target_step)
{
    const Camera *camera = state->camera, *before = &state->last_finite;
    bool applies = target && before->following && camera->rotation == 0 && camera->zoom > 0;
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
    return (float)(0.6 * tecs_sin(time * 61 + phase) + 0.4 * tecs_sin(time * 97 + phase * 3));
}

static void shake(tecs_camera_state *state, double time, float dt)
{
    Camera *camera = state->camera;
    float strength = camera->trauma * camera->trauma;
    state->shake = (tecs_pose){strength * camera->shake_intensity * wobble(time, 1),
                               strength * camera->shake_intensity * wobble(time * 1.13, 2),
                               strength * camera->shake_rotation * wobble(time * 0.87, 4)};
    camera->trauma = clamped(camera->trauma - camera->trauma_decay * dt, 0, 1);
}

static void move_camera(tecs_gfx *gfx, tecs_camera_state *state, float dt)
{
    Camera *camera = state->camera;
    tecs_scaling scaling = tecs_camera_scaling(gfx, state, tecs_sizing_target(gfx));
    replace_non_finite(state, camera);
    tecs_vec2 from = state->followed;
    tecs_entity target = follow_first_target(gfx, state);
    camera->following = target != 0;
    glide(camera, dt);
    tecs_vec2 unconfined = {camera->x, camera->y};
    confine(&scaling, camera);
    replace_non_finite(state, camera);
    match_rounding(gfx, state, scaling.pixel_mode ? target : 0,
                   (tecs_vec2){state->followed.x - from.x, state->followed.y - from.y});
    // At its bounds, the view lies exactly against them.
    if (camera->x != unconfined.x)
        state->rounding.x = 0;
    if (camera->y != unconfined.y)
        state->rounding.y = 0;
    state->last_finite = *camera;
    shake(state, tecs_time(gfx->world)->time, dt);
}

static void move_cameras(tecs_world *world, float dt)
{
    tecs_gfx *gfx = tecs_user(world);
    tecs_interpolator_update_children(&gfx->interpolator); // a target may be a child
    ARRAY_EACH (state, gfx->cameras.live)
        move_camera(gfx, *state, dt);
}

bool tecs_camera_motion_install(tecs_gfx *gfx)
{
    gfx->cameras.targets = tecs_query_create(gfx->world, .include = TECS_TYPES(Transform2D, CameraTarget));
    return gfx->cameras.targets && tecs_add_system(gfx->world, .name = "gfx.camera", .phase = TECS_RENDER_FIRST,
                                                   .order = TECS_ORDER_CAMERA, .run = move_cameras, .user = gfx);
}

void tecs_camera_move(tecs_world *world, float x, float y)
{
    Camera *camera = tecs_gfx_of(world, __func__) ? tecs_camera(world) : NULL;
    if (camera)
        camera->glide = (tecs_vec2){x - camera->x, y - camera->y};
}

void tecs_camera_shake(tecs_world *world, float trauma)
{
    Camera *camera = tecs_gfx_of(world, __func__) ? tecs_camera(world) : NULL;
    if (camera)
        camera->trauma = clamped(camera->trauma + trauma, 0, 1);
}

void tecs_skip_interpolation(tecs_world *world, tecs_entity entity)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    const Transform2D *at = tecs_get(world, entity, Transform2D);
    if (gfx && at)
        tecs_interpolator_skip(&gfx->interpolator, entity, at);
}
