// Names, loads, reloads and evicts assets of every kind.
#include "assets/registry.h"

#include "base/assert.h"
#include "base/hash.h"
#include "base/memory.h"

#include <string.h>
#include <tecs/ecs/embed.h>

static _Atomic uint32_t latest_revision; // worlds on different threads have stores of their own for sounds

void tecs_assets_free(tecs_assets *store)
{
    ARRAY_EACH (record, store->records) {
        tecs_asset *asset = *record;
        store->kind->clear(asset);
        tecs_buffer_free(&asset->saved_name);
        tecs_free(asset->uses.at); // not dropped, since their store may be gone
        tecs_free(asset->path);
        tecs_free(asset->name);
        tecs_free(asset);
    }
    tecs_free(store->records.at);
    tecs_free(store->revived.at);
    tecs_index_free(&store->by_name);
    *store = (tecs_assets){.kind = store->kind};
}

// ---- Names ----

void *tecs_asset_find(const tecs_assets *store, const char *name)
{
    uint64_t hash = tecs_hash_text(name);
    for (uint32_t probe = 0, id; (id = tecs_index_next(&store->by_name, hash, &probe));)
        if (strcmp(store->records.at[id - 1]->name, name) == 0)
            return store->records.at[id - 1];
    return NULL;
}

void *tecs_asset_reserve(tecs_assets *store, const char *name)
{
    tecs_asset *asset = tecs_asset_find(store, name);
    if (asset)
        return asset;
    uint32_t id = store->records.count + 1;
    asset = tecs_calloc(1, store->kind->record_size);
    char *copy = tecs_strdup(name);
    if (!asset || !copy || !ARRAY_RESERVE(store->records, id) ||
        !tecs_index_add(&store->by_name, tecs_hash_text(name), id)) {
        tecs_free(asset);
        tecs_free(copy);
        tecs_out_of_memory(name);
        return NULL;
    }
    *asset = (tecs_asset){.store = store, .id = id, .name = copy};
    return store->records.at[store->records.count++] = asset;
}

// ---- Loading ----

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

static bool has_origin(const tecs_asset *asset, const tecs_world *world, const char *path)
{
    return asset->path && strcmp(asset->path, path) == 0 && asset->root == root_identity(world);
}

bool tecs_asset_came_from(const tecs_asset *asset, const tecs_world *world, const char *path)
{
    return asset->state == ASSET_LOADED && has_origin(asset, world, path);
}

bool tecs_asset_set_origin(tecs_asset *asset, const tecs_world *world, const char *path)
{
    asset->root = root_identity(world);
    if (path && has_origin(asset, world, path)) // `path` may be the asset's own
        return true;
    char *copy = path ? tecs_strdup(path) : NULL;
    if (path && !copy)
        return tecs_out_of_memory(path);
    tecs_free(asset->path);
    asset->path = copy;
    return true;
}

uint32_t tecs_asset_clock(void)
{
    return latest_revision;
}

void tecs_asset_touch(tecs_asset *asset)
{
    asset->store->revision = asset->revision = ++latest_revision;
}

void tecs_asset_set_loaded(tecs_asset *asset)
{
    asset->state = ASSET_LOADED;
    asset->failed = false;
    tecs_asset_touch(asset);
}

bool tecs_asset_read(tecs_world *world, tecs_asset *asset, const char *path)
{
    char *copy = tecs_strdup(path); // made first, so that nothing can fail once the contents have changed
    if (!copy)
        return tecs_out_of_memory(path);
    if (!asset->store->kind->read(world, asset, copy)) {
        tecs_free(copy);
        return false;
    }
    tecs_free(asset->path);
    asset->path = copy;
    asset->root = root_identity(world);
    tecs_asset_set_loaded(asset);
    return true;
}

void *tecs_asset_load(tecs_world *world, tecs_assets *store, const char *path)
{
    tecs_path normal;
    if (world && tecs_refuse_in_parallel(world, "loading an asset"))
        return NULL;
    if (!path) {
        tecs_fail("tecs_%s_load: no path was given", store->kind->noun);
        return NULL;
    }
    tecs_asset *asset = tecs_path_normalise(&normal, path) ? tecs_asset_reserve(store, normal.text) : NULL;
    bool loaded =
        asset && (tecs_asset_came_from(asset, world, normal.text) || tecs_asset_read(world, asset, normal.text));
    return loaded ? asset : NULL;
}

bool tecs_asset_recreate(tecs_world *world, tecs_asset *asset)
{
    const tecs_asset_kind *kind = asset->store->kind;
    asset->failed = kind->recreate ? !kind->recreate(world, asset)
                                   : !tecs_asset_read(world, asset, asset->path ? asset->path : asset->name);
    return !asset->failed;
}

// An asset that failed earlier may have been waiting for this file, so it is tried again. A second failure is not this
// file's fault, and does not fail the reload.
static int after_reload(tecs_world *world, tecs_asset *asset, const char *path)
{
    const tecs_asset_kind *kind = asset->store->kind;
    if (asset->failed)
        return tecs_asset_recreate(world, asset);
    return kind->after_reload && asset->state == ASSET_LOADED ? kind->after_reload(world, asset, path) : 0;
}

int tecs_assets_reload(tecs_world *world, tecs_assets *store, const char *path)
{
    int count = 0;
    tecs_asset *asset; // reading may add records
    for (uint32_t id = 1; (asset = tecs_asset_at(store, id)); id++) {
        if ((asset->state != ASSET_LOADED && !asset->failed) || !has_origin(asset, world, path))
            continue;
        asset->failed = !tecs_asset_read(world, asset, path);
        if (asset->failed)
            return -1;
        count++;
    }
    for (uint32_t id = 1; (asset = tecs_asset_at(store, id)); id++) {
        int changed = after_reload(world, asset, path);
        if (changed < 0)
            return -1;
        count += changed;
    }
    return count;
}

// ---- Users ----

uint32_t tecs_asset_hold(tecs_world *world, void *record)
{
    tecs_asset *asset = record;
    if (!asset)
        return tecs_asset_report(world);
    asset->held = true;
    return asset->id;
}

bool tecs_asset_use(tecs_asset_uses *uses, tecs_asset *asset)
{
    if (!ARRAY_PUSH(*uses, asset))
        return tecs_out_of_memory(asset->name);
    asset->users++;
    return true;
}

// NOLINTBEGIN(misc-no-recursion): an asset that goes lets go of those that it uses

void tecs_asset_drop(tecs_asset_uses *uses)
{
    tecs_asset_uses dropped = *uses;
    *uses = (tecs_asset_uses){0};
    ARRAY_EACH (used, dropped) {
        ASSERT((*used)->users);
        (*used)->users--;
        tecs_asset_collect(*used);
    }
    tecs_free(dropped.at);
}

void tecs_asset_set_uses(tecs_asset *asset, tecs_asset_uses *uses)
{
    tecs_asset_uses old = asset->uses;
    asset->uses = *uses;
    *uses = (tecs_asset_uses){0};
    tecs_asset_drop(&old);
}

void tecs_asset_clear(tecs_asset *asset)
{
    if (asset->state == ASSET_LOADED)
        tecs_asset_touch(asset);
    asset->state = ASSET_EMPTY;
    asset->held = asset->failed = false;
    asset->store->kind->clear(asset);
    tecs_buffer_free(&asset->saved_name);
    tecs_asset_drop(&asset->uses);
}

void tecs_asset_collect(tecs_asset *asset)
{
    if (asset->held || asset->users || asset->state != ASSET_LOADED)
        return;
    tecs_asset_clear(asset);
    ASSERT(!asset->uses.count);
    asset->state = ASSET_EVICTED;
    tecs_asset_drop(&asset->store->revived);
}

// NOLINTEND(misc-no-recursion)

void tecs_asset_unload(tecs_assets *store, uint32_t id)
{
    tecs_asset *asset = tecs_asset_at(store, id);
    if (!asset)
        return;
    asset->held = false;
    tecs_asset_drop(&store->revived); // which may be its only user
    if (!asset->users)
        tecs_asset_clear(asset);
}

bool tecs_asset_revive(tecs_world *world, tecs_asset *asset)
{
    if (asset->state != ASSET_EVICTED)
        return true;
    asset->state = ASSET_EMPTY; // so a file that has gone is tried only once
    return tecs_asset_recreate(world, asset) && tecs_asset_use(&asset->store->revived, asset);
}

bool tecs_asset_report(tecs_world *world)
{
    return world && tecs_report_error(world, NULL);
}
