// What the renderer keeps for a world. All of it but `renderer` works without a context.
#pragma once

#include "animation/interpolation.h"
#include "base/arena.h"
#include "base/index.h"
#include "render/drawables/kind.h"
#include "render/scene/spawn_order.h"
#include "render/view/projection.h"

#include <tecs/gfx.h>

typedef struct tecs_gfx {
    tecs_world *world;
    tecs_render_config config;
    tecs_arena layer_names;
    tecs_target target;
    bool skipping; // see tecs_gfx_skip
    struct {
        tecs_bounds region;
        bool set;
    } clips[UINT8_MAX + 1];

    Camera *camera;
    tecs_query *camera_targets;
    Camera last_finite; // as it was in the latest frame, and finite
    tecs_pose shake;
    tecs_vec2 followed, heading; // the CameraTarget's last place, and the way it last went

    tecs_interpolator interpolator;
    tecs_query *dirty_chunks;

    struct {
        ARRAY(tecs_drawable_components) calls; // of the calls to tecs_draw that wait to be drawn
        tecs_arena values;
        uint64_t frame;
        bool on_top; // the scene is drawn already
    } immediate;

    struct tecs_renderer *renderer;
    tecs_index reported_errors; // their hashes
    bool starved, was_starved;  // of memory, in this frame and in the one before
} tecs_gfx;

tecs_gfx *tecs_gfx_of(tecs_world *world, const char *caller); // NULL if not installed; reported unless `caller` is NULL
const tecs_gfx *tecs_gfx_to_read(tecs_world *world, const char *caller); // which a parallel system may do too

bool tecs_gfx_report_once(tecs_gfx *gfx); // reports tecs_error(), unless an earlier frame has; returns false

bool tecs_camera_install(tecs_gfx *gfx);
tecs_projection tecs_camera_projection(const tecs_gfx *gfx);
float tecs_gfx_lag(const tecs_gfx *gfx); // how much of the way back to the previous step things are drawn

// A minimised window may have no pixels.
static inline bool tecs_gfx_shows(const tecs_gfx *gfx)
{
    return !gfx->skipping && gfx->target.width && gfx->target.height;
}

// These do nothing without a context.
void tecs_gfx_draw_scene(tecs_gfx *gfx);
void tecs_gfx_draw_on_top(tecs_gfx *gfx);
void tecs_gfx_drop(tecs_gfx *gfx, bool lost);

void tecs_gfx_consume_dirty_tags(tecs_gfx *gfx);

void tecs_immediate_clear(tecs_gfx *gfx);

// Replaces what the scene holds with the waiting calls, in screen space and in the order in which they were made.
void tecs_immediate_build_overlay(tecs_gfx *gfx, struct tecs_scene *scene);

static inline tecs_pose tecs_drawn_pose(const tecs_gfx *gfx, tecs_entity entity, const Transform2D *at, float lag)
{
    tecs_pose back = tecs_offset_to_previous(&gfx->interpolator, entity, at);
    return (tecs_pose){at->x + back.x * lag, at->y + back.y * lag, at->rotation + back.rotation * lag};
}
