// A world: creating it, its errors, when its changes become visible, and what it holds besides entities.
// A world belongs to one thread at a time. Separate worlds share nothing but type descriptions.
#pragma once

#include <tecs/ecs/type.h>

TECS_BEGIN_C

typedef struct tecs_world tecs_world;

typedef struct tecs_world_options {
    double timestep;     // seconds in a fixed step; default 1/60
    int max_fixed_steps; // in one update, after which the time still owed is dropped; default 10
} tecs_world_options;

#define tecs_world_create(...) tecs_world_create_raw(TECS_OPTIONS_(tecs_world_options, __VA_ARGS__))
tecs_world *tecs_world_create_raw(const tecs_world_options *options);
void tecs_world_destroy(tecs_world *world); // runs no system, observer or query callback

// Runs `plugin` as if it were a system.
typedef void tecs_plugin_fn(tecs_world *world);
void tecs_add_plugin(tecs_world *world, tecs_plugin_fn *plugin);

// ---- Errors ----

// A call on a world that fails also hands its message to the world's handler, which by default passes it to tecs_log.
typedef void tecs_error_fn(tecs_world *world, const char *message, void *user);
void tecs_on_error(tecs_world *world, tecs_error_fn *handler, void *user); // NULL: stay silent

// tecs_fail, and a call of the world's handler. Returns false.
TECS_PRINTF(2) bool tecs_report(tecs_world *world, const char *format, ...);

// Hands this thread's last error to the handler, with its code, after "context: " unless that is NULL. Returns false.
bool tecs_report_error(tecs_world *world, const char *context);

// ---- The commit barrier ----
//
// In a system, a query loop, an observer, or between these two calls, spawns, despawns and added or removed components
// are staged until the outermost of them ends. Elsewhere they apply at once. While changes are staged:
//   1. By id, you see your own writes at once.
//   2. Queries see the entities that they saw before.
//   3. Pointers to components and columns stay good.
void tecs_defer(tecs_world *world);
void tecs_commit(tecs_world *world);

// ---- Resources: one value of a type for the whole world ----

// Stores or overwrites the resource. Its address holds as long as the world.
void *tecs_set_resource(tecs_world *world, tecs_value value);
#define tecs_resource(world, T) ((T *)tecs_resource_raw(world, TECS_TYPE(T))) // NULL until it is set
void *tecs_resource_raw(tecs_world *world, const tecs_type *type);

// Gives the world an object of your own under a name. `release`, if any, is called when the world is destroyed, latest
// object first, while the world still works. If this call fails, the object is still yours.
bool tecs_attach(tecs_world *world, const char *name, void *object, void (*release)(void *object));
void *tecs_attached(const tecs_world *world, const char *name);

// The world's own copy of `text`, for a tecs_string field that is written through a pointer.
tecs_string tecs_intern(tecs_world *world, const char *text);

// ---- Housekeeping ----

typedef struct tecs_world_stats {
    size_t entities, archetypes, components, systems;
    size_t errors; // reported so far

    // So far. A spawn, or the adding or removing of a component, is slow if it has to search for its archetype.
    size_t spawns, slow_spawns, slow_moves;
} tecs_world_stats;

tecs_world_stats tecs_stats(const tecs_world *world);
void tecs_compact(tecs_world *world); // frees unused rows and empty archetypes, at the next barrier

TECS_END_C
