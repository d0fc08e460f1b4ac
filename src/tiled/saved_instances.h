// Instances in a snapshot: their roots, the ids of their pieces, and the pieces that the game has despawned.
#pragma once

#include "tiled/instance.h"

typedef struct tecs_piece_ref {
    tecs_instance *instance;
    uint32_t index;
} tecs_piece_ref;

// The pieces of all maps are spawned together, since their rows may be mixed.
typedef struct tecs_awaited_pieces {
    ARRAY(tecs_piece_ref) known; // whose ids the snapshot has
    ARRAY(tecs_entity) ids;      // of those
    ARRAY(tecs_piece_ref) fresh;
} tecs_awaited_pieces;

bool tecs_instances_write(const tecs_map_record *record, tecs_buffer *out);
bool tecs_instances_check(tecs_span saved);

// Adds the instances and lists their pieces. `summary` is that of the file at the save.
bool tecs_instances_read(tecs_map_record *record, tecs_span saved, tecs_span summary, tecs_awaited_pieces *awaited);
bool tecs_awaited_spawn(tecs_world *world, tecs_awaited_pieces *awaited); // and frees the lists
