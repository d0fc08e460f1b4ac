// Brings an entity up to date with a change in what it was made from. The code that made it makes two samples, one from
// the old input and one from the new. Wherever the entity still has the first's value, it takes the second's.
//
// Between begin and end, changes must be staged. Whatever is spawned meanwhile is despawned at the end, and persistent
// resources are put back, so the samples leave nothing behind.
#pragma once

#include "base/arena.h"
#include "base/array.h"

#include <tecs/ecs.h>

typedef struct tecs_merge_set {
    tecs_entity entity, before, after;
} tecs_merge_set;

typedef struct tecs_hidden_key {
    tecs_entity entity;
    const char *key;
} tecs_hidden_key;

typedef struct tecs_kept_resource {
    const tecs_type *type;
    const void *value;
} tecs_kept_resource;

// Starts as {0}.
typedef struct tecs_merging {
    tecs_world *world;
    ARRAY(tecs_entity) spawned;
    ARRAY(tecs_hidden_key) keys;
    ARRAY(tecs_kept_resource) resources;
    ARRAY(tecs_merge_set) sets; // the entity, and those that belong to it, each with its samples
    tecs_arena memory;
    bool partial; // the samples differ in something that the entity cannot take, such as the number of children
} tecs_merging;

// All give false after tecs_fail.
bool tecs_merging_begin(tecs_merging *merging, tecs_world *world, tecs_entity entity);
bool tecs_merging_sampled(tecs_merging *merging); // after each sample
bool tecs_merging_apply(tecs_merging *merging, tecs_merge_set set);
bool tecs_merging_spawned(const tecs_merging *merging, tecs_entity entity);
void tecs_merging_despawn(tecs_merging *merging);
void tecs_merging_end(tecs_merging *merging);     // once the despawns' observers have been called; leaves it as {0}
void tecs_merging_abandon(tecs_merging *merging); // one that was cut short, before it is freed
void tecs_merging_free(tecs_merging *merging);    // touches no world
