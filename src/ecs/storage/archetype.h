// The world's tables: finding the archetype for a set of components, and moving entities between tables.
// What can fail gives false or NULL after tecs_fail.
#pragma once

#include "ecs/storage/table.h"

bool tecs_tables_init(tecs_world *world);
void tecs_tables_free(tecs_world *world);
bool tecs_table_register(tecs_world *world, tecs_table *table); // gives it an id
void tecs_table_destroy(tecs_world *world, tecs_table *table);  // a registered one, without entities

tecs_table *tecs_archetype_of(tecs_world *world, tecs_component *const *components, uint32_t count);
tecs_table *tecs_archetype_find_toggle(tecs_world *world, tecs_table *archetype, tecs_component *component);

// Returns the archetype without the component if this has it, or else with it and the table components it requires.
static inline tecs_table *tecs_archetype_toggle(tecs_world *world, tecs_table *archetype, tecs_component *component)
{
    tecs_table *known = tecs_table_entry(archetype, component->index)->toggle;
    return LIKELY(known) ? known : tecs_archetype_find_toggle(world, archetype, component);
}

static inline tecs_table *tecs_archetype_with(tecs_world *world, tecs_table *archetype, tecs_component *component)
{
    return tecs_table_column(archetype, component) ? archetype : tecs_archetype_toggle(world, archetype, component);
}

// Points the slots of the entities in the rows from `first` on to those rows.
void tecs_archetype_note_rows(tecs_world *world, const tecs_table *archetype, uint32_t first);

// These may move columns and tell queries of the archetype, so they are not for use while changes are staged.
bool tecs_archetype_reserve(tecs_world *world, tecs_table *archetype, size_t more_rows);
bool tecs_archetype_take_all(tecs_world *world, tecs_table *archetype, tecs_table *from); // and empties `from`
