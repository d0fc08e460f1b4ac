// The camera's own motion: following a target, gliding, staying within bounds and shaking.
#pragma once

#include "animation/interpolation.h"
#include "render/view/projection.h"

// What the renderer keeps about a camera besides its public Camera.
typedef struct tecs_camera_state {
    Camera *resource;
    Camera last_finite; // a copy from the latest frame, to fall back on when the game writes a NaN
    tecs_query *targets;
    tecs_vec2 followed; // where the CameraTarget was in the latest frame
    tecs_vec2 heading;  // the direction in which it last moved along each axis: -1, 1, or 0 after a jump
    tecs_pose shake;    // this frame's offset
    tecs_vec2 rounding; // in pixel mode, the offset that makes up for the rounding of the followed sprite's position

    tecs_target canvas;    // the host's canvas that the scene was last drawn into; without a width if there is none
    uint64_t window_frame; // the latest frame that was drawn to the window, plus one
} tecs_camera_state;

struct tecs_gfx;

bool tecs_camera_install(struct tecs_gfx *gfx);
void tecs_camera_note_target(struct tecs_gfx *gfx);                 // as the scene begins
tecs_projection tecs_camera_projection(const struct tecs_gfx *gfx); // onto the current target
