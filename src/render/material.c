// Materials as assets: their code, from a file or from a call, and how snapshots save it.
#include "render/material.h"
#include "base/bom.h"

#include "assets/image.h"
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
    material->emits = material->samples = false;
    memset(material->textures, 0, sizeof material->textures);
}

// Code that only the web would refuse still runs here, since games and their snapshots hold such code. A target that
// is shared is LÖVE's, whose games do not go to the web.
static bool check_code(const tecs_gfx *gfx, const char *name, const char *glsl)
{
    if (!tecs_material_compiles(name, glsl))
        return false;
    if (!gfx->target.shared && !tecs_material_suits_the_web(name, glsl))
        tecs_log("%s", tecs_error());
    return true;
}

static bool set_code(tecs_world *world, tecs_material_record *material, const char *glsl)
{
    if (material->glsl && strcmp(material->glsl, glsl) == 0)
        return true;
    const tecs_gfx *gfx = world ? tecs_gfx_of(world, NULL) : NULL;
    if (gfx && !gfx->target.no_context && !check_code(gfx, material->asset.name, glsl))
        return false;
    char *copy = tecs_strdup(glsl);
    if (!copy)
        return tecs_out_of_memory(material->asset.name);
    tecs_free(material->glsl);
    material->glsl = copy;
    material->emits = strstr(glsl, "emission") != NULL;
    material->samples = tecs_material_samples(glsl);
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

// It does not touch the asset, since that would compile its shaders and build the scene again.
static bool set_textures(tecs_material_record *material, const tecs_image textures[TECS_MATERIAL_TEXTURES])
{
    tecs_asset_uses uses = {0};
    for (int i = 0; i < TECS_MATERIAL_TEXTURES; i++) {
        tecs_asset *image = tecs_asset_at(&tecs_images, textures[i].id);
        if (image && !tecs_asset_use(&uses, image)) {
            tecs_asset_drop(&uses);
            return false;
        }
    }
    tecs_asset_set_uses(&material->asset, &uses);
    memcpy(material->textures, textures, sizeof material->textures);
    material->asset.saved_name.size = 0;
    return true;
}

// The definition is the code, or "" for a file. If the material reads textures, their names follow.
static bool write_definition(void *record, tecs_buffer *out)
{
    const tecs_material_record *material = record;
    if (!material->glsl || (material->asset.path && !material->samples))
        return true;
    bool ok = tecs_append_text(out, material->asset.path ? "" : material->glsl);
    for (int i = 0; ok && material->samples && i < TECS_MATERIAL_TEXTURES; i++)
        ok = tecs_definition_put_asset(out, tecs_asset_at(&tecs_images, material->textures[i].id));
    return ok;
}

static bool read_textures(tecs_world *world, tecs_material_record *material, tecs_span *from)
{
    tecs_image textures[TECS_MATERIAL_TEXTURES] = {0};
    for (int i = 0; i < TECS_MATERIAL_TEXTURES; i++) {
        const char *name;
        if (!tecs_definition_take_text(from, &name))
            return false;
        const tecs_asset *image = *name ? tecs_asset_restore(world, &tecs_images, name) : NULL;
        textures[i].id = image ? image->id : 0;
    }
    return set_textures(material, textures);
}

static bool read_definition(tecs_world *world, void *record, tecs_span *from)
{
    tecs_material_record *material = record;
    const char *glsl;
    if (!tecs_definition_take_text(from, &glsl))
        return false;
    if (*glsl)
        material->asset.digest = tecs_hash_text(glsl);
    bool has_code = *glsl ? create(world, material, glsl) : material->glsl || tecs_asset_recreate(world, record);
    return has_code && (!from->left || read_textures(world, material, from));
}

static size_t bytes_of(const void *record)
{
    const char *glsl = ((const tecs_material_record *)record)->glsl;
    return glsl ? strlen(glsl) : 0;
}

static const tecs_asset_kind material_kind = {
    .noun = "material",
    .record_size = sizeof(tecs_material_record),
    .read = read_material,
    .clear = clear_material,
    .write_definition = write_definition,
    .read_definition = read_definition,
    .bytes = bytes_of,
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

bool tecs_material_set_texture(tecs_world *world, tecs_material material, int index, tecs_image image)
{
    if (world && tecs_refuse_in_parallel(world, __func__))
        return false;
    tecs_material_record *record = tecs_asset_at(&tecs_materials, material.id);
    if (!record || (image.id && !tecs_asset_at(&tecs_images, image.id)))
        return tecs_fail("%s: there is no such %s", __func__, record ? "image" : "material") ||
               tecs_asset_report(world);
    if (index < 0 || index >= TECS_MATERIAL_TEXTURES)
        return tecs_fail("%s: the index is %d, and must be from 0 to %d", __func__, index,
                         TECS_MATERIAL_TEXTURES - 1) ||
               tecs_asset_report(world);
    tecs_image textures[TECS_MATERIAL_TEXTURES];
    memcpy(textures, record->textures, sizeof textures);
    record->asset.changed |= textures[index].id && textures[index].id != image.id && tecs_asset_in_play(world);
    textures[index] = image;
    return set_textures(record, textures) || tecs_asset_report(world);
}

void tecs_material_unload(tecs_material material)
{
    tecs_asset_unload(&tecs_materials, material.id);
}
