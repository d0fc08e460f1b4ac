// Updates the game's entities after a map's file has changed: those that factories made, and those that show its tiles.
// `changes` describe the file as it was.
#pragma once

#include "ecs/reload/entity_merge.h"
#include "tiled/model/object_list.h"
#include "tiled/snapshot/changes.h"

// An older version of a map, paired with the one that is loaded.
typedef struct tecs_map_diff {
    tecs_map_record *record;
    uint32_t version;
    bool restoring;
    tecs_buffer bytes; // that the rest points into
    tecs_summary summary;
    tecs_map_match match;
    tecs_object_list objects;
} tecs_map_diff;

// The game's code may unload the map at any call.
static inline bool tecs_diff_is_current(const tecs_map_diff *diff)
{
    return diff->record->version == diff->version;
}

// An entity of a snapshot whose object has changed since.
typedef struct tecs_changed_object {
    const tecs_map_diff *diff;
    tecs_entity entity;
    tecs_tiled_placement before, after;
} tecs_changed_object;

typedef struct tecs_reconciliation {
    ARRAY(tecs_map_diff *) diffs;
    ARRAY(tecs_changed_object) changed;
    tecs_arena memory;

    // The state of the changed object that is being merged.
    uint32_t next;
    tecs_merging merging;
    tecs_merge_set set;
    tecs_entity sample; // the latest
} tecs_reconciliation;

// ---- reconcile.c ----

bool tecs_reconcile_after_reload(tecs_map_record *record, tecs_changes changes);

// A restore plans this for each map, and runs it once the game's code may be called.
bool tecs_reconcile_plan(tecs_map_record *record, tecs_changes changes);
void tecs_reconcile_run(tecs_maps *maps);
void tecs_reconcile_abandon(tecs_maps *maps); // before the next restore
void tecs_reconcile_free(tecs_maps *maps);    // with the world

void tecs_reconcile_note(const tecs_map_diff *diff, const tecs_tiled_object *object, const char *what); // in a restore

// ---- reconcile_values.c ----

void tecs_reconcile_queue_merges(const tecs_maps *maps); // the last of them frees the reconciliation

// Whether to adopt the entity that a factory returned. While a factory runs only to make a sample, an entity that
// existed before is not adopted.
bool tecs_reconcile_admits(tecs_maps *maps, tecs_entity entity);

// ---- reconcile_tiles.c ----

void tecs_reconcile_tiles(const tecs_map_diff *diff);
