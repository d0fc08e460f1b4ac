// The camera. Screen positions are in the window's units, as the mouse's are, from the top left.
#pragma once

#include <tecs/ecs/builtin.h>

TECS_BEGIN_C

// Write any field at any time. (x, y) is the centre of the view.
TECS_RESOURCE(Camera, (float, x), (float, y), (float, zoom, 1), (float, rotation),
              (float, lerp_speed, 8), // how quickly it follows and glides, per second; 0 is at once
              (tecs_bounds, bounds),  // the view stays inside, unless they are empty
              (float, trauma),        // from 0 to 1; the shake grows with its square
              (float, trauma_decay, 1.5F), (float, shake_intensity, 8), (float, shake_rotation, 0.03F),
              (tecs_vec2, glide), // the way still to go
              (bool, following),  // false: the next frame jumps to the CameraTarget
              TECS_PERSISTENT);

// The camera follows this entity. It rests while the entity is within the dead zone, which is given as half its size,
// and looks ahead by so many world units in the direction of travel.
TECS_COMPONENT(CameraTarget, (float, offset_x), (float, offset_y), (float, dead_zone_w), (float, dead_zone_h),
               (float, look_ahead_x), (float, look_ahead_y), (bool, active, true), TECS_REQUIRES(Transform2D));

Camera *tecs_camera(tecs_world *world);
void tecs_camera_move(tecs_world *world, float x, float y); // glides there
void tecs_camera_shake(tecs_world *world, float trauma);    // adds to it

tecs_vec2 tecs_to_world(tecs_world *world, float screen_x, float screen_y);
tecs_vec2 tecs_to_screen(tecs_world *world, float world_x, float world_y);
tecs_bounds tecs_visible_bounds(tecs_world *world); // the box around what the camera sees

// What moves in fixed steps is drawn between its last two positions. This makes the entity's latest move a jump.
void tecs_skip_interpolation(tecs_world *world, tecs_entity entity);

TECS_END_C
