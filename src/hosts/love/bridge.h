// What the Lua layer needs besides the public headers: calls that LuaJIT can compile, which pass no struct by value and
// take entities as Lua numbers, and a place for the world's errors to wait.
#pragma once

#include <tecs/app.h>
#include <tecs/ecs.h>
#include <tecs/ecs/embed.h>

enum {
    TECS_LUA_MAX_VALUES = 64,
    TECS_LUA_FIRST_ASSET_NUMBER = 1 << 30,
};

// A column holds this in place of a Lua value. It is the value's key in the world's table of values.
TECS_HANDLE(tecs_lua_value);

typedef struct tecs_lua {
    tecs_world *world;
    const uint32_t *stalled;
    bool failed; // the world has reported `message`
    bool wanted; // Lua has work to do after the next change
    bool iterating, owns_world;
    char message[1024];
    tecs_value values[TECS_LUA_MAX_VALUES]; // of the next spawn

    // A snapshot names a value by its place, from 1, in a list that Lua adds to it. Both arrays are Lua's.
    uint32_t *places;  // while saving: by a value's number, its place, or 0 if the snapshot has not named it
    uint32_t *numbers; // while restoring: by place, the value's new number
    uint32_t place_count, number_count, last_place;
    bool surveying;       // this save only fills in `places`, and is then discarded
    bool quiet;           // the restore's report is not printed
    const char **carried; // the saved types whose values Lua carries over; ends at NULL
    int restored;         // the Lua callback to run once the entities are back
    char name[16];
} tecs_lua;

tecs_lua *tecs_lua_open(tecs_world *world, bool owns_world); // returns NULL if the world is NULL
void tecs_lua_close(tecs_lua *lua);

// Whether Lua has to handle an error, run waiting callbacks, or do work of its own.
bool tecs_lua_due(const tecs_lua *lua);
bool tecs_lua_stalled(const tecs_lua *lua); // whether callbacks are waiting

// ---- Changes. Each returns tecs_lua_due. ----

// Spawns with the first `count` of lua->values and up to two more. Returns the entity, negated if tecs_lua_due.
double tecs_lua_spawn(tecs_lua *lua, int count, const tecs_type *a, const void *a_data, const tecs_type *b,
                      const void *b_data);
double tecs_lua_draw(tecs_lua *lua, int count, const tecs_type *a, const void *a_data, const tecs_type *b,
                     const void *b_data); // the same for tecs_draw, with 1 for the entity
bool tecs_lua_set(tecs_lua *lua, double entity, const tecs_type *type, const void *data);
bool tecs_lua_remove(tecs_lua *lua, double entity, const tecs_type *type);
bool tecs_lua_despawn(tecs_lua *lua, double entity);
bool tecs_lua_emit(tecs_lua *lua, double address, const tecs_type *type, const void *data);

// ---- Reading ----

bool tecs_lua_alive(tecs_lua *lua, double entity);
double tecs_lua_by_key(tecs_lua *lua, const char *key);
bool tecs_lua_has(tecs_lua *lua, double entity, const tecs_type *type);
bool tecs_lua_observed(tecs_lua *lua, double address, const tecs_type *type);
const void *tecs_lua_get(tecs_lua *lua, double entity, const tecs_type *type);
void *tecs_lua_get_mut(tecs_lua *lua, double entity, const tecs_type *type);

typedef struct tecs_lua_run {
    tecs_rows rows;
    int world; // Lua's number for it
} tecs_lua_run;

void tecs_lua_begin(tecs_query *query, tecs_lua_run *run);
int tecs_lua_advance(tecs_lua_run *run); // how many rows the next run has; at the end 0, and the loop is closed
void tecs_lua_end(tecs_lua_run *run);

// Returns the column's address as a number, because Lua would have to allocate a pointer.
double tecs_lua_column(const tecs_lua_run *run, const tecs_type *type, bool writing);

// Conditions are too large for the FFI to pass by value.
tecs_condition tecs_lua_both(const tecs_condition *a, const tecs_condition *b);
tecs_condition tecs_lua_either(const tecs_condition *a, const tecs_condition *b);
tecs_condition tecs_lua_negate(const tecs_condition *a);

// Wraps tecs_calls_next. Errors of the engine's own systems are printed and not raised, since they are not the
// caller's.
bool tecs_lua_next(tecs_lua *lua, tecs_call_iterator *iterator);

// ---- What components refer to ----

bool tecs_lua_idle(tecs_lua *lua); // whether nothing is staged or waiting, which the next two calls need

// Sets the mark of each value, up to `count`, that a component holds.
void tecs_lua_mark(tecs_lua *lua, bool *marks, uint32_t count);

// Lists the values that the components of one type hold, by their entities' slots. Returns how many it has written.
uint32_t tecs_lua_list_values(tecs_lua *lua, const tecs_type *type, uint32_t *numbers, uint32_t capacity);
uint64_t tecs_lua_hash(const char *bytes, size_t size);

// Whether the running system has been removed for good, like a timer that was added during play and has fired.
bool tecs_lua_last_run(const tecs_lua *lua);

// Replaces the text of every component with the world's own copy. Returns how many there are, or -1 without memory.
double tecs_lua_adopt_texts(tecs_lua *lua);

bool tecs_lua_join_snapshots(tecs_lua *lua); // part of tecs_lua_open

// ---- Assets ----

bool tecs_lua_name_handles(tecs_world *world); // for a world without an app, so that snapshots save assets by name

typedef enum tecs_lua_asset {
    TECS_LUA_ASSET_IMAGE,
    TECS_LUA_ASSET_SHEET,
    TECS_LUA_ASSET_FONT,
    TECS_LUA_ASSET_MATERIAL,
    TECS_LUA_ASSET_MESH,
} tecs_lua_asset;

// A hash of the asset's name, from TECS_LUA_FIRST_ASSET_NUMBER up to twice that. 0 if there is no such id.
uint32_t tecs_lua_asset_number(tecs_lua_asset kind, uint32_t id);
const char *tecs_lua_asset_saved_name(tecs_lua_asset kind, uint32_t id); // or NULL

// Gives the id, and loads the asset unless it is loaded. It reports nothing, and leaves what is loaded as it is.
uint32_t tecs_lua_asset_find(tecs_lua *lua, tecs_lua_asset kind, const char *name, const char *saved_name);
void tecs_lua_asset_restore(tecs_lua *lua, tecs_lua_asset kind, const char *saved_name); // as a restore does a field's

// ---- The save folder: tecs_app_replay_saves and tecs_app_record_saves, for the time before there is an app ----

const char *tecs_lua_getenv(const char *name); // in UTF-8, which os.getenv does not give on Windows
bool tecs_lua_replay_saves(const char *recording, const char *player_folder, const char *replay_folder);
bool tecs_lua_pack_saves(const char *folder, tecs_buffer *packed);
void tecs_lua_record_saves(tecs_app *app, const tecs_buffer *packed);

// ---- A recording's snapshots: tecs_app_replayed_snapshot and tecs_app_fail_replay ----

bool tecs_lua_replayed_snapshot(tecs_app *app, tecs_blob *snapshot);
void tecs_lua_fail_replay(tecs_app *app, const char *cause);
