// A snapshot that has been checked against a world, so that only a lack of memory can still stop its restore.
#pragma once

#include "ecs/schedule/state_members.h"
#include "ecs/snapshot/format.h"
#include "ecs/types/convert.h"
#include "ecs/world.h"

typedef struct tecs_planned_type {
    tecs_component *component; // NULL if the program no longer declares it
    tecs_converter converter;
    ARRAY(tecs_requirement) missing; // required now, and not when it was saved
    bool needs_fix_up; // it has bools, strings, handles or unsaved fields, which a copy does not get right
    void *values;      // room for `batch`
    uint32_t batch;
    const tecs_saved_column *last_list; // the list of columns in which it was last seen
    uint32_t *parents;                  // of an exclusive relationship: by slot
    size_t replaced_links; // links that a newer one replaces, because the relationship has become exclusive
    size_t value_count;    // in all its columns
    void *new_resource;    // memory for it, if the world has none
} tecs_planned_type;

typedef struct tecs_planned_block {
    tecs_table *archetype;
    uint32_t table_id; // as the plan's slots have it
    tecs_table *rows;  // if they have been converted ahead of the barrier
    bool takes_over;   // `rows` are all that the archetype gets, so it just takes their memory
} tecs_planned_block;

typedef struct tecs_planned_handles {
    const tecs_type *type;
    uint32_t *ids; // by the number of the name
} tecs_planned_handles;

typedef struct tecs_plan {
    tecs_world *world;
    bool detached; // it no longer points into the caller's bytes, so it may outlast the call
    tecs_saved saved;
    tecs_planned_type *types;
    tecs_planned_block *blocks;
    struct tecs_game_state **states;
    tecs_state_members *members; // for each state
    uint32_t known_states;       // how many the world had before
    tecs_string *texts;          // the world's copies, made as they are needed
    ARRAY(tecs_planned_handles) handles;
    tecs_slot *slots;
    uint32_t slot_capacity;
    tecs_index keys;
    tecs_notes notes;
    const tecs_component *kept; // the tag of the derived entities that stay in place, or NULL
    bool *failed;               // if set, where to tell the caller that the barrier ran out of memory
} tecs_plan;

// NULL after tecs_fail. Changes nothing that the game can see.
tecs_plan *tecs_plan_make(tecs_world *world, const void *bytes, size_t size, bool detach);
void tecs_plan_free(tecs_plan *plan);
void *tecs_plan_allocate(tecs_plan *plan, size_t count, size_t size); // zeros that last as long as the plan

// Builds the slots, once the blocks have their archetypes. False after tecs_fail.
bool tecs_plan_slots(tecs_world *world, tecs_plan *plan);

// Finds the text and the handles that a column's values name. False after tecs_fail.
bool tecs_plan_look_up(tecs_world *world, tecs_plan *plan, const tecs_saved_column *column);

// Converts `count` values of a column, from `first` on.
void tecs_plan_read(const tecs_plan *plan, const tecs_saved_column *column, uint32_t first, uint32_t count, void *out);
