// Cameras. Every world has a main one, and may have more. Screen positions are in the window's units, as the mouse's
// are, from the top left.
#pragma once

#include <tecs/ecs/builtin.h>
#include <tecs/gfx/image.h>

TECS_BEGIN_C

// The main camera is this resource. Write any field at any time. (x, y) is the centre of the view.
TECS_RESOURCE(Camera, (float, x), (float, y), (float, zoom, 1), (float, rotation),
              (float, lerp_speed, 8), // how quickly it follows and glides, per second; 0 is at once
              (tecs_bounds, bounds),  // the view stays inside, unless they are empty
              (float, trauma),        // from 0 to 1; the shake grows with its square
              (float, trauma_decay, 1.5F), (float, shake_intensity, 8), (float, shake_rotation, 0.03F),
              (tecs_vec2, glide), // the way still to go
              (bool, following),  // false: the next frame jumps to the CameraTarget
              TECS_PERSISTENT);

// A camera follows this entity. It rests while the entity is within the dead zone, which is given as half its size,
// and looks ahead by so many world units in the direction of travel.
TECS_COMPONENT(CameraTarget, (float, offset_x), (float, offset_y), (float, dead_zone_w), (float, dead_zone_h),
               (float, look_ahead_x), (float, look_ahead_y), (bool, active, true),
               (tecs_string, camera), // its name, or several with commas between; by default the main one
               TECS_REQUIRES(Transform2D));

// ---- The main camera ----

Camera *tecs_camera(tecs_world *world);
void tecs_camera_move(tecs_world *world, float x, float y); // glides there
void tecs_camera_shake(tecs_world *world, float trauma);    // adds to it

tecs_vec2 tecs_to_world(tecs_world *world, float screen_x, float screen_y);
tecs_vec2 tecs_to_screen(tecs_world *world, float world_x, float world_y);
tecs_bounds tecs_visible_bounds(tecs_world *world); // the box around what the camera sees

// What moves in fixed steps is drawn between its last two positions. This makes the entity's latest move a jump.
void tecs_skip_interpolation(tecs_world *world, tecs_entity entity);

// ---- Several cameras. Wherever one is named, NULL and "main" mean the main one. ----

// A part of the window. If neither its width nor its height is above 1, all four are shares of the picture. Otherwise
// they are in the window's units, and a negative x or y counts from the right or the bottom. All zero is all of it.
typedef struct tecs_viewport {
    float x, y, width, height;
} tecs_viewport;

#define TECS_LAYER(number) (1U << ((number)-1)) // its bit in a mask of layers
enum {
    TECS_ALL_LAYERS = 0xffff
};

// What a camera shows, and where. Write any field at any time.
typedef struct tecs_camera_view {
    tecs_viewport viewport;
    uint32_t layers;  // a mask
    tecs_image image; // if it has one, it draws over that image's pixels and not into the window

    // The world units that it shows at zoom 1. Without either it has the window's scale, or in an image a pixel a unit.
    float virtual_width, virtual_height;

    int order;        // cameras draw by rising order, and then as they were made; those with an image come first
    bool inactive;    // it still moves, but draws nothing
    bool transparent; // its viewport or image has no background
    bool disable_draw_phase;
} tecs_camera_view;

// Most of these are fields of Camera and tecs_camera_view.
typedef struct tecs_camera_options {
    const char *name;
    float x, y, zoom; // the zoom is 1 by default
    tecs_viewport viewport;
    uint32_t layers; // all by default
    tecs_image image;
    int image_width, image_height; // in place of `image`: makes one of this size, which has the camera's name
    float virtual_width, virtual_height;
    int order;
    bool inactive, transparent, disable_draw_phase;
} tecs_camera_options;

// A name in use keeps its camera, which starts afresh. The pointers hold until the camera is removed.
//
//     tecs_camera_create(world, .name = "minimap", .viewport = {-168, 8, 160, 90}, .zoom = 0.1F);
#define tecs_camera_create(world, ...) tecs_camera_create_raw(world, TECS_OPTIONS_(tecs_camera_options, __VA_ARGS__))
Camera *tecs_camera_create_raw(tecs_world *world, const tecs_camera_options *options);
bool tecs_camera_remove(tecs_world *world, const char *name); // unloads the image that was made for it

// These two give NULL, and report nothing, if there is no such camera.
Camera *tecs_camera_named(tecs_world *world, const char *name);
tecs_camera_view *tecs_camera_view_of(tecs_world *world, const char *name);

const char *tecs_camera_name_at(tecs_world *world, int index); // from 0, the main one; NULL past the last
const char *tecs_camera_under(tecs_world *world, float screen_x, float screen_y); // the topmost there, or NULL
const char *tecs_drawing_camera(tecs_world *world); // the Draw phase runs once for each camera; NULL outside it

// For a camera with an image, screen positions are that image's pixels.
tecs_vec2 tecs_camera_to_world(tecs_world *world, const char *name, float screen_x, float screen_y);
tecs_vec2 tecs_camera_to_screen(tecs_world *world, const char *name, float world_x, float world_y);
tecs_bounds tecs_camera_visible_bounds(tecs_world *world, const char *name);
tecs_bounds tecs_camera_screen_bounds(tecs_world *world, const char *name); // where its picture is, without any bars

// Both count as virtual layers do: from the top left of the view, at the scale of zoom 1.
tecs_vec2 tecs_view_size(tecs_world *world, const char *name);
tecs_vec2 tecs_to_view(tecs_world *world, const char *name, float screen_x, float screen_y); // such as the mouse's

TECS_END_C
