// The older names of a type and of its fields, for the registry of types.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "ecs/types/schema.h"

enum {
    MAX_LEAF_PATH = 512
};

typedef ARRAY(tecs_leaf) tecs_leaf_list;

bool tecs_same_former_names(const tecs_former_name *known, const tecs_former_name *other); // `other` may be NULL

// Each of these gives false after tecs_fail.
bool tecs_former_names_copy(tecs_arena *arena, tecs_type *type, const tecs_former_name *source);
bool tecs_leaf_add_former_path(tecs_arena *arena, tecs_leaf *leaf, const char *head, const char *tail); // joined
bool tecs_leaves_add_former_name(tecs_arena *arena, const tecs_type *type, tecs_leaf_list *leaves,
                                 const tecs_former_name *former);
