#include "gfx/material.h"

#include "gfx/gfx.h"
#include "gfx/programs.h"

#include <string.h>

tecs_assets tecs_materials = {.record_size = sizeof(tecs_material_record)};

static void free_material(void *record)
{
    free(((tecs_material_record *)record)->glsl);
}

__attribute__((destructor(101))) static void free_materials(void)
{
    tecs_assets_free(&tecs_materials, free_material);
}

static uint32_t store(tecs_world *world, const char *name, const char *glsl, const char *path)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (strncmp(glsl, byte_order_mark, strlen(byte_order_mark)) == 0)
        glsl += strlen(byte_order_mark);
    uint32_t id = tecs_asset_reserve(&tecs_materials, name);
    tecs_material_record *material = tecs_asset_at(&tecs_materials, id);
    if (!material)
        return 0;
    // A file that does not compile is remembered too, so that the save that mends it is noticed.
    tecs_asset_set_origin(&material->asset, world, path);
    if (material->glsl && strcmp(material->glsl, glsl) == 0)
        return id;
    const tecs_gfx *gfx = world ? tecs_gfx_of(world, NULL) : NULL;
    if (gfx && !gfx->target.no_context && !tecs_material_compiles(name, glsl))
        return 0;
    char *copy = strdup(glsl);
    if (!copy)
        return tecs_fail("%s: out of memory", name);
    free(material->glsl);
    material->glsl = copy;
    material->emits = strstr(glsl, "emission") != NULL;
    tecs_asset_touch(&tecs_materials, &material->asset);
    return id;
}

static uint32_t load(tecs_world *world, const char *given)
{
    tecs_path path;
    tecs_buffer file = {0};
    uint32_t id = 0;
    if (tecs_path_normalise(&path, given) && tecs_root_read(tecs_asset_root(world), path.text, &file))
        id = store(world, path.text, (const char *)file.data, path.text);
    tecs_buffer_free(&file);
    return id;
}

tecs_material tecs_material_load(tecs_world *world, const char *path)
{
    uint32_t id = path ? load(world, path) : tecs_fail("tecs_material_load: no path was given");
    return (tecs_material){id ? id : tecs_asset_report(world)};
}

tecs_material tecs_material_create(tecs_world *world, const char *name, const char *glsl)
{
    uint32_t id =
        name && glsl ? store(world, name, glsl, NULL) : tecs_fail("tecs_material_create: needs a name and code");
    return (tecs_material){id ? id : tecs_asset_report(world)};
}

int tecs_materials_reload(tecs_world *world, const char *path)
{
    if (!tecs_asset_came_from(tecs_asset_at(&tecs_materials, tecs_asset_find(&tecs_materials, path)), world, path))
        return 0;
    return load(world, path) ? 1 : -1;
}

const char *tecs_material_name(uint32_t id, void *world)
{
    (void)world;
    return tecs_asset_name(&tecs_materials, id);
}

uint32_t tecs_material_named(const char *name, void *world)
{
    const tecs_material_record *known = tecs_asset_at(&tecs_materials, tecs_asset_find(&tecs_materials, name));
    if ((!known || !known->glsl) && tecs_root_has(tecs_asset_root(world), name))
        return load(world, name);
    return tecs_asset_reserve(&tecs_materials, name); // the game may create it later
}
