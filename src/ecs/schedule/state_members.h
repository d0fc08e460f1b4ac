// What the state stack has done to a state's entities, so that it can undo just that.
#pragma once

#include "base/array.h"
#include "base/index.h"

#include <tecs/ecs/entity.h>

// Snapshots hold these bytes.
typedef struct tecs_state_member {
    tecs_entity entity;
    uint32_t covered_push; // if the state is on the stack several times: the lower push that it is from, counted from 1
    uint32_t given;        // the tags that a policy gave it, as GAVE_ bits
} tecs_state_member;

enum {
    GAVE_PAUSED = 1,
    GAVE_DISABLED = 2,
};

typedef struct tecs_state_members {
    ARRAY(tecs_state_member) list;
    tecs_index by_entity;
} tecs_state_members;

static inline bool tecs_member_is_blank(const tecs_state_member *member)
{
    return !member->covered_push && !member->given;
}

tecs_state_member *tecs_member_find(const tecs_state_members *members, tecs_entity entity); // or NULL
// Adds the entity if need be. Returns NULL after tecs_fail.
tecs_state_member *tecs_member_of(tecs_state_members *members, tecs_entity entity);
void tecs_member_forget(tecs_state_members *members, tecs_entity entity);
void tecs_members_prune(tecs_state_members *members, const tecs_world *world); // drops the blank and the dead
void tecs_members_free(tecs_state_members *members);
