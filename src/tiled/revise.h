// Brings the game's entities into line with a map whose file has changed: those that factories made, and those that
// show its tiles. `changes` tell how the file was.
#pragma once

#include "tiled/changes.h"
#include "tiled/model/object_list.h"

// One map, then and now.
typedef struct tecs_comparison {
    tecs_map_record *record;
    uint32_t reading;
    bool restoring;
    tecs_buffer bytes; // that the rest points into
    tecs_summary summary;
    tecs_match match;
    tecs_object_list objects;
} tecs_comparison;

// ---- revise.c ----

bool tecs_revise_after_reload(tecs_map_record *record, tecs_changes changes);

// A restore plans this for each map, and runs it once the game's code may be called.
bool tecs_revision_plan(tecs_map_record *record, tecs_changes changes);
void tecs_revision_run(tecs_maps *maps);
void tecs_revision_abandon(tecs_maps *maps); // before the next restore
void tecs_revision_free(tecs_maps *maps);    // with the world

// Whether the entity from a factory is to be adopted. When a factory runs only for a sample, that is not so for an
// entity that was there before.
bool tecs_revision_admits(tecs_maps *maps, tecs_entity entity);

// ---- revise_tiles.c ----

void tecs_revise_tiles(const tecs_comparison *comparison);
