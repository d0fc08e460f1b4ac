// The tracer that trace.h calls.
#include "base/trace.h"

tecs_tracer_fn *tecs_tracer;
