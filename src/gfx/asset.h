// The process's images, fonts and materials: records that are known by name and by an id that counts from 1.
#pragma once

#include "base/array.h"
#include "base/index.h"
#include "files/assets.h"

// The first member of each record.
typedef struct tecs_asset {
    char *name;
    size_t path_length; // how much of the name is the path of its file; 0 if it has none
    uint64_t root;      // tells apart the roots that one path may have been read from
    uint32_t revision;  // the store's, when it last changed
} tecs_asset;

typedef struct tecs_assets {
    size_t record_size;
    ARRAY(tecs_asset *) records;
    tecs_index by_name;
    uint32_t revision;
} tecs_assets;

void *tecs_asset_at(const tecs_assets *store, uint32_t id); // or NULL; records never move
uint32_t tecs_asset_find(const tecs_assets *store, const char *name);
uint32_t tecs_asset_reserve(tecs_assets *store, const char *name); // a new record is all zero
const char *tecs_asset_name(const tecs_assets *store, uint32_t id);
void tecs_asset_touch(tecs_assets *store, tecs_asset *asset);

// For when the engine is unloaded from a process that goes on, as LÖVE does at a restart.
void tecs_assets_free(tecs_assets *store, void (*free_contents)(void *record));

// `world` may be NULL in all of these.
const tecs_root *tecs_asset_root(const tecs_world *world);
bool tecs_asset_came_from(const tecs_asset *asset, const tecs_world *world, const char *path);
void tecs_asset_set_origin(tecs_asset *asset, const tecs_world *world, const char *path); // its name's start, or NULL
bool tecs_asset_report(tecs_world *world); // hands on tecs_error(), and returns false
