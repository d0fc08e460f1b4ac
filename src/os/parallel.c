#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <tecs/base.h>

enum {
    MOST_HELPERS = 15
};

typedef struct shared_work {
    size_t count, grain;
    tecs_part_fn *run;
    void *user;
    atomic_size_t next;

    pthread_mutex_t lock; // of the rest
    size_t first_failure;
    char cause[2048];
} shared_work;

static _Thread_local bool working;

// Parts are taken in order, so all before one that fails are done too, and the first failure is always the same.
static void *take_parts(void *argument)
{
    shared_work *work = argument;
    bool was_working = working;
    working = true;
    for (size_t first; (first = atomic_fetch_add(&work->next, work->grain)) < work->count;) {
        if (work->run(first, work->count - first > work->grain ? first + work->grain : work->count, work->user))
            continue;
        work->next = work->count;
        pthread_mutex_lock(&work->lock);
        if (first < work->first_failure) {
            work->first_failure = first;
            snprintf(work->cause, sizeof work->cause, "%s", tecs_error());
        }
        pthread_mutex_unlock(&work->lock);
    }
    working = was_working;
    return NULL;
}

// The threads last as long as the call, so nothing is left running when the engine is unloaded or the process forks.
bool tecs_parallel(size_t count, size_t grain, tecs_part_fn *run, void *user)
{
    if (count <= grain || !grain)
        return !count || run(0, count, user);

    shared_work work = {count, grain, run, user, .lock = PTHREAD_MUTEX_INITIALIZER, .first_failure = count};
    cpu_set_t cores;
    size_t spare_cores = working || sched_getaffinity(0, sizeof cores, &cores) ? 0 : CPU_COUNT(&cores) - 1;
    pthread_t helpers[MOST_HELPERS];
    size_t started = 0;
    while (started < spare_cores && started < MOST_HELPERS && started < (count - 1) / grain &&
           !pthread_create(&helpers[started], NULL, take_parts, &work))
        started++;
    take_parts(&work);
    while (started)
        pthread_join(helpers[--started], NULL);
    return work.first_failure == count || tecs_fail("%s", work.cause);
}
