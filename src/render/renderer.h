// All that a world keeps in an OpenGL context. It can be dropped at any time, and is built again from the world.
#pragma once

#include "gpu/gl/state.h"
#include "render/passes/lighting.h"
#include "render/scene/scene_sync.h"
#include "render/view/cull.h"

// The attachments of a lit scene. The first four are those of tecs_plane.
enum {
    SURFACE_UNLIT = PLANE_COUNT,
    SURFACE_COUNT,
};

// What the host has drawn in this frame's Draw phase.
typedef struct tecs_host_canvas {
    GLuint lit, normal, unlit, depth;
    ARRAY(tecs_divider) dividers;
    float nearest; // of their depths
} tecs_host_canvas;

typedef struct tecs_renderer {
    tecs_gfx *gfx;
    tecs_device device;
    tecs_gl_state saved;
    tecs_programs programs;
    tecs_atlas atlas;
    tecs_scene scene, overlay_scene; // the entities, and what is drawn on top of them
    tecs_view view, overlay;         // of those two
    tecs_scene_sync sync;
    tecs_lighting_state lighting;
    tecs_host_canvas canvas;
    tecs_gpu_texture surfaces[SURFACE_COUNT], picture, backdrops[2];
    uint32_t surfaces_in_use; // their features; one that leaves the view stays, or every shader would be compiled anew
    bool mixes_kinds;         // a lit batch has had sprites with tiles or shapes
    tecs_render_stats stats;
    bool culled; // the view holds the latest frame's result
} tecs_renderer;

// Every use of OpenGL lies between these two. The first gives NULL if there is no context, or after a complaint.
tecs_renderer *tecs_renderer_enter(tecs_gfx *gfx);
void tecs_renderer_leave(tecs_renderer *renderer);

// Where a view is drawn.
typedef struct tecs_pass {
    const tecs_mapping *mappings; // by space
    int width, height;
    tecs_bounds frame; // beyond which only screen space draws
    bool top_down;
    bool by_depth;     // each batch takes its place among the host's pixels
    uint32_t features; // GBUFFER with the surfaces that it has, MASK, or LIGHTS to dim what is lit by the ambient light
    GLuint multisampled; // the framebuffer, if it is one that only a blit can read
} tecs_pass;

// In paint.c. These draw into the framebuffer that is bound.
void tecs_paint(tecs_renderer *renderer, const tecs_view *view, const tecs_pass *pass, uint32_t first, uint32_t end);
void tecs_pass_scissor(const tecs_pass *pass, tecs_bounds region);
bool tecs_pass_copy(tecs_renderer *renderer, const tecs_pass *pass, tecs_bounds region); // to the backdrop's sampler
void tecs_pass_uniforms(const tecs_pass *pass, const tecs_program *program, const tecs_mapping *mapping, float extra);

// In frame.c.
tecs_pass tecs_target_pass(const tecs_projection *projection, const tecs_target *target); // binds its framebuffer
tecs_cull_bounds tecs_cull_bounds_of(const tecs_projection *projection);
bool tecs_draw_plainly(tecs_renderer *renderer, const tecs_projection *projection,
                       const tecs_gpu_texture *into); // on a clear ground

// In canvas.c: draws the batches up to `end`, with the host's pixels among them.
bool tecs_paint_with_canvas(tecs_renderer *renderer, tecs_pass pass, uint32_t end);
