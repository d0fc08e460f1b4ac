#pragma once

#include "gfx/asset.h"

typedef struct tecs_material_record {
    tecs_asset asset;
    char *glsl; // NULL while only its name is known
    bool emits; // it may write an emission, so a frame that shows it must be lit
} tecs_material_record;

extern tecs_assets tecs_materials;

int tecs_materials_reload(tecs_world *world, const char *path);
const char *tecs_material_name(uint32_t id, void *world);
uint32_t tecs_material_named(const char *name, void *world);
