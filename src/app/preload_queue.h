// The files that are being loaded in the background, and the threads that work on them.
//
// Threads only fill in a job's state. All that the game can see happens on its own thread, in *steps*, whose order does
// not depend on the threads. A step takes the first job of the queue, and either lists its needs, which join the end of
// the queue, or finishes it. A job with needs joins the queue again when they are finished.
#pragma once

#include "assets/preloader.h"

#include <pthread.h>
#include <stdatomic.h>
#include <tecs/loading.h>

enum {
    MAX_PRELOAD_THREADS = 4
};

typedef struct tecs_preload_job tecs_preload_job;

// Start it with tecs_queue_init.
typedef struct tecs_preload_queue {
    tecs_world *world;
    const tecs_root *root;
    ARRAY(tecs_preload_job *) jobs; // all since the queue was last empty
    tecs_index jobs_by_path;
    tecs_preload_job *first, *last;
    tecs_asset_uses uses; // keeps loaded what other jobs need

    int requested, loaded, failed;
    double weight_done; // a requested file weighs 1, which it shares with its needs
    tecs_buffer errors;

    pthread_t threads[MAX_PRELOAD_THREADS];
    int thread_count;
    pthread_mutex_t lock; // for `jobs` and `taken`
    pthread_cond_t changed;
    uint32_t taken; // how many of the jobs the threads have taken
    atomic_bool stopping;
} tecs_preload_queue;

void tecs_queue_init(tecs_preload_queue *queue, tecs_world *world);
void tecs_queue_clear(tecs_preload_queue *queue); // stops the threads and drops all jobs; the counts stay
void tecs_queue_free(tecs_preload_queue *queue);

// Without a preloader, the file is the host's to load, and its job is ready once the host says so.
bool tecs_queue_request(tecs_preload_queue *queue, tecs_preload_file file);
void tecs_queue_host_done(tecs_preload_queue *queue, const char *path, const char *error);

void tecs_queue_start_threads(tecs_preload_queue *queue); // as many as can be had, which may be none
void tecs_queue_mark_stale(tecs_preload_queue *queue);    // a file has changed, so the work so far is not to be used

// The rest needs a first job.
bool tecs_queue_is_ready(const tecs_preload_queue *queue);
bool tecs_queue_work(tecs_preload_queue *queue); // a slice of it; false if it is a thread's or the host's
void tecs_queue_step(tecs_preload_queue *queue); // waits until it is ready, unless it is the host's
