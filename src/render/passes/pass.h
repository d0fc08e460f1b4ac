// What all passes share. A pass gets this context, the view (which points to its scene) and its own state.
#pragma once

#include "render/gfx.h"
#include "render/view/view.h"

typedef struct tecs_pass_context {
    tecs_device *device;
    tecs_programs *programs;
    tecs_gfx *gfx; // for the world's settings, clips and time, and to report errors
    tecs_render_stats *stats;

    tecs_gpu_texture backdrop, unlit_backdrop; // see tecs_pass_copy_backdrop
} tecs_pass_context;

// Where and how a view is drawn.
typedef struct tecs_pass {
    const tecs_mapping *mappings; // by space
    int width, height;
    tecs_bounds frame; // beyond which only screen space draws
    bool top_down;
    bool quick;         // it draws into a texture or a window for which the device has its `quick_rectangles`
    uint32_t features;  // GBUFFER with the surfaces that it has, MASK, LIGHTS, or none
    tecs_color ambient; // with LIGHTS, it dims the drawables that are lit
} tecs_pass;

// Describes a pass into a texture of the scene's size, and does not begin it.
tecs_pass tecs_scene_pass(const tecs_projection *projection, uint32_t features);

// Begins a pass onto a view's target. `quads` is about how many it will draw, or 0 if they are few.
tecs_pass tecs_begin_target_pass(const tecs_pass_context *context, const tecs_view *view, uint32_t quads);

// Begins a pass into all of a texture, which is top down.
tecs_pass tecs_begin_texture_pass(const tecs_pass_context *context, const tecs_gpu_texture *texture);

// Applies `pipeline` with this variant of a shader. Returns false if that does not compile.
bool tecs_pass_use(const tecs_pass_context *context, tecs_shader shader, uint32_t features, tecs_gpu_pipeline pipeline);

// Sets the uniforms that take a point to the pass's pixels. `extra` is the fourth number of UNIFORM_TARGET.
void tecs_pass_set_mapping(const tecs_device *device, const tecs_pass *pass, const tecs_mapping *mapping, float extra);

tecs_rect tecs_pass_pixels(const tecs_pass *pass, tecs_bounds region); // those whose centres lie in the region

// Copies what the pass has drawn in the region, and binds the copy, since a shader cannot read its own target.
bool tecs_pass_copy_backdrop(tecs_pass_context *context, const tecs_pass *pass, tecs_bounds region);

// In batches.c: draws the view's batches from `first` up to `end`. A batch that fails is reported and left out.
void tecs_draw_batches(tecs_pass_context *context, const tecs_view *view, const tecs_pass *pass, uint32_t first,
                       uint32_t end);

// In enlarge.c: stretches a texture over a region of the pass's pixels, and leaves out what is beyond its frame.
bool tecs_paste(const tecs_pass_context *context, const tecs_pass *pass, const tecs_gpu_texture *texture, bool top_down,
                tecs_bounds region, tecs_gpu_blend blend);

// In effects.c: runs a material over all that the view's target shows.
bool tecs_apply_effect(tecs_pass_context *context, const tecs_view *view, const Material *material);
