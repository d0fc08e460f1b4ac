// Snapshots that also hold the resources which are not persistent, for the timeline of `tecs dev` and its recordings.
// A resource with a pointer or an unsaved field is left alone, since its other fields may describe what that leads to.
#pragma once

#include "ecs/storage/component.h"

bool tecs_save_whole(tecs_world *world, tecs_buffer *snapshot);
bool tecs_restore_whole(tecs_world *world, const void *snapshot, size_t size); // only while nothing is staged

// Whether the save or the restore that is under way covers this resource.
bool tecs_snapshot_covers(const tecs_world *world, const tecs_component *resource);
