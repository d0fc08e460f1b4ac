// The process's pool of worker threads. They start when they are first needed, and end when the engine is unloaded.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    TECS_MAX_THREADS = 64
};

// Calls `job` once for each index below `count`, and returns when all are done. Jobs start in the order of their
// indices, and the calling thread takes part. It runs them all by itself if no worker could be started, or if the
// workers are in use: by another thread, or by the call that this one is nested in.
void tecs_jobs_run(size_t count, void (*job)(void *user, size_t index), void *user);

// How many threads may run jobs, the caller included. The default is TECS_THREADS in the environment, or else the
// number of cores, up to 16.
int tecs_jobs_threads(void);
void tecs_jobs_set_threads(int count); // 1 is no workers, and 0 the default; it holds from the next run on

// For a host that survives a crash in a job. Each thread's share of a run goes through `protect`, which gives false if
// it crashed. No more jobs then start, and once the others have ended, the calling thread calls `rethrow`.
typedef struct tecs_job_guard {
    bool (*protect)(void (*share)(void *user), void *user);
    void (*rethrow)(void);
} tecs_job_guard;

void tecs_jobs_set_guard(const tecs_job_guard *guard);
