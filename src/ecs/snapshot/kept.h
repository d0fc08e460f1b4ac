// Derived entities that stay in place through a restore, as a map's chunks do in a rollback.
#pragma once

#include "ecs/snapshot/plan.h"
#include "ecs/storage/table.h"

// Asks the handlers. If the entities that one wants to keep can stay, this enters them in the plan's slots, and sets
// the plan's `kept`.
void tecs_plan_keep(tecs_world *world, tecs_plan *plan);

static inline bool tecs_plan_keeps(const tecs_plan *plan, const tecs_table *archetype)
{
    return plan->kept && tecs_table_column(archetype, plan->kept);
}

// Whether a derived entity has these table components with these values, what those require, and nothing else.
bool tecs_is_as_spawned(tecs_world *world, tecs_entity entity, const tecs_value *values, size_t count);
