// Which entities a snapshot holds, with staged changes included, and where their rows are.
#pragma once

#include "ecs/storage/table.h"

typedef struct tecs_row_run {
    const tecs_table *table;
    uint32_t row, count;
} tecs_row_run;

typedef struct tecs_selection {
    ARRAY(tecs_row_run) runs;   // those of one archetype are neighbours
    tecs_entity_list left_out;  // their slots are SLOT_MARKED while the selection lasts
    ARRAY(tecs_table *) copies; // for the entities with pending changes
} tecs_selection;

bool tecs_table_is_derived(const tecs_table *table);

// Starts from {0}. False after tecs_fail. Either way, end it.
bool tecs_select(tecs_world *world, const tecs_save_options *options, tecs_selection *selection);
void tecs_selection_end(tecs_world *world, tecs_selection *selection);

static inline bool tecs_selected(const tecs_world *world, uint32_t slot)
{
    return !(world->slots.at[slot].stamp & (SLOT_MARKED | SLOT_DEAD));
}
