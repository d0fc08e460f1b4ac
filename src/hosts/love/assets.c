// The assets behind Lua's numbers for images, sheets, fonts and materials.
#include "app/parts.h"
#include "assets/font.h"
#include "assets/image.h"
#include "assets/mesh.h"
#include "assets/sheet.h"
#include "assets/snapshot.h"
#include "base/hash.h"
#include "ecs/world.h"
#include "hosts/love/bridge.h"
#include "render/material.h"

static tecs_assets *const stores[] = {
    [TECS_LUA_ASSET_IMAGE] = &tecs_images, [TECS_LUA_ASSET_SHEET] = &tecs_sheets,
    [TECS_LUA_ASSET_FONT] = &tecs_fonts,   [TECS_LUA_ASSET_MATERIAL] = &tecs_materials,
    [TECS_LUA_ASSET_MESH] = &tecs_meshes,
};

bool tecs_lua_name_handles(tecs_world *world)
{
    return tecs_parts_name_handles(world);
}

uint32_t tecs_lua_asset_number(tecs_lua_asset kind, uint32_t id)
{
    const tecs_asset *asset = tecs_asset_at(stores[kind], id);
    if (!asset)
        return 0;
    return TECS_LUA_FIRST_ASSET_NUMBER +
           tecs_hash_word(tecs_hash_text(asset->name) + kind) % TECS_LUA_FIRST_ASSET_NUMBER;
}

const char *tecs_lua_asset_saved_name(tecs_lua_asset kind, uint32_t id)
{
    tecs_asset *asset = tecs_asset_at(stores[kind], id);
    return asset ? tecs_asset_saved_name(asset) : NULL;
}

uint32_t tecs_lua_asset_find(tecs_lua *lua, tecs_lua_asset kind, const char *name, const char *saved_name)
{
    const tecs_asset *asset = tecs_asset_find(stores[kind], name);
    if (asset && asset->state == ASSET_LOADED)
        return asset->id;

    // The snapshot may still be refused, so lines for its report are discarded for now.
    tecs_notes discarded = {0};
    lua->world->snapshot.log.held_back = &discarded;
    asset = tecs_asset_restore(lua->world, stores[kind], saved_name);
    lua->world->snapshot.log.held_back = NULL;
    tecs_notes_free(&discarded);
    return asset ? asset->id : 0;
}

void tecs_lua_asset_restore(tecs_lua *lua, tecs_lua_asset kind, const char *saved_name)
{
    tecs_asset_restore(lua->world, stores[kind], saved_name);
}
