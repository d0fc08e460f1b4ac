// The maps that a world has loaded, and the entities that show them. The functions here fail by tecs_fail.
#pragma once

#include "tiled/art.h"

#include <tecs/ecs.h>
#include <tecs/gfx/pipeline.h>
#include <tecs/tiled.h>

// A map that has been read, and is not in use yet.
typedef struct tecs_reading {
    tecs_model *model;
    tecs_art art;
} tecs_reading;

// A handle keeps its record for good.
typedef struct tecs_map_record {
    struct tecs_maps *maps;
    tecs_map handle;
    tecs_model *model; // NULL while the map is not loaded
    tecs_art art;
    uint32_t reading; // rises whenever the model is replaced
    bool edited;
    bool outdated;         // its file has changed, but did not load
    tecs_reading restored; // from a snapshot that has been checked

    tecs_tiled_filter filter;
    struct tecs_solids *solids; // from when an instance first wants collision
    ARRAY(struct tecs_instance *) instances;
    char path[];
} tecs_map_record;

typedef struct tecs_maps {
    tecs_world *world;
    ARRAY(tecs_map_record *) records;        // by id - 1
    ARRAY(tecs_tiled_factory) factories;     // each owns its class name
    ARRAY(struct tecs_instance *) instances; // by the root's slot
    tecs_index records_by_path;
    size_t installed; // how many of the steps of that are done
    tecs_query *shown, *animated;
    tecs_color background; // that a map gave to the pipeline
    bool as_rasterized;    // orders and rounds as Tiled's rasterizer does, whatever a game would want
} tecs_maps;

// ---- maps.c ----

tecs_maps *tecs_maps_of(tecs_world *world);                            // installs them if need be; reports a failure
tecs_map_record *tecs_map_named(tecs_maps *maps, const char *path);    // adds a record if there is none
tecs_map_record *tecs_map_loaded(const tecs_maps *maps, tecs_map map); // NULL unless it has a model
tecs_map_record *tecs_map_required(tecs_world *world, tecs_map map, const char *caller); // the same, but reports NULL
bool tecs_map_read(tecs_map_record *record); // from its file, with the maps of a .world; reports a failure

// Takes `model`, which is NULL after a failure, and loads its images. Reports a failure.
bool tecs_reading_prepare(tecs_maps *maps, tecs_reading *reading, tecs_model *model);
void tecs_reading_free(tecs_reading *reading);

// Puts a reading in the place of the record's, which it then holds. Its instances must be hidden.
void tecs_map_exchange(tecs_map_record *record, tecs_reading *reading);

// The root's children, to be freed. NULL if memory runs out.
tecs_entity *tecs_children_of(tecs_world *world, tecs_entity root, size_t *count);

// ---- animation.c ----

bool tecs_animation_install(tecs_maps *maps);

// ---- objects.c ----

const tecs_tiled_factory *tecs_factory_for(const tecs_maps *maps, const tecs_tiled_object *object);
void tecs_populate(tecs_map_record *record, tecs_entity root);

// Despawns what factories made for the root from any map but `kept`, and returns whether any entity is left.
bool tecs_depopulate(tecs_maps *maps, tecs_entity root, tecs_map kept);

// After a reload: brings the entities that factories made into line with the objects that were added, moved, changed or
// deleted since `old`.
void tecs_repopulate(tecs_map_record *record, tecs_entity root, const tecs_model *old);

// ---- snapshot.c ----

bool tecs_map_snapshots_install(tecs_maps *maps);
