// The registry of materials.
#pragma once

#include "assets/registry.h"

typedef struct tecs_material_record {
    tecs_asset asset;
    char *glsl; // NULL while only its name is known
    bool emits; // it may write an emission, so a frame that shows it must be lit
} tecs_material_record;

extern tecs_assets tecs_materials;
