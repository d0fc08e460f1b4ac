// Materials: GLSL of your own, which changes each pixel of a drawable before it is lit. See docs/rendering.md.
//
//     void material(inout Surface surface) { surface.color.rgb *= surface.params.x; }
#pragma once

#include <tecs/gfx/image.h>

TECS_BEGIN_C

TECS_HANDLE(tecs_material);

// Code that does not compile is reported with its file and line: here if the world has a target, or else when it is
// first drawn. A name in use keeps its handle, and gets the new code if that compiles. `world` may be NULL.
tecs_material tecs_material_load(tecs_world *world, const char *path);
tecs_material tecs_material_create(tecs_world *world, const char *name, const char *glsl);
void tecs_material_unload(tecs_material material); // it has no effect until it is loaded or created again

enum {
    TECS_MATERIAL_TEXTURES = 4
};

// The code reads this image with material_texture(index, uv), by the image's filter and address. `index` counts from 0.
bool tecs_material_set_texture(tecs_world *world, tecs_material material, int index, tecs_image image);

TECS_COMPONENT(Material, (tecs_material, id), (float, p0), (float, p1), (float, p2), (float, p3));

TECS_END_C
