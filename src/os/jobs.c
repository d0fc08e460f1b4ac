// The pool of worker threads, which runs one batch of jobs at a time.
#include "os/jobs.h"

#include "base/assert.h"
#include "os/os.h"
#include "os/threads.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <tecs/base.h>

enum {
    MAX_DEFAULT_THREADS = 16
};

// Long enough to bridge the gap between two parallel systems, and about what it costs to wake a thread.
static const double SPIN_SECONDS = 50e-6;

typedef struct batch {
    size_t count;
    void (*job)(void *user, size_t index);
    void *user;
    atomic_size_t next;
    atomic_bool crashed;
} batch;

static struct pool {
    atomic_bool in_use; // the thread that sets this owns the workers
    pthread_t workers[TECS_MAX_THREADS - 1];
    size_t worker_count;

    _Atomic(batch *) open_batch;
    atomic_uint generation;   // rises for each batch, and to stop the workers
    atomic_uint busy_workers; // those that may be looking at the batch
    atomic_bool stopping;

    pthread_mutex_t lock; // only for sleeping and waking
    pthread_cond_t work_ready, finished;
} pool;

static atomic_int thread_limit; // 0 until the default is worked out
static _Atomic(const tecs_job_guard *) job_guard;

// ---- Running a batch ----

static void take_jobs(void *argument)
{
    batch *work = argument;
    for (size_t index; (index = atomic_fetch_add(&work->next, 1)) < work->count;)
        work->job(work->user, index);
}

static void take_share(batch *work)
{
    const tecs_job_guard *guard = job_guard;
    if (!guard) {
        take_jobs(work);
    } else if (!guard->protect(take_jobs, work)) {
        work->next = work->count;
        work->crashed = true;
    }
}

// Waits until `counter` is, or is no longer, `value`. It spins for a moment, and then sleeps until `changed`.
static void await(const atomic_uint *counter, bool equal, unsigned value, pthread_cond_t *changed)
{
    for (double end = tecs_os_seconds() + SPIN_SECONDS; tecs_os_seconds() < end;)
        if ((*counter == value) == equal)
            return;
    pthread_mutex_lock(&pool.lock);
    while ((*counter == value) != equal)
        pthread_cond_wait(changed, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}

static void wake(pthread_cond_t *changed, size_t threads)
{
    pthread_mutex_lock(&pool.lock);
    while (threads--)
        pthread_cond_signal(changed);
    pthread_mutex_unlock(&pool.lock);
}

// A worker counts itself busy before it looks for a batch, and the owner closes the batch before it looks at that
// count. So the owner waits for every worker that has seen its batch, and not for one that is still waking.
static void *run_worker(void *unused)
{
    for (unsigned seen; seen = pool.generation, !pool.stopping;) {
        pool.busy_workers++;
        batch *work = pool.open_batch;
        if (work)
            take_share(work);
        if (--pool.busy_workers == 0)
            wake(&pool.finished, 1);
        await(&pool.generation, false, seen, &pool.work_ready);
    }
    return unused;
}

// ---- Starting and stopping workers ----

static void start_workers(size_t count)
{
    while (pool.worker_count < count && tecs_os_start_worker(&pool.workers[pool.worker_count], run_worker, NULL))
        pool.worker_count++;
}

static void stop_workers(void)
{
    pool.stopping = true;
    pool.generation++;
    wake(&pool.work_ready, pool.worker_count);
    while (pool.worker_count)
        pthread_join(pool.workers[--pool.worker_count], NULL);
    pool.stopping = false;
}

// Also in the child of a fork, which has none of the threads.
static void reset_pool(void)
{
    pool = (struct pool){.lock = PTHREAD_MUTEX_INITIALIZER,
                         .work_ready = PTHREAD_COND_INITIALIZER,
                         .finished = PTHREAD_COND_INITIALIZER};
}

__attribute__((constructor(101))) static void open_pool(void)
{
    reset_pool();
    tecs_os_after_fork(reset_pool);
}

// The workers must not outlive their code. If they are in use, the process is exiting, and they end with it.
__attribute__((destructor)) static void close_pool(void)
{
    if (tecs_os_can_join_on_unload() && !atomic_exchange(&pool.in_use, true))
        stop_workers();
}

// ---- The interface ----

static int default_threads(void)
{
    const char *text = getenv("TECS_THREADS");
    if (text && *text) {
        char *end;
        long count = strtol(text, &end, 10);
        if (!*end && count >= 1 && count <= TECS_MAX_THREADS)
            return (int)count;
        tecs_log("tecs: TECS_THREADS is ignored, since \"%s\" is not a whole number from 1 to %d", text,
                 TECS_MAX_THREADS);
    }
    int count = tecs_os_cores();
    return count < MAX_DEFAULT_THREADS ? count : MAX_DEFAULT_THREADS;
}

int tecs_jobs_threads(void)
{
    int limit = thread_limit;
    if (limit)
        return limit;
    int found = default_threads();
    return atomic_compare_exchange_strong(&thread_limit, &limit, found) ? found : limit;
}

void tecs_jobs_set_threads(int count)
{
    thread_limit = count < 0 ? 0 : count < TECS_MAX_THREADS ? count : TECS_MAX_THREADS;
}

void tecs_jobs_set_guard(const tecs_job_guard *guard)
{
    job_guard = guard;
}

void tecs_jobs_run(size_t count, void (*job)(void *user, size_t index), void *user)
{
    size_t most_workers = count > 1 ? (size_t)tecs_jobs_threads() - 1 : 0;
    if (!most_workers || atomic_exchange(&pool.in_use, true)) {
        for (size_t index = 0; index < count; index++)
            job(user, index);
        return;
    }

    size_t helpers = most_workers < count - 1 ? most_workers : count - 1;
    if (pool.worker_count > most_workers)
        stop_workers();
    if (pool.worker_count < helpers)
        start_workers(helpers);

    batch work = {.count = count, .job = job, .user = user};
    ASSERT(!pool.open_batch);
    pool.open_batch = &work;
    pool.generation++;
    wake(&pool.work_ready, helpers);
    take_share(&work);
    pool.open_batch = NULL;
    await(&pool.busy_workers, true, 0, &pool.finished);
    pool.in_use = false;
    if (work.crashed)
        job_guard->rethrow();
}
