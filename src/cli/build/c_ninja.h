// Runs Ninja for a C game.
#pragma once

#include "cli/build/build.h"
#include "cli/build/c_plan.h"

// Has Ninja bring the plan's product up to date, and tells `build` what it compiled and what the compiler said.
bool tecs_c_ninja(tecs_c_plan *plan, tecs_build *build);
