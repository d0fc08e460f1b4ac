// What a world remembers of its game's plugin, so that a later run replaces the earlier one.
#pragma once

#include "ecs/types/convert.h"
#include "ecs/world.h"

#include <tecs/ecs/replug.h>

typedef struct tecs_plugin_spawn {
    uint64_t signature; // of the types and the count
    uint32_t first_id;  // among the plug's
    uint32_t run;       // the last that made it
    uint64_t digest;    // of the values that it was given then
} tecs_plugin_spawn;

typedef struct tecs_reload_state {
    uint32_t run; // counts from 1
    ARRAY(tecs_plugin_spawn) spawns;
    tecs_entity_list ids;
    uint32_t old_spawns, old_ids; // those of earlier runs
    uint32_t unclaimed;           // no old spawn before this one is still unclaimed
    tecs_index new_entities;
    uint32_t types_seen; // how many were declared when renames were last looked for
    uint32_t system_position;
    ARRAY(const char *) removed_systems; // by the game, so they stay away
    const char *obstacle;                // to any further run
    ARRAY(tecs_replug_miss) misses;
} tecs_reload_state;

// The plugin's own calls, as opposed to those of the callbacks that it sets off.
static inline bool tecs_in_plugin(const tecs_world *world)
{
    return world->in_plugin_run && !world->calls.count;
}

// What to stamp a registration with: the plugin's run, or 0.
static inline uint32_t tecs_plug_run(const tecs_world *world)
{
    return tecs_in_plugin(world) ? world->reload->run : 0;
}

// Whether something with that stamp is from an earlier run, and waits to be replaced.
static inline bool tecs_plug_is_stale(const tecs_world *world, uint32_t run)
{
    return world->in_plugin_run && run && run != world->reload->run;
}

static inline bool tecs_plug_drops(const tecs_world *world, tecs_entity entity)
{
    return world->in_plugin_run && tecs_replugging(world) && !tecs_index_find(&world->reload->new_entities, entity);
}

// Whether the field holds one of the engine's handles, which is the same whenever the same file is loaded.
static inline bool tecs_is_asset(const tecs_leaf *leaf)
{
    return leaf->kind == TECS_FIELD_HANDLE && !strncmp(leaf->handle->name, "tecs_", 5) &&
           strcmp(leaf->handle->name, "tecs_lua_value") != 0;
}

// True if an earlier run made this spawn, whose ids then go to `out`, unless it is NULL.
bool tecs_plug_claim_spawn(tecs_world *world, const tecs_value *values, size_t value_count, size_t count,
                           tecs_entity *out);
void tecs_plug_note_spawn(tecs_world *world, const tecs_value *values, size_t value_count, size_t count,
                          const tecs_entity *ids);

// Called when a Startup system might be registering what a replug cannot replace.
void tecs_plug_note_outsider(tecs_world *world, const char *obstacle);

bool tecs_plug_check_renames(tecs_world *world); // false, after tecs_fail, if a type in use has a new name

bool tecs_plug_set_resource(tecs_world *world, tecs_component *component, const void *value); // false after tecs_fail
bool tecs_component_migrate(tecs_world *world, tecs_component *component, const tecs_schema *schema); // likewise
void tecs_plug_free(tecs_world *world);

// misses.c
void tecs_plug_note_miss(tecs_world *world, tecs_replug_miss_kind kind, const char *name);
void tecs_plug_note_migration(tecs_world *world, const tecs_component *component, const tecs_converter *converter);
uint64_t tecs_plug_digest_spawn(const tecs_value *values, size_t value_count, size_t count);
