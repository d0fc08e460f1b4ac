// An entity with a Tilemap, and the chunks and sprites that show its map.
#pragma once

#include "tiled/look.h"

// Whatever shows a map has these whenever its root does.
#define TECS_INHERITABLE Material, Clip, Unlit, Paused

typedef enum tecs_piece_kind {
    TECS_PIECE_CHUNK,  // `index` is a block, and `detail` a tileset
    TECS_PIECE_CELL,   // `index` is a block, and `detail` a slot in it
    TECS_PIECE_OBJECT, // `index` is an object
    TECS_PIECE_IMAGE,
} tecs_piece_kind;

typedef struct tecs_piece {
    uint16_t kind, layer, detail;
    uint16_t tiles; // in a chunk
    uint32_t index;
    tecs_entity entity;
} tecs_piece;

typedef struct tecs_instance {
    tecs_entity root;
    tecs_map_record *record;
    uint32_t index; // among the record's
    tecs_stage stage;
    uint64_t style;     // a hash of the root's components that the pieces follow
    uint32_t inherited; // a bit for each optional one of them that the root has
    bool collides;
    bool populated_anew; // its factories ran when it began, so its objects are not those of a snapshot
    bool restored;       // by the restore that is under way, so the queries have nothing new to tell of it

    ARRAY(tecs_piece) pieces;
    tecs_index pieces_by_place;
    uint32_t first_of_layer; // of the one that is being built; otherwise 0
    bool building, listing;  // the latter without making entities
    bool *overlapping;       // for each layer: a tile has reached out of its cell, so its chunks need a DrawOrder

    tecs_buffer saved;   // the pieces, as the latest snapshot had them
    uint64_t saved_hash; // of the pieces at that time
} tecs_instance;

// ---- instance.c ----

bool tecs_instances_install(tecs_maps *maps);
tecs_instance *tecs_instance_of(const tecs_maps *maps, tecs_entity root); // or NULL
void tecs_instance_show(tecs_instance *instance);                         // reports a failure
void tecs_instance_follow(tecs_maps *maps, tecs_entity root); // now, and not when the system next finds it changed
void tecs_instance_hide(tecs_instance *instance);
void tecs_instance_end(tecs_instance *instance);     // hides and frees it
void tecs_instances_forget(tecs_map_record *record); // frees them, and touches no entity

// For a restore. All instances are dropped, those of the snapshot added, and then resumed once they have their pieces.
// The last call comes after the queries' callbacks.
void tecs_instances_drop(tecs_maps *maps);
tecs_instance *tecs_instance_add(tecs_map_record *record, tecs_entity root);
void tecs_instances_resume(tecs_maps *maps);
void tecs_instances_settle(tecs_maps *maps);

// ---- parts.c ----

// Gives the root a child for each map of the .world that its Tilemap names, and no other.
bool tecs_parts_follow(const tecs_instance *instance);
bool tecs_parts_follow_disabled(tecs_map_record *record); // the same for the roots that have no instance for now

// Unloads the maps of a .world, but for those that an entity shows by themselves or another loaded .world has.
void tecs_parts_unload(const tecs_map_record *whole);

// ---- pieces.c ----

bool tecs_pieces_build(tecs_instance *instance);
bool tecs_pieces_follow(tecs_instance *instance); // the root, if it has changed
bool tecs_pieces_edit(tecs_instance *instance, int layer, const tecs_block *block, int slot, uint32_t before);
void tecs_pieces_despawn(tecs_instance *instance); // and forgets them
void tecs_pieces_forget(tecs_instance *instance);

uint64_t tecs_style_of(const tecs_instance *instance); // as the root is now

// Building in two steps: all pieces without entities, and then the entity of each.
bool tecs_pieces_list(tecs_instance *instance);
bool tecs_piece_spawn(tecs_instance *instance, tecs_piece *piece);
tecs_piece *tecs_piece_at(const tecs_instance *instance, const tecs_piece *place); // or NULL

// For pieces that stay through a restore. A block that is refreshed must make the same pieces as before.
bool tecs_piece_is_untouched(const tecs_instance *instance, const tecs_piece *piece); // by the game
bool tecs_pieces_refresh(tecs_instance *instance, int layer, const tecs_block *block);
