// The registry of assets: images, sheets, fonts, materials and sounds.
//
// A name keeps its record and its id for good, so a handle never comes to mean another asset. What is loaded and
// unloaded is the record's contents. They stay for as long as the game holds the asset or something else uses it.
// Wherever a function takes a world, that may be NULL, and a failure is only given to tecs_fail.
#pragma once

#include "base/array.h"
#include "base/index.h"
#include "base/span.h"
#include "files/assets.h"

typedef struct tecs_asset tecs_asset;
typedef struct tecs_assets tecs_assets;

// The assets that one user, such as a sheet or a map, keeps loaded. Starts as {0}.
typedef ARRAY(tecs_asset *) tecs_asset_uses;

typedef enum tecs_asset_state {
    ASSET_EMPTY, // only its name is known, or the game has unloaded it
    ASSET_LOADED,
    ASSET_EVICTED, // its last user has let go of it
} tecs_asset_state;

// The first member of each record.
struct tecs_asset {
    tecs_assets *store;
    uint32_t id; // counts from 1
    char *name;
    char *path;        // of its file, or NULL
    uint64_t root;     // tells apart the roots that one path may have been read from
    uint32_t revision; // when it last changed, on a clock that all stores share
    tecs_asset_state state;
    bool failed; // its latest read failed, so each reload tries again

    bool held; // by the game
    uint32_t users;
    tecs_asset_uses uses;

    // For assets that the game defines in code. See snapshot.c.
    uint64_t digest;   // of its latest definition, which `read_definition` sets too
    bool changed;      // since the game first defined it
    bool restored;     // the definition is a snapshot's
    bool writing_name; // its saved name is being written, which guards against cycles
    tecs_buffer saved_name;
    uint32_t saved_revision;
};

// What differs between images, sheets and the rest. Each function gets a whole record. Those that give false have
// called tecs_fail, and left the contents as they were.
typedef struct tecs_asset_kind {
    const char *noun;
    size_t record_size;
    bool (*read)(tecs_world *world, void *record, const char *path);
    void (*clear)(void *record); // frees the contents

    // The rest is optional. `recreate` loads an asset from what its record still knows; by default that is its path, or
    // else its name taken as one.
    bool (*recreate)(tecs_world *world, void *record);
    // Brings a loaded asset up to date with those that it uses, after a save of `path`. Gives 1, 0 or -1, as a reload.
    int (*after_reload)(tecs_world *world, void *record, const char *path);
    // Appends what a snapshot needs besides the name to make the asset again, which is nothing for a plain file.
    bool (*write_definition)(void *record, tecs_buffer *out);
    bool (*read_definition)(tecs_world *world, void *record, tecs_span *from);
    size_t (*bytes)(const void *record); // of memory that the contents take
} tecs_asset_kind;

// All assets of one kind. Starts with `kind`, and otherwise as {0}.
struct tecs_assets {
    const tecs_asset_kind *kind;
    void *owner; // for the kind's functions
    ARRAY(tecs_asset *) records;
    tecs_index by_name;
    uint32_t revision;       // the latest of any record
    tecs_asset_uses revived; // see tecs_asset_revive
};

void tecs_assets_free(tecs_assets *store);

// ---- Names. Records never move. ----

// NULL if there is no such id.
static inline void *tecs_asset_at(const tecs_assets *store, uint32_t id)
{
    return id && id <= store->records.count ? store->records.at[id - 1] : NULL;
}

void *tecs_asset_find(const tecs_assets *store, const char *name); // NULL if the name is unknown
void *tecs_asset_reserve(tecs_assets *store, const char *name);    // a new record is empty

// ---- Loading ----

// The asset that is named after the path's normal form, read unless it has been already. NULL after a failure.
void *tecs_asset_load(tecs_world *world, tecs_assets *store, const char *path);
bool tecs_asset_read(tecs_world *world, tecs_asset *asset, const char *path);
bool tecs_asset_recreate(tecs_world *world, tecs_asset *asset);
bool tecs_asset_came_from(const tecs_asset *asset, const tecs_world *world, const char *path); // and is loaded

// For a kind that fills a record itself. `path` may be NULL.
bool tecs_asset_set_origin(tecs_asset *asset, const tecs_world *world, const char *path);
void tecs_asset_set_loaded(tecs_asset *asset);
void tecs_asset_touch(tecs_asset *asset); // notes any other change

// Reads a saved file again into what came from it, and lets the store's other assets follow. Returns how many changed,
// or -1 if the file is broken. Reload a store after those whose assets it uses.
int tecs_assets_reload(tecs_world *world, tecs_assets *store, const char *path);

// ---- Users ----

// Ends a public function that loads: marks the asset as held by the game and returns its id. If `record` is NULL, it
// reports the error and returns 0.
uint32_t tecs_asset_hold(tecs_world *world, void *record);
void tecs_asset_unload(tecs_assets *store, uint32_t id); // the game lets go, however often it has loaded the asset

bool tecs_asset_use(tecs_asset_uses *uses, tecs_asset *asset);
void tecs_asset_drop(tecs_asset_uses *uses);                        // and leaves the list as {0}
void tecs_asset_set_uses(tecs_asset *asset, tecs_asset_uses *uses); // drops those it had, and takes the list

void tecs_asset_collect(tecs_asset *asset); // evicts it, unless it is held or used
void tecs_asset_clear(tecs_asset *asset);   // empties it, whoever uses it

// Loads an evicted asset again, because a handle to it turned up in a component. Nothing says when that handle is gone,
// so the asset goes with the store's next eviction, and is revived once more if it is still needed.
bool tecs_asset_revive(tecs_world *world, tecs_asset *asset);

// ---- For the kinds ----

uint32_t tecs_asset_clock(void); // the latest revision in any store
const tecs_root *tecs_asset_root(const tecs_world *world);
bool tecs_asset_report(tecs_world *world); // tecs_report_error, for a world that may be NULL
