// The memory of columns. After tecs_keep_memory, a host's language may still point to a released column, so its
// memory is not freed. It is only used again for the same component, where a stale write harms no more than it would
// in a living table.
#pragma once

#include "ecs/storage/table.h"

// `world` is NULL for a copy.
void *tecs_column_allocate(tecs_world *world, const tecs_column *column, uint32_t capacity); // NULL after tecs_fail
void tecs_column_release(tecs_world *world, const tecs_column *column);

void tecs_kept_memory_free(tecs_world *world); // the pooled columns, and the world's `outgrown`
