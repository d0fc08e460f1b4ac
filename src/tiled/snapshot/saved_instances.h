// Instances in a snapshot: their roots, the ids of their layer entities, and the layer entities that the game has
// despawned.
#pragma once

#include "tiled/entities/instance.h"

typedef struct tecs_layer_entity_ref {
    tecs_map_instance *instance;
    uint32_t index;
} tecs_layer_entity_ref;

// The layer entities of all maps are spawned together, since their rows may be interleaved in a table.
typedef struct tecs_pending_spawns {
    ARRAY(tecs_layer_entity_ref) known; // whose ids the snapshot has
    ARRAY(tecs_entity) ids;             // of those
    ARRAY(tecs_layer_entity_ref) fresh;
} tecs_pending_spawns;

bool tecs_map_instances_write(const tecs_map_record *record, tecs_buffer *out);
bool tecs_map_instances_check(tecs_span saved);

// Adds the instances and lists their layer entities. `summary` is that of the file at the save.
bool tecs_map_instances_read(tecs_map_record *record, tecs_span saved, tecs_span summary, tecs_pending_spawns *pending);
bool tecs_spawn_pending(tecs_world *world, tecs_pending_spawns *pending); // and frees the lists
