// Materials as assets: their code, from a file or from a call, and how snapshots save it.
#include "render/material.h"
#include "base/bom.h"

#include "assets/snapshot.h"
#include "base/hash.h"
#include "base/memory.h"
#include "render/gfx.h"
#include "render/programs.h"

#include <string.h>
#include <tecs/ecs/embed.h>

static void clear_material(void *record)
{
    tecs_material_record *material = record;
    tecs_free(material->glsl);
    material->glsl = NULL;
    material->emits = false;
}

static bool set_code(tecs_world *world, tecs_material_record *material, const char *glsl)
{
    if (material->glsl && strcmp(material->glsl, glsl) == 0)
        return true;
    const tecs_gfx *gfx = world ? tecs_gfx_of(world, NULL) : NULL;
    if (gfx && !gfx->target.no_context && !tecs_material_compiles(material->asset.name, glsl))
        return false;
    char *copy = tecs_strdup(glsl);
    if (!copy)
        return tecs_out_of_memory(material->asset.name);
    tecs_free(material->glsl);
    material->glsl = copy;
    material->emits = strstr(glsl, "emission") != NULL;
    tecs_asset_set_loaded(&material->asset);
    return true;
}

static bool read_material(tecs_world *world, void *record, const char *path)
{
    tecs_material_record *material = record;
    tecs_buffer file = {0};
    bool read =
        tecs_root_read(tecs_asset_root(world), path, &file) && tecs_asset_set_origin(&material->asset, world, path);
    if (read) { // a file that does not compile is remembered too, so that the save that mends it is noticed
        read = set_code(world, material, (const char *)file.data + tecs_bom_length((const char *)file.data));
        material->asset.failed = !read;
    }
    tecs_buffer_free(&file);
    return read;
}

static bool create(tecs_world *world, tecs_material_record *material, const char *glsl)
{
    return set_code(world, material, glsl) && tecs_asset_set_origin(&material->asset, world, NULL);
}

static bool write_definition(void *record, tecs_buffer *out)
{
    const tecs_material_record *material = record;
    return material->asset.path || !material->glsl || tecs_append_text(out, material->glsl);
}

static bool read_definition(tecs_world *world, void *record, tecs_span *from)
{
    tecs_material_record *material = record;
    const char *glsl;
    if (!tecs_definition_take_text(from, &glsl))
        return false;
    material->asset.digest = tecs_hash_text(glsl);
    return create(world, material, glsl);
}

static const tecs_asset_kind material_kind = {
    .noun = "material",
    .record_size = sizeof(tecs_material_record),
    .read = read_material,
    .clear = clear_material,
    .write_definition = write_definition,
    .read_definition = read_definition,
};
tecs_assets tecs_materials = {.kind = &material_kind};

__attribute__((destructor(101))) static void free_materials(void)
{
    tecs_assets_free(&tecs_materials);
}

// Unlike other assets, a material is read at each call, so a game can take in edits without `tecs dev`.
tecs_material tecs_material_load(tecs_world *world, const char *path)
{
    if (world && tecs_refuse_in_parallel(world, __func__))
        return (tecs_material){0};
    tecs_path normal;
    bool named = path ? tecs_path_normalise(&normal, path) : tecs_fail("tecs_material_load: no path was given");
    tecs_material_record *material = named ? tecs_asset_reserve(&tecs_materials, normal.text) : NULL;
    bool read = material && read_material(world, material, normal.text);
    return (tecs_material){tecs_asset_hold(world, read ? material : NULL)};
}

tecs_material tecs_material_create(tecs_world *world, const char *name, const char *glsl)
{
    if (world && tecs_refuse_in_parallel(world, __func__))
        return (tecs_material){0};
    if (!name || !glsl) {
        tecs_fail("tecs_material_create: needs a name and code");
        return (tecs_material){tecs_asset_report(world)};
    }
    glsl += tecs_bom_length(glsl);
    tecs_material_record *material = tecs_asset_reserve(&tecs_materials, name);
    if (!material || !create(world, material, glsl))
        return (tecs_material){tecs_asset_report(world)};
    tecs_asset_define(world, &material->asset, tecs_hash_text(glsl));
    return (tecs_material){tecs_asset_hold(world, material)};
}

void tecs_material_unload(tecs_material material)
{
    tecs_asset_unload(&tecs_materials, material.id);
}
