// All that the rest of the ECS knows of hot reloading. A reload runs the game's plugin again in a living world, and
// <tecs/ecs/replug.h> says what each call does then. A call asks one of these hooks, and this folder holds the rules.
#pragma once

#include "ecs/world.h"

struct tecs_observer_node;
struct tecs_system;

// Whether the plugin itself is making this call, as opposed to a callback that it has set off.
static inline bool tecs_in_plugin(const tecs_world *world)
{
    return world->in_plugin_run && !world->calls.count;
}

// ---- Changes ----

// Whether a change to the entity is to be ignored, because the game has moved on since the plugin first made it.
// Entity 0 stands for the world's own state: its phases, its systems, its state stack and its events.
bool tecs_reload_drops_change(const tecs_world *world, tecs_entity entity);

// True if an earlier run made this spawn already. Its ids are then written to `out`, unless that is NULL.
bool tecs_reload_reuse_spawn(tecs_world *world, const tecs_value *values, size_t value_count, size_t count,
                             tecs_entity *out);
void tecs_reload_record_spawn(tecs_world *world, const tecs_value *values, size_t value_count, size_t count,
                              const tecs_entity *ids);

// Stores a resource that the plugin sets, but keeps the fields that the game has changed. False after tecs_fail.
bool tecs_reload_merge_resource(tecs_world *world, tecs_component *component, const void *value);

// ---- Registrations ----

// Whether a name that is taken may be registered again, as that of a phase, a state or a snapshot handler.
bool tecs_reload_allows_duplicate(const tecs_world *world);

// Whether something with this `plugin_run` is left from an earlier run of the plugin, and waits to be replaced.
bool tecs_reload_is_stale(const tecs_world *world, uint32_t plugin_run);

// Each of these hears of something new, and merges it with its counterpart from an earlier run, if there is one.

// False after tecs_fail, as when no reload is under way and so the two types merely share a name.
bool tecs_reload_merge_type(tecs_world *world, tecs_component *existing, const tecs_schema *schema);
// True if an older observer has taken over the new one's callback, so that the new one is not to be added.
bool tecs_reload_merge_observer(tecs_world *world, tecs_entity address, tecs_observer_list *list,
                                struct tecs_observer_node *added);
tecs_query *tecs_reload_merge_query(tecs_world *world, tecs_query *added); // returns the query that remains
void tecs_reload_merge_system(tecs_world *world, struct tecs_system *added);

bool tecs_reload_record_removal(tecs_world *world, const struct tecs_system *system); // false after tecs_fail

void tecs_reload_free(tecs_world *world);
