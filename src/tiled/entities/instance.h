// An instance of a map: a root entity with a Tilemap, and the layer entities that draw it. Those are its chunks, its
// sprites and its image layers, and all have the tag MapPiece.
#pragma once

#include "tiled/entities/components.h"

// The components that layer entities copy from their root.
#define TECS_INHERITABLE Material, Clip, Unlit, Paused

typedef enum tecs_layer_entity_kind {
    TECS_ENTITY_CHUNK,  // `index` is a block, and `detail` a tileset
    TECS_ENTITY_CELL,   // `index` is a block, and `detail` a slot in it
    TECS_ENTITY_OBJECT, // `index` is an object
    TECS_ENTITY_IMAGE,
} tecs_layer_entity_kind;

typedef struct tecs_layer_entity {
    uint16_t kind, layer, detail;
    uint16_t tiles; // in a chunk
    uint32_t index;
    tecs_entity entity;
} tecs_layer_entity;

typedef struct tecs_map_instance {
    tecs_entity root;
    tecs_map_record *record;
    uint32_t index; // in `record->instances`
    tecs_map_space space;
    uint64_t style;     // a hash of the root's transform, tint and inheritable components
    uint32_t inherited; // a bit for each of TECS_INHERITABLE that the root has
    bool collides;
    bool objects_are_new; // its factories have run in this process, so its objects are not a snapshot's
    bool restored;        // by the restore in progress, so query callbacks leave it alone

    ARRAY(tecs_layer_entity) entities;
    tecs_index entities_by_key;
    uint32_t first_of_layer; // the first entry of the layer that is being built; otherwise 0
    bool building, listing;  // `listing` adds entries without spawning their entities
    bool *overlapping;       // for each layer: a tile has reached out of its cell, so its chunks need a DrawOrder

    tecs_buffer saved;   // `entities` as they were last saved
    uint64_t saved_hash; // of their ids at that time
} tecs_map_instance;

// ---- instance.c ----

bool tecs_map_instances_install(tecs_maps *maps);
tecs_map_instance *tecs_map_instance_of(const tecs_maps *maps, tecs_entity root); // or NULL
void tecs_map_instance_show(tecs_map_instance *instance);                         // reports a failure
void tecs_map_instance_sync(tecs_maps *maps, tecs_entity root); // updates it now, without waiting for the system
void tecs_map_instance_hide(tecs_map_instance *instance);
void tecs_map_instance_destroy(tecs_map_instance *instance); // hides and frees it
void tecs_map_instances_free(tecs_map_record *record);       // frees them, and touches no entity

// The steps of a restore, in order: drop all instances, add the snapshot's, and resume those once their entities are
// spawned. The last step comes after the queries' callbacks.
void tecs_map_instances_drop(tecs_maps *maps);
tecs_map_instance *tecs_map_instance_add(tecs_map_record *record, tecs_entity root);
void tecs_map_instances_resume(tecs_maps *maps);
void tecs_map_instances_finish_restore(tecs_maps *maps);

// ---- world_maps.c ----

// Gives the root a child for each map of the .world that its Tilemap names, and no other.
bool tecs_world_maps_sync(const tecs_map_instance *instance);
bool tecs_world_maps_sync_disabled(tecs_map_record *record); // the same for disabled roots, which have no instance

// Unloads the maps of a .world, but for those that an entity shows by themselves or another loaded .world has.
void tecs_world_maps_unload(const tecs_map_record *world_file);

// ---- layer_entities.c ----

bool tecs_layer_entities_build(tecs_map_instance *instance);
bool tecs_layer_entities_sync(tecs_map_instance *instance); // copies what has changed in the root
bool tecs_layer_entities_edit(tecs_map_instance *instance, int layer, const tecs_cell_block *block, int slot,
                              uint32_t before);
void tecs_layer_entities_despawn(tecs_map_instance *instance); // and frees the list
void tecs_layer_entities_free(tecs_map_instance *instance);

uint64_t tecs_style_of(const tecs_map_instance *instance); // what `style` would be for the root as it is now

// A restore builds in two steps: it lists all entries, and then spawns each under its saved id.
bool tecs_layer_entities_list(tecs_map_instance *instance);
bool tecs_layer_entity_spawn(tecs_map_instance *instance, tecs_layer_entity *entry);
tecs_layer_entity *tecs_layer_entity_find(const tecs_map_instance *instance, const tecs_layer_entity *key); // or NULL

// For a restore that keeps the entities. A refreshed block must need the same entities as before.
bool tecs_layer_entity_is_untouched(const tecs_map_instance *instance, const tecs_layer_entity *entry); // by the game
bool tecs_layer_entities_refresh(tecs_map_instance *instance, int layer, const tecs_cell_block *block);
