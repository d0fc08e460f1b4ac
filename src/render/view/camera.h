// A world's cameras. They need no context: what a camera has on the GPU is in view_passes.h.
#pragma once

#include "animation/interpolation.h"
#include "render/view/projection.h"

#define MAIN_CAMERA "main"

// The numbers of views. Each further camera has one of its own.
enum {
    SCREEN_VIEW = 1, // shows the screen layers over the whole window, when no one camera fills that
    MAIN_VIEW,
    MOST_CAMERAS = 1024,
};

// All that a game sets, and a snapshot holds.
typedef struct tecs_camera_settings {
    Camera camera;
    tecs_camera_view view;
} tecs_camera_settings;

typedef struct tecs_camera_state {
    char *name;
    uint16_t number; // of its view
    bool removed;
    Camera *camera; // in `settings`, except that the main one is the world's resource
    tecs_camera_settings settings;
    tecs_camera_settings created_with; // shows a reload which fields the game has changed since

    Camera last_finite; // a copy from the latest frame, to fall back on when the game writes a NaN
    tecs_vec2 followed; // where the CameraTarget was in the latest frame
    tecs_vec2 heading;  // the direction in which it last moved along each axis: -1, 1, or 0 after a jump
    tecs_pose shake;    // this frame's offset
    tecs_vec2 rounding; // in pixel mode, the offset that makes up for the rounding of the followed sprite's position
} tecs_camera_state;

typedef ARRAY(tecs_camera_state *) tecs_cameras;

typedef struct tecs_camera_list {
    tecs_cameras all; // by number. A removed one waits here to be used again, so a stale pointer harms no other memory.
    tecs_cameras live; // as they were made, from the main one
    tecs_query *targets;

    // Chosen as the scene begins.
    tecs_cameras shown;               // in the order of drawing
    tecs_cameras with_draw_phase;     // those of them that the Draw phase runs for
    const tecs_camera_state *primary; // the first of those that draws into the window
    bool has_screen_view;

    tecs_target canvas;    // the host's canvas that the scene was last drawn into; without a width if there is none
    uint64_t window_frame; // the latest frame that was drawn to the window, plus one
} tecs_camera_list;

struct tecs_gfx;

// ---- In camera.c ----

bool tecs_camera_motion_install(struct tecs_gfx *gfx);
tecs_projection tecs_camera_projection(const tecs_camera_state *state, const tecs_scaling *scaling);

// ---- In camera_list.c ----

bool tecs_cameras_install(struct tecs_gfx *gfx);
void tecs_cameras_free(tecs_camera_list *cameras);
tecs_camera_state *tecs_camera_find(const struct tecs_gfx *gfx, const char *name); // NULL if there is none
tecs_camera_state *tecs_camera_add(tecs_camera_list *cameras, const char *name);   // NULL after tecs_fail
bool tecs_camera_name_is_valid(const char *name);                                  // false after tecs_fail

// ---- In camera_settings.c ----

tecs_camera_settings tecs_default_camera_settings(void);
bool tecs_camera_snapshots_install(struct tecs_gfx *gfx);

// Each field that still has the value that the camera was created with takes the edited one.
void tecs_camera_merge_edit(tecs_camera_state *state, const tecs_camera_settings *edited);

// ---- In camera_layout.c ----

const tecs_target *tecs_sizing_target(const struct tecs_gfx *gfx); // the window, as the game's logic sees it
tecs_scaling tecs_camera_scaling(const struct tecs_gfx *gfx, const tecs_camera_state *state, const tecs_target *window);
tecs_projection tecs_window_projection(const struct tecs_gfx *gfx); // of the main camera, onto all of the target
bool tecs_camera_fills_window(const tecs_camera_state *state);

// ---- In camera_order.c ----

// Chooses the frame's cameras, and has the Draw phase run once for each. Returns false after tecs_fail.
bool tecs_cameras_begin_scene(struct tecs_gfx *gfx);
const tecs_camera_state *tecs_camera_in_draw_phase(const struct tecs_gfx *gfx); // NULL outside that

// The layers that a camera leaves out, as a bit for each tecs_sort_key.layer. NULL stands for SCREEN_VIEW.
uint32_t tecs_hidden_layers(const struct tecs_gfx *gfx, const tecs_camera_state *state);

// Finds the view that shows what the game draws now on this layer, or 0 if all do. Returns false if none does.
bool tecs_choose_view(const struct tecs_gfx *gfx, int layer, uint16_t *view);
