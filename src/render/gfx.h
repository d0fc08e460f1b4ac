// What the renderer keeps for a world. All of it but `renderer` works without a context.
#pragma once

#include "animation/interpolation.h"
#include "base/arena.h"
#include "base/index.h"
#include "render/drawables/kind.h"
#include "render/pieces.h"
#include "render/scene/spawn_order.h"
#include "render/view/camera.h"

#include <tecs/gfx.h>

// Where a host will draw something of its own.
typedef struct tecs_host_place {
    tecs_place place;
    uint16_t view;
} tecs_host_place;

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

    tecs_layer_effect effects[TECS_LAYERS + 1];

    tecs_camera_list cameras;
    ARRAY(tecs_host_place) places; // of this frame
    tecs_interpolator interpolator;
    tecs_query *dirty_chunks;

    struct {
        ARRAY(tecs_drawable_components) calls; // to tecs_draw, which wait to be drawn
        tecs_arena values;                     // holds their components
        uint64_t frame;                        // in which they were made
        bool on_top;                           // the scene has been drawn, so calls go to the overlay
    } immediate;
    tecs_piece_list pieces;

    struct tecs_renderer *renderer;
    tecs_index reported_errors; // their hashes
    bool starved, was_starved;  // memory ran out in this frame, and in the one before
} tecs_gfx;

tecs_gfx *tecs_gfx_of(tecs_world *world, const char *caller); // NULL if not installed; reported unless `caller` is NULL
const tecs_gfx *tecs_gfx_to_read(tecs_world *world, const char *caller); // is allowed in parallel systems too

bool tecs_gfx_report_once(tecs_gfx *gfx); // reports tecs_error() unless it has before; returns false

// How far drawing lags behind the latest fixed step: from 0, at that step, to 1, at the one before.
float tecs_gfx_lag(const tecs_gfx *gfx);

// A minimised window may have no pixels.
static inline bool tecs_gfx_shows(const tecs_gfx *gfx)
{
    return !gfx->skipping && gfx->target.width && gfx->target.height;
}

// These do nothing without a context.
void tecs_gfx_draw_scene(tecs_gfx *gfx);
void tecs_gfx_draw_pieces(tecs_gfx *gfx);
void tecs_gfx_draw_on_top(tecs_gfx *gfx);
void tecs_gfx_drop(tecs_gfx *gfx, bool lost);

// Turns each DirtyTileChunk tag into a change of its TileChunk.
void tecs_gfx_consume_dirty_tags(tecs_gfx *gfx);

void tecs_immediate_clear(tecs_gfx *gfx);

// Replaces what the scene holds with the waiting calls, in screen space and in the order in which they were made.
void tecs_immediate_build_overlay(tecs_gfx *gfx, struct tecs_scene *scene);

// Where an entity is drawn, after interpolation.
static inline tecs_pose tecs_drawn_pose(const tecs_gfx *gfx, tecs_entity entity, const Transform2D *at, float lag)
{
    return tecs_interpolated_pose(&gfx->interpolator, entity, at, lag);
}
