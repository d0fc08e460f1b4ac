// A snapshot that has been checked against a world, with all that can go wrong behind it.
#pragma once

#include "ecs/convert.h"
#include "ecs/snapshot/format.h"
#include "ecs/world.h"

typedef struct tecs_planned_type {
    tecs_component *component; // NULL if the program no longer declares it
    tecs_converter converter;
    ARRAY(tecs_requirement) missing; // required now, and not when it was saved
    bool needs_mending;              // it has strings, handles or unsaved fields
    void *value;                     // room for one
} tecs_planned_type;

typedef struct tecs_plan {
    tecs_buffer copy; // of the bytes, if the plan outlasts the call
    tecs_saved saved;
    tecs_planned_type *types;
    tecs_table **archetypes; // for each block
    struct tecs_state **states;
    tecs_string *texts;    // the world's copies, made as they are needed
    tecs_index handle_ids; // by the handle's type and the number of its name
    tecs_slot *slots;      // with their stamps, but no places yet
    bool *failed;          // if set, where to tell the caller that the barrier ran out of memory
} tecs_plan;

// NULL after tecs_fail. Changes nothing that the game can see.
tecs_plan *tecs_plan_make(tecs_world *world, const void *bytes, size_t size, bool copy);
void tecs_plan_free(tecs_plan *plan);

// Converts `count` values of a column, from `first` on.
void tecs_plan_read(const tecs_plan *plan, const tecs_saved_column *column, uint32_t first, uint32_t count, void *out);
