// Handles as names. A handle whose type has no names is a number.
#include "assets/snapshot.h"
#include "devtools/inspect/entities.h"

#include <tecs/ecs/replug.h>
#include <tecs/tiled.h>

static const tecs_handle_names *names_of(const tecs_world *world, const tecs_type *type)
{
    const tecs_component *component = tecs_component_named(world, type->name);
    return component && component->handle_names.name_of ? &component->handle_names : NULL;
}

// An asset's name for snapshots would hold its whole definition, so assets are asked for their plain names.
static const char *name_of(const tecs_world *world, const tecs_type *type, uint32_t id)
{
    const tecs_assets *store = tecs_assets_of_handle(world, type);
    const tecs_asset *asset = store ? tecs_asset_at(store, id) : NULL;
    const tecs_handle_names *names = store ? NULL : names_of(world, type);
    return asset ? asset->name : names && id ? names->name_of(id, names->user) : NULL;
}

void tecs_write_handle(tecs_ask *ask, const char *key, const tecs_type *type, uint32_t id)
{
    const char *name = name_of(ask->world, type, id);
    if (name || !id)
        tecs_json_put_text(ask->out, key, name);
    else
        tecs_json_put_uint(ask->out, key, id);
}

// Loads the file of that name if need be. Returns 0 after tecs_fail.
static uint32_t id_of(tecs_world *world, const tecs_type *type, const tecs_handle_names *names, const char *name)
{
    tecs_assets *store = tecs_assets_of_handle(world, type);
    if (!store)
        return strcmp(type->name, "tecs_map") ? names->id_of(name, names->user) : tecs_tiled_load(world, name).id;
    tecs_asset *asset = tecs_asset_find(store, name);
    if (asset && asset->state == ASSET_LOADED)
        return tecs_asset_hold(world, asset);
    if (store->kind->read)
        return tecs_asset_hold(world, tecs_asset_load(world, store, name));
    return tecs_fail("there is no %s called %.100s", store->kind->noun, name);
}

bool tecs_read_handle(tecs_ask *ask, const tecs_type *type, const tecs_json *given, uint32_t *id)
{
    const tecs_handle_names *names = names_of(ask->world, type);
    uint64_t number = 0;
    bool is_negative = false;
    if (given->kind == TECS_JSON_NULL || (!names && tecs_json_whole(given, &number, &is_negative))) {
        if (is_negative || number > UINT32_MAX)
            return tecs_fail("must be the number of a %s", type->name);
        *id = (uint32_t)number;
        return true;
    }
    if (!names || given->kind != TECS_JSON_TEXT)
        return tecs_fail("must be the %s of a %s, or null", names ? "name" : "number", type->name);
    if (tecs_texts_equal(name_of(ask->world, type, *id), given->text))
        return true;
    size_t errors = ask->world->errors; // a wrong name is the request's error, and not the game's
    tecs_hold_errors(ask->world);
    *id = id_of(ask->world, type, names, given->text);
    ask->world->errors = errors;
    return tecs_release_errors(ask->world) && *id;
}
