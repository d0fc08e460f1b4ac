// Hashes of the world, which a recording keeps so that its replay can tell where it departs.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/index.h"

#include <tecs/ecs/world.h>

// The hash under one name, such as a component's. A name that is not given has the hash 0.
typedef struct tecs_checksum {
    const char *name;
    uint64_t now;      // added up during a checkpoint
    uint32_t recorded; // the latest value in the file, which holds only the changes
    uint32_t number;   // stands for the name in the file, from 1; 0 until the name has been written
} tecs_checksum;

// The checksums of one recording, while it is written or replayed. Starts as {0}.
typedef struct tecs_checkpoints {
    ARRAY(tecs_checksum) sums;
    tecs_index by_name;
    ARRAY(uint32_t) by_number; // positions among the sums
    tecs_arena names;
    uint32_t taken;
    bool out_of_memory;
} tecs_checkpoints;

// A small world is hashed whole in every frame. A large one is hashed less often, and a slice at a time.
bool tecs_checkpoint_due(const tecs_world *world, uint64_t frame, size_t recorded_bytes);

void tecs_checkpoint_add(tecs_checkpoints *points, const char *name, uint64_t hash); // to the next checkpoint

// Both end a checkpoint, and give false after tecs_fail. Comparing leaves the names that differ in `different`.
bool tecs_checkpoint_write(tecs_checkpoints *points, const tecs_world *world, tecs_buffer *out);
bool tecs_checkpoint_compare(tecs_checkpoints *points, const tecs_world *world, const uint8_t *data, size_t size,
                             char *different, size_t capacity);

void tecs_checkpoints_free(tecs_checkpoints *points);
