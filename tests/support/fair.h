// A fairground with a little of each part: rigid bodies, lifts, triggers, agents, particles, tweens, shapes, text in
// several scripts, a second camera and a menu. The soak, a fuzzer and a test of failing allocations play it.
#pragma once

#include <tecs/tecs.h>

// These return false if something could not be made.
bool fair_install(tecs_world *world);
bool fair_spawn(tecs_world *world, tecs_vec2 at, float seconds); // all of it is gone after so long
