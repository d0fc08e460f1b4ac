// Meshes: a freeform quad for each triangle.
#include "assets/mesh.h"

#include "render/drawables/freeform.h"
#include "render/drawables/sprite.h"

static tecs_free_corner corner_of(const tecs_mesh_vertex *vertex)
{
    const uint8_t *color = vertex->color;
    return (tecs_free_corner){vertex->position, vertex->uv,
                              color[0] | (uint32_t)color[1] << 8 | (uint32_t)color[2] << 16 | (uint32_t)color[3] << 24};
}

static bool build_mesh(tecs_instance_writer *writer)
{
    const Mesh2D *shown = writer->drawable->components->mesh;
    const tecs_mesh_record *mesh = tecs_asset_at(&tecs_meshes, shown->mesh.id);
    if (!mesh || !mesh->content.indices.count)
        return true;
    const tecs_atlas_image *image = tecs_atlas_find_image(writer->builder->scene->atlas, shown->image);
    if (!image)
        return false;
    const tecs_mesh_content *content = &mesh->content;
    tecs_instance_desc desc;
    tecs_freeform_desc_init(&desc, writer, content->bounds);
    desc.style.flags |= STYLE_ROUGH;
    desc_set_image(&desc, image, image->rect);
    desc_set_wrapping(&desc, tecs_address_of(shown->image), 0, 0, image->rect.width, image->rect.height);
    for (uint32_t i = 0; i < content->indices.count; i += 3) {
        tecs_free_corner corners[4];
        for (uint32_t corner = 0; corner < 3; corner++)
            corners[corner] = corner_of(&content->vertices.at[content->indices.at[i + corner]]);
        corners[3] = corners[2];
        if (!tecs_emit_freeform(writer, &desc, corners))
            return false;
    }
    return true;
}

static bool estimate_mesh(tecs_scene *scene, const tecs_drawable_components *columns, size_t row, float *extent)
{
    const tecs_mesh_record *mesh = tecs_asset_at(&tecs_meshes, columns->mesh[row].mesh.id);
    const tecs_atlas_image *image = tecs_atlas_find_image(scene->atlas, columns->mesh[row].image);
    if (!image)
        return false;
    scene->features |= image->features;
    tecs_bounds box = mesh && mesh->content.indices.count ? mesh->content.bounds : (tecs_bounds){0};
    *extent = larger(-box.left, box.right) + larger(-box.top, box.bottom);
    return true;
}

const tecs_drawable_kind tecs_mesh_kind = {.build = build_mesh, .estimate_extent = estimate_mesh};
