// The tracer of `tecs run --profile`. It keeps the latest slices in memory, and writes them when the process exits, so
// that no writing disturbs the frames. Slices of other threads are left out.
#pragma once

#include "base/trace.h"

void tecs_profiler_start(const char *path); // ends the process if the file cannot be written
void tecs_profiler_finish(void);            // writes the file; exit calls this
tecs_tracer_fn tecs_profiler_mark;
