// The registry of materials.
#pragma once

#include "assets/registry.h"

#include <tecs/gfx/material.h>

typedef struct tecs_material_record {
    tecs_asset asset;
    char *glsl;   // NULL while only its name is known
    bool emits;   // it may write an emission, so a frame that shows it must be lit
    bool samples; // it may call material_texture
    tecs_image textures[TECS_MATERIAL_TEXTURES];
} tecs_material_record;

extern tecs_assets tecs_materials;

static inline bool tecs_material_samples(const char *glsl)
{
    return strstr(glsl, "material_texture") != NULL;
}
