// For hosts and tools: installing the renderer and giving it somewhere to draw. Games need nothing from here.
#pragma once

#include <tecs/gfx/pipeline.h>

TECS_BEGIN_C

// Adds the camera, the pipeline and the systems that draw: "gfx.begin" and "gfx.scene" at the start of Render, on
// either side of Draw, and "gfx.overlay" at the start of RenderLast. `config` may be NULL. It calls no OpenGL.
bool tecs_gfx_install(tecs_world *world, const tecs_render_config *config);
bool tecs_gfx_name_handles(tecs_world *world); // for a world without the renderer: snapshots save images by name

// Gives the renderer OpenGL's functions, through a loader such as SDL_GL_GetProcAddress. A host that makes its own
// context calls it once that is current, and before tecs_gfx_set_target. Without it, the renderer asks EGL.
bool tecs_gfx_load_opengl(void *(*address_of)(const char *name));

typedef struct tecs_target {
    uint32_t framebuffer;  // 0 is the window's
    int width, height;     // in pixels
    float density;         // pixels to a unit of the window; default 1
    bool top_down;         // its first row is the top one, as in a LÖVE canvas and unlike a window
    bool transparent;      // cleared to nothing instead of the background
    bool shared;           // other code draws too: the target is not cleared, and OpenGL's state is put back
    bool no_context;       // gives the camera a size, and draws nothing
    tecs_color background; // if it is shared: what the host clears it to, which viewports are then cleared to as well
} tecs_target;

// Call it whenever the target changes. From the first call, a context of OpenGL 3.3, OpenGL ES 3.0 or later must be
// current whenever the world renders, and when it is destroyed unless tecs_gfx_release was called.
void tecs_gfx_set_target(tecs_world *world, const tecs_target *target);
uint32_t tecs_gfx_bound_framebuffer(void); // the one that the current context draws to

// While `skip` is set, frames go by as usual but are not drawn, and the target cannot be read.
void tecs_gfx_skip(tecs_world *world, bool skip);

// Drops every GPU object; the next frame builds them again. If the context is `lost` already, it calls no OpenGL.
void tecs_gfx_release(tecs_world *world, bool lost);

// Reads the target as RGBA with straight alpha, top row first, with all that has been drawn so far.
bool tecs_gfx_read_pixels(tecs_world *world, tecs_buffer *pixels);
bool tecs_gfx_screenshot(tecs_world *world, const char *png_path);

// ---- Without a display ----

typedef struct tecs_headless tecs_headless;

tecs_headless *tecs_headless_open(int width, int height); // an EGL context, made current, with a framebuffer
bool tecs_headless_resize(tecs_headless *headless, int width, int height);
tecs_target tecs_headless_target(const tecs_headless *headless);
void tecs_headless_close(tecs_headless *headless); // after the worlds that drew with it

// A picture of any size, with the world's point (x, y) at its top left, and `scale` pixels to a world unit.
typedef struct tecs_picture {
    double x, y, scale;
    int width, height;
} tecs_picture;

// Draws the entities as they are, on a transparent ground, without parallax or lighting, and runs no system. The world
// needs a target, of any size, for its context.
bool tecs_gfx_picture(tecs_world *world, const tecs_picture *picture, tecs_buffer *pixels);
bool tecs_gfx_save_picture(tecs_world *world, const tecs_picture *picture, const char *png_path); // band by band

// ---- A host's own drawing ----
//
// In the Draw phase the host only notes what it will draw, and where in the order. "gfx.scene" then draws the frame up
// to the first thing that is the host's to do, and the host calls tecs_gfx_host_step until that gives false.

// Of the camera whose Draw phase is running. Each matrix leads to pixels: (m0 x + m2 y + m4, m1 x + m3 y + m5).
typedef struct tecs_canvas {
    int width, height;
    float matrix[6];      // from the layer's space
    float from_screen[6]; // from screen positions
} tecs_canvas;

tecs_canvas tecs_gfx_canvas(tecs_world *world, int layer);

typedef struct tecs_place {
    int layer;
    float z, x, bottom_y;
    bool needs_background; // its blend mode needs what a shared target shows already
    bool needs_surfaces;   // it needs the lit, normal and unlit surfaces, even if the scene is not lit
} tecs_place;

// Takes a place in the order of drawables. Returns its number, from 1 in each frame, or 0 if the camera hides it.
int tecs_gfx_place(tecs_world *world, const tecs_place *place);

typedef enum tecs_host_task {
    // Bind a framebuffer of this size with so many textures of RGBA8, which are top down and premultiplied. One holds
    // the picture. More are the lit colour, the normal (xyz / 2 + 0.5, y up), the emission, the ORM if there
    // are five, and the unlit colour.
    TECS_HOST_LEND,
    TECS_HOST_DRAW,   // draw what has the place of this number into those textures
    TECS_HOST_EFFECT, // run the effect of the layer of this number over the texture, and leave the result bound
} tecs_host_task;

typedef struct tecs_host_step {
    tecs_host_task task;
    int number;
    int width, height, textures;
    bool continues; // the next step is the host's too, so its draws need no flush yet
} tecs_host_step;

bool tecs_gfx_host_step(tecs_world *world, tecs_host_step *step); // with the host's earlier draws flushed

// Copies the first texture of the bound framebuffer, top down and premultiplied, over what the GPU has of an image.
bool tecs_gfx_copy_to_image(tecs_world *world, tecs_image image);

// Copies what a camera has drawn into its image in this frame to the bound framebuffer, which is as large and top down.
bool tecs_gfx_copy_from_camera(tecs_world *world, const char *name);

TECS_END_C
