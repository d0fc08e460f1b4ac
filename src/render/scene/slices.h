// Cutting a loop over many instances into slices, for tecs_parallel.
#pragma once

#include "os/jobs.h"

#include <stdint.h>

enum {
    MOST_SLICES = 16,
    SMALLEST_SLICE = 1 << 14, // less work than this does not pay for waking a thread
};

// Never 0. The slice that begins at `first` is number `first / size`.
static inline uint32_t tecs_slice_size(uint32_t count)
{
    uint32_t slices = count / SMALLEST_SLICE, threads = slices > 1 ? (uint32_t)tecs_jobs_threads() : 1;
    slices = slices < threads ? slices : threads;
    return (slices > 1 ? count / (slices < MOST_SLICES ? slices : MOST_SLICES) : count) + 1;
}
