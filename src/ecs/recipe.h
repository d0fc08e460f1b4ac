#pragma once

#include "ecs/table.h"

// Lets the next spawn of these plain values go straight into the table, which must need no more than a row for it.
void tecs_recipe_learn(tecs_world *world, const tecs_value *values, size_t count, tecs_table *table);
