// Running a phase's children several times in a row, as the renderer runs Draw for each camera.
#pragma once

#include <tecs/ecs/system.h>

// From a system with `then_children`: the children run so many times, which may be 0. After the first, dt is 0.
void tecs_repeat_children(tecs_world *world, uint32_t times);

// Which of those runs the phase's children are in, from 1; 0 if they are in none.
uint32_t tecs_children_run(const tecs_world *world, tecs_phase phase);
