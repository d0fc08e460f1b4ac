// The maps that a world has loaded, and the entities that show them. The functions here fail by tecs_fail.
#pragma once

#include "assets/preloader.h"
#include "tiled/collision/filter.h"
#include "tiled/map_images.h"

#include <tecs/ecs.h>
#include <tecs/gfx/pipeline.h>
#include <tecs/tiled.h>

// All that is loaded for one version of a map's file. A record swaps this out as a whole.
typedef struct tecs_map_contents {
    tecs_model *model;
    tecs_map_images images;
    tecs_buffer summary;
} tecs_map_contents;

// What a world knows about one map's path. A record is never freed before its world, so a handle stays valid.
typedef struct tecs_map_record {
    struct tecs_maps *maps;
    tecs_map handle;
    tecs_model *model; // NULL while the map is not loaded
    tecs_map_images images;
    tecs_buffer summary; // of the model
    uint32_t version;    // rises whenever the model is replaced
    bool outdated;       // its file has changed, but did not load

    tecs_tile_filter filter;
    uint32_t filter_changes;    // rises whenever other tiles or objects may have become solid
    struct tecs_solids *solids; // from when an instance first wants collision
    ARRAY(struct tecs_map_instance *) instances;

    // For snapshots.
    tecs_buffer objects;   // those that have a factory, as an object list
    uint32_t objects_for;  // the number of factories when `objects` was written, plus one
    bool in_use;           // scratch: an entity of the game's refers to it
    bool named;            // by a handle in the snapshot that is being restored
    bool missing;          // the latest restore could not read it, and has said so
    tecs_buffer unapplied; // the game's changes to a missing map

    const char *path; // points into `unloaded_name`, after the prefix
    char unloaded_name[];
} tecs_map_record;

// Begins the name that snapshots give the handle of a map that is not loaded.
#define TECS_UNLOADED_PREFIX "(unloaded) "

typedef struct tecs_maps {
    tecs_world *world;
    ARRAY(tecs_map_record *) records;            // by id - 1
    ARRAY(tecs_tiled_factory) factories;         // each owns its class name
    ARRAY(struct tecs_map_instance *) instances; // by the root's slot
    tecs_index records_by_path;
    size_t installed; // how many steps of tecs_maps_of have succeeded
    tecs_query *shown, *animated, *changed_layer_entities;

    // The game's entities with a Tilemap, a TiledObject and a TileSource, disabled or not.
    tecs_query *roots, *objects, *tile_sprites;

    bool restoring;                             // so faults go into the restore's report
    bool roots_need_check;                      // some restored instances may have lost their roots
    struct tecs_reconciliation *reconciliation; // of the objects, while a restore is at it
    tecs_entity covered_root;                   // whose factory is running while another state is on top
    tecs_color background;                      // the last background that a map set in the pipeline
    bool as_rasterized; // orders and rounds as Tiled's rasterizer does, whatever a game would want
} tecs_maps;

// ---- maps.c ----

tecs_maps *tecs_maps_of(tecs_world *world);                            // installs them if need be; reports a failure
tecs_maps *tecs_maps_if_any(const tecs_world *world);                  // or NULL
tecs_map_record *tecs_map_named(tecs_maps *maps, const char *path);    // adds a record if there is none
tecs_map_record *tecs_map_known(const tecs_maps *maps, tecs_map map);  // or NULL
tecs_map_record *tecs_map_loaded(const tecs_maps *maps, tecs_map map); // NULL unless it has a model
tecs_map_record *tecs_map_required(tecs_world *world, tecs_map map, const char *caller); // the same, but reports NULL
bool tecs_map_read(tecs_map_record *record); // from its file, with the maps of a .world; reports a failure
bool tecs_map_adopt(tecs_map_record *record, tecs_model *model); // the same from a model, which it takes

// Reports an error, or during a restore adds a line to its report. Returns false.
TECS_PRINTF(2) bool tecs_maps_report(const tecs_maps *maps, const char *format, ...);
bool tecs_maps_report_error(const tecs_maps *maps, const char *context); // likewise, as tecs_report_error

// Takes ownership of `model` and loads its images. Reports a failure, which a NULL `model` also is.
bool tecs_map_contents_prepare(tecs_maps *maps, tecs_map_contents *contents, tecs_model *model);

// Reads the record's file, and prepares that.
bool tecs_map_contents_read(const tecs_map_record *record, tecs_map_contents *contents);

void tecs_map_contents_free(tecs_map_contents *contents);

// Exchanges the record's contents with these. Hide the record's instances first.
void tecs_map_swap(tecs_map_record *record, tecs_map_contents *contents);

// The root's children, to be freed. NULL if memory runs out.
tecs_entity *tecs_children_of(tecs_world *world, tecs_entity root, size_t *count);

// ---- preloader.c ----

extern const tecs_preloader tecs_map_preloader;

// ---- entities/animation.c ----

bool tecs_animation_install(tecs_maps *maps);
void tecs_animation_rewind(tecs_maps *maps); // to the clock of a snapshot, whose own entities show the right frames

// Gives an entity's Sprite another picture, stretched to the size of the one before.
void tecs_show_frame(tecs_world *world, tecs_entity entity, const Sprite *frame);

// ---- entities/objects.c ----

const tecs_tiled_factory *tecs_factory_for(const tecs_maps *maps, const tecs_tiled_object *object);
tecs_tiled_placement tecs_place_object(const tecs_map_record *record, tecs_entity root, int layer,
                                       const tecs_tiled_object *object);

// Calls the object's factory, if it has one. False if that has unloaded or replaced the map, or despawned the root.
bool tecs_run_factory(const tecs_map_record *record, const tecs_tiled_placement *placement);
void tecs_spawn_objects(tecs_map_record *record, tecs_entity root);

// Despawns what factories made for the root from any map but `kept`, and returns whether any entity is left.
bool tecs_despawn_objects(tecs_maps *maps, tecs_entity root, tecs_map kept);

// ---- snapshot/snapshot.c ----

bool tecs_map_snapshots_install(tecs_maps *maps);
bool tecs_map_handles_install(tecs_maps *maps);

// ---- snapshot/format1.c ----

bool tecs_format1_install(tecs_maps *maps);
