// Uploading and binding the textures that shaders/material_texture.glsl reads.
#include "render/material_textures.h"

#include "render/gfx.h"
#include "render/material.h"

void tecs_material_upload_textures(tecs_atlas *atlas, uint32_t material)
{
    const tecs_material_record *record = tecs_asset_at(&tecs_materials, material);
    for (int i = 0; record && record->samples && i < TECS_MATERIAL_TEXTURES; i++)
        if (!tecs_atlas_find_image(atlas, record->textures[i]))
            tecs_gfx_report_once(tecs_gfx_of(atlas->world, NULL));
}

void tecs_materials_upload_textures(tecs_atlas *atlas)
{
    for (uint32_t material = 1; material <= tecs_materials.records.count; material++)
        tecs_material_upload_textures(atlas, material);
}

void tecs_material_bind_textures(const tecs_atlas *atlas, uint32_t material)
{
    const tecs_material_record *record = tecs_asset_at(&tecs_materials, material);
    if (!record || !record->samples)
        return;
    float regions[TECS_MATERIAL_TEXTURES][8];
    for (int i = 0; i < TECS_MATERIAL_TEXTURES; i++) {
        uint32_t id = record->textures[i].id;
        const tecs_image_record *image = tecs_asset_at(&tecs_images, id);
        tecs_atlas_rect rect =
            id < atlas->images.count && atlas->images.at[id].known ? atlas->images.at[id].rect : WHITE_TEXEL;
        float address = image ? (float)image->address : 0, filter = image ? (float)image->filter : 0;
        memcpy(regions[i], (float[8]){rect.x, rect.y, rect.width, rect.height, address, filter}, sizeof regions[i]);
        tecs_gpu_texture_bind(atlas->device, SAMPLER_EXTRA + i, &atlas->pages.at[rect.page].planes[PLANE_COLOR], false);
    }
    tecs_gpu_set_uniforms(atlas->device, UNIFORM_TEXTURES, regions[0], 2 * TECS_MATERIAL_TEXTURES);
}
