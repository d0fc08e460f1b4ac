// The precompiled headers of `tecs dev`.
//
// A compiler takes a precompiled header only before all else in a file, while a game mostly reaches the engine through
// a header of its own. So each source is compiled with `-include` of a prelude: a header that includes just those of
// the engine's headers that the source would reach anyway. Sources with the same prelude share it.
#pragma once

#include "cli/build/c_plan.h"

// Writes the preludes into the folder of the objects, and fills in the plan's.
bool tecs_c_write_preludes(tecs_c_plan *plan, tecs_c_outlines *outlines, const char *folder);
