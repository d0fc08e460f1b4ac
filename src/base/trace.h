// Marks the slices of time that `tecs run --profile` shows. A shipped game holds no tracer, so a mark is one test of a
// pointer there.
#pragma once

#include <stddef.h>

// Slices nest, so an end belongs to the latest slice that is still open.
typedef enum tecs_trace_mark {
    TECS_TRACE_FRAME, // these four begin a slice
    TECS_TRACE_PHASE,
    TECS_TRACE_SYSTEM,
    TECS_TRACE_RENDER,
    TECS_TRACE_END,
    TECS_TRACE_DROP, // an end after which the slice is not worth showing
} tecs_trace_mark;

typedef void tecs_tracer_fn(tecs_trace_mark mark, const char *name);

extern tecs_tracer_fn *tecs_tracer; // set before the first world is made, or never

static inline void tecs_trace(tecs_trace_mark mark, const char *name)
{
    if (__builtin_expect(tecs_tracer != NULL, 0))
        tecs_tracer(mark, name);
}

static inline void tecs_trace_end(void)
{
    tecs_trace(TECS_TRACE_END, NULL);
}
