// What a world remembers of its game's plugin, so that a later run can replace the earlier one. Most of the ECS
// goes through hooks.h instead.
#pragma once

#include "ecs/reload/hooks.h"
#include "ecs/types/convert.h"

#include <tecs/ecs/replug.h>

// One call of tecs_spawn or tecs_spawn_batch by the plugin.
typedef struct tecs_plugin_spawn {
    uint64_t signature; // a hash of the types and the count
    uint32_t first_id;  // a position in the state's `ids`
    uint32_t run;       // the latest run that made this spawn
    uint64_t digest;    // a hash of the values that it was given then
} tecs_plugin_spawn;

// A TECS_TUNABLE component of an entity that the plugin has spawned.
typedef struct tecs_tuned_value {
    const tecs_schema *schema;
    tecs_entity entity;
    uint32_t first_digest; // a position in the state's `tuned_digests`, which has one for each leaf as it was spawned
} tecs_tuned_value;

// A field of a resource or of a TECS_TUNABLE component, to which a later run of the plugin has given another value.
typedef struct tecs_retuning {
    tecs_entity entity; // 0 for a resource
    const tecs_component *component;
    const tecs_leaf *leaf; // in the layout of that time
    uint64_t old_digest;
    const uint8_t *value; // the field's bytes, in the world's lasting arena with its texts
} tecs_retuning;

typedef struct tecs_reload_state {
    uint32_t run; // counts the plugin's runs from 1
    ARRAY(tecs_plugin_spawn) spawns;
    tecs_entity_list ids;
    uint32_t old_spawns, old_ids;        // how many of each are from earlier runs
    uint32_t first_unmatched;            // this run has repeated every old spawn before this one
    tecs_index new_entities;             // spawned by this run, which may therefore change them
    uint32_t types_seen;                 // how many types were declared when renames were last looked for
    uint32_t system_position;            // where the plugin's next system goes in the world's list
    ARRAY(const char *) removed_systems; // the game removed these, so a later run must not bring them back
    const char *restart_reason;          // if set, the plugin cannot run again in this world
    ARRAY(tecs_replug_miss) misses;
    ARRAY(tecs_tuned_value) tuned;
    ARRAY(uint64_t) tuned_digests;
    ARRAY(tecs_retuning) retunings; // oldest first
} tecs_reload_state;

// The `plugin_run` for something that is registered now: the number of the run, or 0 if the plugin is not the caller.
static inline uint32_t tecs_current_plugin_run(const tecs_world *world)
{
    return tecs_in_plugin(world) ? world->reload->run : 0;
}

// Whether the field holds one of the engine's handles, which is the same whenever the same file is loaded.
static inline bool tecs_is_asset(const tecs_leaf *leaf)
{
    return leaf->kind == TECS_FIELD_HANDLE && !strncmp(leaf->handle->name, "tecs_", 5) &&
           strcmp(leaf->handle->name, "tecs_lua_value") != 0;
}

// spawns.c and registrations.c, at the end of a run.
bool tecs_reload_finish_spawns(tecs_world *world, bool complete); // false after tecs_fail
void tecs_reload_remove_stale(tecs_world *world);

// migrate.c
bool tecs_reload_check_renames(tecs_world *world); // false, after tecs_fail, if a type in use has a new name

// tuning.c. Each takes the values of one call of tecs_spawn, and the first gives false if memory runs out.
bool tecs_reload_record_tunables(tecs_world *world, tecs_entity entity, const tecs_value *values, size_t value_count);
void tecs_reload_tune(tecs_world *world, tecs_entity entity, const tecs_value *values, size_t value_count);
void tecs_reload_note_retuning(tecs_world *world, tecs_retuning retuning, const uint8_t *edited); // the whole value

// For a host that has restored a world from before some reloads: applies their edits again, from the one that `since`
// numbers, to the fields that the game had not changed.
uint32_t tecs_reload_retuning_count(const tecs_world *world);
void tecs_reload_retune(tecs_world *world, uint32_t since);

// misses.c
uint64_t tecs_reload_digest_leaf(const tecs_leaf *leaf, const uint8_t *value);
void tecs_reload_note_miss(tecs_world *world, tecs_replug_miss_kind kind, const char *name);
void tecs_reload_note_migration(tecs_world *world, const tecs_component *component, const tecs_converter *converter);
uint64_t tecs_reload_digest_spawn(const tecs_value *values, size_t value_count, size_t count);
