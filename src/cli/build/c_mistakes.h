// A mistake in a declaration or in TECS() sets off dozens of errors about the insides of the engine's macros. This puts
// a line that says what to write in their place.
#pragma once

#include "cli/build/c_plan.h"

// Adds what the compiler said about one file to `diagnostics`. An explanation goes to their start. An error that they
// hold already, as from a header that several files include, is left out.
bool tecs_c_add_diagnostics(const tecs_c_plan *plan, const char *output, tecs_buffer *diagnostics);
