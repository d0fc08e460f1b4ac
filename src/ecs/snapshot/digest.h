// Hashes of what a snapshot would hold, type by type, which are the same in any process that has played alike. Handles
// are left out, since their ids follow the order of loading. Nothing may be staged.
#pragma once

#include <tecs/ecs/world.h>

size_t tecs_digest_bytes(const tecs_world *world); // about how many there are to hash

// Hashes part `slice` of `slices` of the entities, and all persistent resources. A name may come several times, in no
// order, and its hashes are to be added up. The ids of the entities are under the name "the entities' ids".
typedef void tecs_digest_fn(const char *name, uint64_t hash, void *user);
void tecs_digest(const tecs_world *world, uint32_t slice, uint32_t slices, tecs_digest_fn *add, void *user);
