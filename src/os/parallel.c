// tecs_parallel: a range cut into parts that may fail, run as jobs.
#include "os/jobs.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <tecs/base.h>

typedef struct range {
    size_t count, grain;
    tecs_part_fn *run;
    void *user;

    pthread_mutex_t lock; // for writing the rest
    atomic_size_t first_failure;
    char *cause;
    tecs_error_kind code;
} range;

enum {
    CAUSE_BYTES = 2048
};

// Only parts after a failure are skipped, so the failure that is reported is always the same.
static void run_part(void *user, size_t index)
{
    range *work = user;
    size_t first = index * work->grain, end = work->count - first > work->grain ? first + work->grain : work->count;
    if (first > work->first_failure || work->run(first, end, work->user))
        return;
    pthread_mutex_lock(&work->lock);
    if (first < work->first_failure) {
        work->first_failure = first;
        work->code = tecs_error_code();
        snprintf(work->cause, CAUSE_BYTES, "%s", tecs_error());
    }
    pthread_mutex_unlock(&work->lock);
}

bool tecs_parallel(size_t count, size_t grain, tecs_part_fn *run, void *user)
{
    if (count <= grain || !grain)
        return !count || run(0, count, user);

    char cause[CAUSE_BYTES];
    range work = {count, grain, run, user, PTHREAD_MUTEX_INITIALIZER, count, cause, TECS_ERROR_NONE};
    tecs_jobs_run((count - 1) / grain + 1, run_part, &work);
    pthread_mutex_destroy(&work.lock);
    return work.first_failure == count || tecs_fail_with(work.code, "%s", cause);
}
