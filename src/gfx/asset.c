#include "gfx/asset.h"

#include "base/hash.h"

#include <string.h>

void *tecs_asset_at(const tecs_assets *store, uint32_t id)
{
    return id && id <= store->records.count ? store->records.at[id - 1] : NULL;
}

uint32_t tecs_asset_find(const tecs_assets *store, const char *name)
{
    uint64_t hash = tecs_hash_text(name);
    for (uint32_t probe = 0, id; (id = tecs_index_next(&store->by_name, hash, &probe));)
        if (strcmp(store->records.at[id - 1]->name, name) == 0)
            return id;
    return 0;
}

uint32_t tecs_asset_reserve(tecs_assets *store, const char *name)
{
    uint32_t id = tecs_asset_find(store, name);
    if (id)
        return id;
    id = store->records.count + 1;
    tecs_asset *asset = calloc(1, store->record_size);
    char *copy = strdup(name);
    if (!asset || !copy || !ARRAY_RESERVE(store->records, id) ||
        !tecs_index_add(&store->by_name, tecs_hash_text(name), id)) {
        free(asset);
        free(copy);
        return tecs_fail("%s: out of memory", name);
    }
    asset->name = copy;
    store->records.at[store->records.count++] = asset;
    return id;
}

const char *tecs_asset_name(const tecs_assets *store, uint32_t id)
{
    const tecs_asset *asset = tecs_asset_at(store, id);
    return asset ? asset->name : NULL;
}

void tecs_asset_touch(tecs_assets *store, tecs_asset *asset)
{
    asset->revision = ++store->revision;
}

void tecs_assets_free(tecs_assets *store, void (*free_contents)(void *record))
{
    ARRAY_EACH (asset, store->records) {
        free_contents(*asset);
        free((*asset)->name);
        free(*asset);
    }
    free(store->records.at);
    tecs_index_free(&store->by_name);
    *store = (tecs_assets){.record_size = store->record_size};
}

const tecs_root *tecs_asset_root(const tecs_world *world)
{
    static const tecs_root current_folder;
    return world ? tecs_root_of(world) : &current_folder;
}

static uint64_t root_identity(const tecs_world *world)
{
    const tecs_root *root = tecs_asset_root(world);
    return root->folder ? tecs_hash_text(root->folder) : (uintptr_t)root->archive;
}

bool tecs_asset_came_from(const tecs_asset *asset, const tecs_world *world, const char *path)
{
    size_t length = asset ? asset->path_length : 0;
    return length && strncmp(asset->name, path, length) == 0 && !path[length] && asset->root == root_identity(world);
}

void tecs_asset_set_origin(tecs_asset *asset, const tecs_world *world, const char *path)
{
    asset->path_length = path ? strlen(path) : 0;
    asset->root = root_identity(world);
}

bool tecs_asset_report(tecs_world *world)
{
    return world && tecs_report(world, "%s", tecs_error());
}
