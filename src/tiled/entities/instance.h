// An entity with a Tilemap, and the chunks and sprites that show its map.
#pragma once

#include "tiled/entities/components.h"

// Whatever shows a map has these whenever its root does.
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
    uint32_t index; // among the record's
    tecs_map_space space;
    uint64_t style;     // a hash of the root's components that the pieces follow
    uint32_t inherited; // a bit for each optional one of them that the root has
    bool collides;
    bool objects_are_new; // its factories ran when it began, so its objects are not those of a snapshot
    bool restored;        // by the restore that is under way, so the queries have nothing new to tell of it

    ARRAY(tecs_layer_entity) entities;
    tecs_index entities_by_key;
    uint32_t first_of_layer; // of the one that is being built; otherwise 0
    bool building, listing;  // the latter without making entities
    bool *overlapping;       // for each layer: a tile has reached out of its cell, so its chunks need a DrawOrder

    tecs_buffer saved;   // the pieces, as the latest snapshot had them
    uint64_t saved_hash; // of the pieces at that time
} tecs_map_instance;

// ---- instance.c ----

bool tecs_map_instances_install(tecs_maps *maps);
tecs_map_instance *tecs_map_instance_of(const tecs_maps *maps, tecs_entity root); // or NULL
void tecs_map_instance_show(tecs_map_instance *instance);                         // reports a failure
void tecs_map_instance_sync(tecs_maps *maps, tecs_entity root); // now, and not when the system next finds it changed
void tecs_map_instance_hide(tecs_map_instance *instance);
void tecs_map_instance_destroy(tecs_map_instance *instance); // hides and frees it
void tecs_map_instances_free(tecs_map_record *record);       // frees them, and touches no entity

// For a restore. All instances are dropped, those of the snapshot added, and then resumed once they have their pieces.
// The last call comes after the queries' callbacks.
void tecs_map_instances_drop(tecs_maps *maps);
tecs_map_instance *tecs_map_instance_add(tecs_map_record *record, tecs_entity root);
void tecs_map_instances_resume(tecs_maps *maps);
void tecs_map_instances_finish_restore(tecs_maps *maps);

// ---- world_maps.c ----

// Gives the root a child for each map of the .world that its Tilemap names, and no other.
bool tecs_world_maps_sync(const tecs_map_instance *instance);
bool tecs_world_maps_sync_disabled(tecs_map_record *record); // the same for the roots that have no instance for now

// Unloads the maps of a .world, but for those that an entity shows by themselves or another loaded .world has.
void tecs_world_maps_unload(const tecs_map_record *world_file);

// ---- layer_entities.c ----

bool tecs_layer_entities_build(tecs_map_instance *instance);
bool tecs_layer_entities_sync(tecs_map_instance *instance); // the root, if it has changed
bool tecs_layer_entities_edit(tecs_map_instance *instance, int layer, const tecs_cell_block *block, int slot,
                              uint32_t before);
void tecs_layer_entities_despawn(tecs_map_instance *instance); // and forgets them
void tecs_layer_entities_free(tecs_map_instance *instance);

uint64_t tecs_style_of(const tecs_map_instance *instance); // as the root is now

// Building in two steps: all pieces without entities, and then the entity of each.
bool tecs_layer_entities_list(tecs_map_instance *instance);
bool tecs_layer_entity_spawn(tecs_map_instance *instance, tecs_layer_entity *entry);
tecs_layer_entity *tecs_layer_entity_find(const tecs_map_instance *instance, const tecs_layer_entity *key); // or NULL

// For pieces that stay through a restore. A block that is refreshed must make the same pieces as before.
bool tecs_layer_entity_is_untouched(const tecs_map_instance *instance, const tecs_layer_entity *entry); // by the game
bool tecs_layer_entities_refresh(tecs_map_instance *instance, int layer, const tecs_cell_block *block);
