// Queues files for loading, runs their work on threads, and finishes them in a fixed order.
#include "app/preload_queue.h"

#include "base/hash.h"
#include "base/memory.h"
#include "os/jobs.h"
#include "os/threads.h"

#include <string.h>
#include <tecs/ecs/replug.h>

struct tecs_preload_job {
    tecs_preload_file file;
    void *state;
    char *host_error;
    atomic_bool is_ready; // no work is left, and the state belongs to the game's thread
    bool is_requested;    // by the game, and not only by other jobs
    bool has_listed, is_finished, is_stale;
    double weight;
    int unfinished_needs;
    ARRAY(tecs_preload_job *) needed_by;
    tecs_preload_job *next;
    char path[];
};

// ---- Threads ----

static bool work_on(const tecs_preload_queue *queue, tecs_preload_job *job)
{
    return job->file.preloader && !job->is_ready && job->file.preloader->work(job->state, queue->root, &job->file);
}

static void *run_thread(void *user)
{
    tecs_preload_queue *queue = user;
    pthread_mutex_lock(&queue->lock);
    while (!queue->stopping) {
        if (queue->taken == queue->jobs.count) {
            pthread_cond_wait(&queue->changed, &queue->lock);
            continue;
        }
        tecs_preload_job *job = queue->jobs.at[queue->taken++];
        pthread_mutex_unlock(&queue->lock);
        while (!queue->stopping && work_on(queue, job))
            continue;
        pthread_mutex_lock(&queue->lock);
        if (job->file.preloader)
            job->is_ready = true;
        pthread_cond_broadcast(&queue->changed);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

// One core is left to the game.
void tecs_queue_start_threads(tecs_preload_queue *queue)
{
    while (queue->thread_count < MAX_PRELOAD_THREADS && queue->thread_count < tecs_jobs_threads() - 1 &&
           tecs_os_start_worker(&queue->threads[queue->thread_count], run_thread, queue))
        queue->thread_count++;
}

static void stop_threads(tecs_preload_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->stopping = true;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    while (queue->thread_count)
        pthread_join(queue->threads[--queue->thread_count], NULL);
    queue->stopping = false;
}

// ---- Jobs ----

static void free_state(tecs_preload_job *job)
{
    if (job->file.preloader && job->state)
        job->file.preloader->release(job->state);
    tecs_free(job->state);
    job->state = NULL;
}

static void free_job(tecs_preload_job *job)
{
    free_state(job);
    tecs_free(job->needed_by.at);
    tecs_free(job->host_error);
    tecs_free(job);
}

static void enqueue(tecs_preload_queue *queue, tecs_preload_job *job)
{
    job->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = job;
    queue->last = job;
}

static tecs_preload_job *find_unfinished(const tecs_preload_queue *queue, tecs_preload_file file)
{
    uint64_t hash = tecs_hash_text(file.path);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&queue->jobs_by_path, hash, &probe));) {
        tecs_preload_job *job = queue->jobs.at[found - 1];
        if (!job->is_finished && job->file.preloader == file.preloader && job->file.color_key == file.color_key &&
            strcmp(job->path, file.path) == 0)
            return job;
    }
    return NULL;
}

static tecs_preload_job *make_job(const tecs_preload_queue *queue, tecs_preload_file file)
{
    size_t size = strlen(file.path) + 1;
    tecs_preload_job *job = tecs_calloc(1, sizeof *job + size);
    if (!job)
        return NULL;
    job->file = file;
    job->file.path = memcpy(job->path, file.path, size);
    job->is_ready = file.preloader && file.preloader->is_loaded(queue->world, &file);
    if (!file.preloader || (job->state = tecs_calloc(1, file.preloader->state_size)))
        return job;
    tecs_free(job);
    return NULL;
}

// NULL if memory runs out.
static tecs_preload_job *find_or_add(tecs_preload_queue *queue, tecs_preload_file file)
{
    tecs_preload_job *job = find_unfinished(queue, file);
    if (job || !(job = make_job(queue, file)))
        return job;
    pthread_mutex_lock(&queue->lock);
    uint32_t number = queue->jobs.count + 1;
    bool added =
        ARRAY_RESERVE(queue->jobs, number) && tecs_index_add(&queue->jobs_by_path, tecs_hash_text(job->path), number);
    if (added)
        queue->jobs.at[queue->jobs.count++] = job;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    if (!added) {
        free_job(job);
        return NULL;
    }
    enqueue(queue, job);
    return job;
}

// ---- The queue ----

void tecs_queue_init(tecs_preload_queue *queue, tecs_world *world)
{
    *queue = (tecs_preload_queue){.world = world,
                                  .root = tecs_root_of(world),
                                  .lock = PTHREAD_MUTEX_INITIALIZER,
                                  .changed = PTHREAD_COND_INITIALIZER};
}

void tecs_queue_clear(tecs_preload_queue *queue)
{
    stop_threads(queue);
    ARRAY_EACH (job, queue->jobs)
        free_job(*job);
    queue->jobs.count = queue->taken = 0;
    queue->first = NULL;
    tecs_index_free(&queue->jobs_by_path);
    tecs_asset_drop(&queue->uses);
}

void tecs_queue_free(tecs_preload_queue *queue)
{
    tecs_queue_clear(queue);
    tecs_free(queue->jobs.at);
    tecs_buffer_free(&queue->errors);
    pthread_mutex_destroy(&queue->lock);
    pthread_cond_destroy(&queue->changed);
}

bool tecs_queue_request(tecs_preload_queue *queue, tecs_preload_file file)
{
    if (!queue->first) {
        queue->requested = queue->loaded = queue->failed = 0;
        queue->weight_done = 0;
        queue->errors.size = 0;
    }
    tecs_preload_job *job = find_or_add(queue, file);
    if (!job)
        return tecs_out_of_memory(file.path);
    queue->requested += !job->is_requested;
    job->weight += !job->is_requested;
    job->is_requested = true;
    return true;
}

void tecs_queue_host_done(tecs_preload_queue *queue, const char *path, const char *error)
{
    tecs_preload_job *job = find_unfinished(queue, (tecs_preload_file){.path = path});
    if (!job || job->is_ready)
        return;
    job->host_error = error ? tecs_strdup(error) : NULL;
    job->is_ready = true;
}

void tecs_queue_mark_stale(tecs_preload_queue *queue)
{
    ARRAY_EACH (job, queue->jobs)
        (*job)->is_stale = true;
}

bool tecs_queue_is_ready(const tecs_preload_queue *queue)
{
    return queue->first->is_ready;
}

bool tecs_queue_work(tecs_preload_queue *queue)
{
    tecs_preload_job *job = queue->first;
    if (queue->thread_count || !job->file.preloader)
        return false;
    job->is_ready = !work_on(queue, job);
    return true;
}

// ---- Steps ----

static void await_first(tecs_preload_queue *queue)
{
    const tecs_preload_job *job = queue->first;
    while (!job->is_ready && tecs_queue_work(queue))
        continue;
    pthread_mutex_lock(&queue->lock);
    while (!job->is_ready && job->file.preloader)
        pthread_cond_wait(&queue->changed, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
}

typedef struct need_list {
    tecs_preload_needs needs;
    tecs_preload_queue *queue;
    tecs_preload_job *owner;
    ARRAY(tecs_preload_job *) jobs;
} need_list;

static void add_need(tecs_preload_needs *needs, tecs_preload_file file)
{
    need_list *list = (need_list *)needs;
    tecs_preload_job *job = find_or_add(list->queue, file);
    if (job && ARRAY_RESERVE(list->jobs, list->jobs.count + 1) && ARRAY_PUSH(job->needed_by, list->owner))
        list->jobs.at[list->jobs.count++] = job;
}

// The job's weight is shared evenly among this step, its needs and its last step.
static void list_needs(tecs_preload_queue *queue, tecs_preload_job *job)
{
    need_list list = {.needs = {add_need}, .queue = queue, .owner = job};
    job->has_listed = true;
    job->file.preloader->list_needs(job->state, &job->file, &list.needs);
    job->unfinished_needs = (int)list.jobs.count;
    job->weight /= list.jobs.count + 2;
    queue->weight_done += job->weight;
    ARRAY_EACH (need, list.jobs)
        (*need)->weight += job->weight;
    tecs_free(list.jobs.at);
}

// Errors are held back from the world's handler, which in Lua would end the game. Returns the error, or NULL.
static const char *load(tecs_preload_queue *queue, tecs_preload_job *job)
{
    const tecs_preloader *preloader = job->file.preloader;
    if (!preloader)
        return job->host_error;
    if (job->is_stale) {
        preloader->release(job->state);
        memset(job->state, 0, preloader->state_size);
    }
    tecs_hold_errors(queue->world);
    bool loaded = preloader->finish(job->state, queue->world, &job->file, job->is_requested ? NULL : &queue->uses);
    if (!tecs_release_errors(queue->world) && loaded)
        tecs_log("tecs: %s", tecs_error()); // a map's problems
    return loaded ? NULL : tecs_error();
}

// The errors end in a zero byte, which their size does not count.
static void note_failure(tecs_preload_queue *queue, const char *error)
{
    tecs_buffer *errors = &queue->errors;
    size_t size = errors->size;
    tecs_log("tecs: %s", error);
    queue->failed++;
    bool noted = tecs_buffer_append(errors, error, strlen(error)) && tecs_buffer_append(errors, "\n", 2);
    errors->size = noted ? errors->size - 1 : size;
    if (errors->data)
        errors->data[errors->size] = 0;
}

// The failure of a need is reported by the job that needs it.
static void finish(tecs_preload_queue *queue, tecs_preload_job *job)
{
    const char *error = load(queue, job);
    if (job->is_requested && error)
        note_failure(queue, error);
    queue->loaded += job->is_requested && !error;
    queue->weight_done += job->weight;
    job->is_finished = true;
    free_state(job);
    ARRAY_EACH (waiting, job->needed_by)
        if (!--(*waiting)->unfinished_needs)
            enqueue(queue, *waiting);
}

void tecs_queue_step(tecs_preload_queue *queue)
{
    await_first(queue);
    tecs_preload_job *job = queue->first;
    queue->first = job->next;
    if (!job->has_listed && job->file.preloader && job->file.preloader->list_needs)
        list_needs(queue, job);
    if (!job->unfinished_needs)
        finish(queue, job);
    if (!queue->first)
        tecs_queue_clear(queue);
}
