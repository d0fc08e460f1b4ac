// A material's own textures. They are read from the atlas, like any other image.
#pragma once

#include "render/scene/atlas.h"

// Put the textures of one material, or of all, into the atlas. That must not happen within a pass. One that does not
// fit is reported, and reads as white.
void tecs_material_upload_textures(tecs_atlas *atlas, uint32_t material);
void tecs_materials_upload_textures(tecs_atlas *atlas);

void tecs_material_bind_textures(const tecs_atlas *atlas, uint32_t material); // for the pipeline's program
