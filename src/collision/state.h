// The state that collision keeps for each world, and its reports.
#pragma once

#include <tecs/ecs/world.h>

// Reports "Component of entity 7 (its name): " and the rest.
TECS_PRINTF(4)
void tecs_report_entity(tecs_world *world, tecs_entity entity, const char *component, const char *format, ...);

// The world's object of that name, which starts as zeros. NULL after a report.
void *tecs_collision_state(tecs_world *world, const char *name, size_t size, void (*release_state)(void *));

// Adds the systems in which solids carry and push bodies before and after the game's moves; see carry.c.
bool tecs_carry_install(tecs_world *world);
