// Shadows. The occluders' heights are drawn into a map that holds the scene and every light that reaches it, and each
// light then gets a row of rays over that map. See shadow.glsl.
#pragma once

#include "render/passes/lights.h"

typedef struct tecs_shadow_pass {
    bool drawn; // in this frame
    tecs_gpu_texture heights, rays;
    int angles, lights_in_row; // of `rays`
} tecs_shadow_pass;

// This culls the view to the occluders' bounds, so it must be culled again before the scene is drawn.
bool tecs_shadows_draw(tecs_shadow_pass *shadows, tecs_pass_context *context, tecs_view *view,
                       const tecs_light_list *lights);
