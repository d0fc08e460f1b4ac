// One view with all that its passes keep on the GPU. Views differ in size, so they share no textures.
#pragma once

#include "render/passes/lighting.h"
#include "render/variants.h"

// What a divider of the view's draw list stands for.
typedef struct tecs_view_break {
    tecs_sort_key key;
    int place;         // the number of a host's place, or 0 at the edge of a layer
    int effect_layer;  // the layer whose effect runs here, or 0
    uint32_t sequence; // orders those with the same key
} tecs_view_break;

typedef struct tecs_view_passes {
    tecs_view view;

    // Set in each frame.
    bool shown, culled, lit;
    bool needs_background, needs_surfaces; // see tecs_place
    bool has_own_texture;                  // it draws into `texture`, which then goes into `image`, or else `area`
    tecs_image image;
    tecs_rect area;
    ARRAY(tecs_view_break) breaks; // in the order of drawing
    ARRAY(tecs_sort_key) dividers; // their keys

    // The state of the passes, in the order of a frame.
    tecs_pass_context context;
    tecs_light_list lights;
    tecs_shadow_pass shadows;
    tecs_gbuffer own_gbuffer, lent_gbuffer, *gbuffer;
    tecs_bloom_pass bloom;
    tecs_lighting_pass lighting;
    tecs_gpu_texture own_picture, lent_picture, *picture; // the scene, when it is not drawn straight onto the target
    uint32_t lent_framebuffer;                            // which has the lent surfaces, or 0
    tecs_gpu_texture texture;

    // While a layer is drawn by itself, for its effect, this texture stands in for the target.
    tecs_gpu_texture layer_texture;
    tecs_target target_beneath;

    uint32_t atlas_generation; // in which `texture` was last copied to `image`

    tecs_compiled_variants compiled_direct, compiled_lit, compiled_mask;
} tecs_view_passes;

tecs_view_passes *tecs_view_passes_create(const tecs_pass_context *context, tecs_scene *scene, uint16_t number);
void tecs_view_passes_destroy(tecs_view_passes *passes); // which may be NULL

// The rest return false after tecs_fail. `first` and `end` count the batches of the view's draw list.

bool tecs_view_begin(tecs_view_passes *passes); // casts the shadows, and culls

// Draws batches straight onto the target. Only the ambient light reaches them.
bool tecs_view_draw_directly(tecs_view_passes *passes, uint32_t first, uint32_t end);

// The surfaces are the G-buffer if the view is lit, or else the picture. A host may have `lent` so many textures for
// them, by binding those. Resolving puts them on the target.
int tecs_view_surface_count(tecs_view_passes *passes);
bool tecs_view_begin_surfaces(tecs_view_passes *passes, int lent);
bool tecs_view_draw_surfaces(tecs_view_passes *passes, uint32_t first, uint32_t end);
bool tecs_view_resolve(tecs_view_passes *passes);

bool tecs_view_begin_layer(tecs_view_passes *passes);
bool tecs_view_end_layer(tecs_view_passes *passes);

// These copy the target to the texture that a host has bound, and back.
bool tecs_view_export(tecs_view_passes *passes);
bool tecs_view_import(tecs_view_passes *passes);

// Copies a texture, which is top down, over the atlas's copy of an image.
bool tecs_paint_image(const tecs_pass_context *context, tecs_atlas *atlas, tecs_image image,
                      const tecs_gpu_texture *texture);

// Finds the textures of the framebuffer that the host has bound.
bool tecs_borrow_textures(tecs_gpu_texture *textures, int count, int width, int height);
