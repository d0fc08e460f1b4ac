// Splitting a parallel system's rows into jobs, running those, and applying their changes in order.
#include "ecs/schedule/parallel.h"

#include "base/hash.h"
#include "base/memory.h"
#include "ecs/commands/job.h"
#include "ecs/commands/spawn_cache.h"
#include "ecs/query/rows.h"
#include "ecs/storage/slots.h"
#include "os/jobs.h"

enum {
    MAX_JOBS = 64,
    BYTES_FOR_THREADS = 1 << 17, // fewer are copied back by one thread
};

// The system keeps this from one run to the next, to reuse its memory.
typedef struct tecs_parallel_run {
    tecs_rows_fn *each;
    ARRAY(tecs_rows) shares;            // runs of rows, each within one job
    uint32_t first_share[MAX_JOBS + 1]; // of each job
    uint32_t job_count;
    tecs_job jobs[MAX_JOBS];
} parallel_run;

#define EACH_JOB(job, run) for (tecs_job *job = (run)->jobs; job < (run)->jobs + (run)->job_count; job++) // NOLINT

void tecs_parallel_run_free(parallel_run *run)
{
    for (int i = 0; run && i < MAX_JOBS; i++)
        tecs_job_free(&run->jobs[i]);
    tecs_free(run ? run->shares.at : NULL);
    tecs_free(run);
}

// ---- Cutting the rows into jobs ----

static tecs_rows part_of(tecs_rows rows, uint32_t first, uint32_t count)
{
    rows.entities += first;
    rows.cursor.row += first;
    rows.count = (int)count;
    return rows;
}

// The query's runs are listed first, since a loop with `changed` can be made only once. Their parts follow them.
static bool split_into_jobs(parallel_run *run, const tecs_system *system)
{
    size_t total = 0;
    run->shares.count = run->job_count = 0;
    for (tecs_rows rows = tecs_rows_of(system->query, system->dt); tecs_rows_step(&rows); total += rows.count)
        if (!ARRAY_PUSH(run->shares, rows))
            return false;
    uint32_t run_count = run->shares.count, rows_per_job = (total + MAX_JOBS - 1) / MAX_JOBS, room = 0;
    if (!ARRAY_RESERVE(run->shares, 2 * (size_t)run_count + MAX_JOBS))
        return false;
    for (const tecs_rows *rows = run->shares.at; rows < run->shares.at + run_count; rows++) {
        for (uint32_t first = 0, count; first < (uint32_t)rows->count; first += count, room -= count) {
            if (!room) {
                run->first_share[run->job_count++] = run->shares.count;
                room = rows_per_job;
            }
            count = rows->count - first < room ? rows->count - first : room;
            run->shares.at[run->shares.count++] = part_of(*rows, first, count);
        }
    }
    run->first_share[run->job_count] = run->shares.count;
    return true;
}

// ---- Running them ----

static void run_job(void *user, size_t number)
{
    parallel_run *run = user;
    for (uint32_t i = run->first_share[number]; i < run->first_share[number + 1]; i++)
        tecs_job_call(&run->jobs[number], run->each, &run->shares.at[i]);
}

// The inline functions write wherever the world's caches lead them, so those that lead to writes are emptied.
static void run_jobs(tecs_world *world, parallel_run *run)
{
    ARRAY_EACH (query, world->queries.all)
        tecs_query_sort(*query);
    tecs_spawn_caches_hide(world);
    memset(world->header.cache_keys[TECS_WRITE_CACHE_], 0, sizeof world->header.cache_keys[0]);
    memset(world->header.cache_keys[TECS_PAGE_CACHE_], 0, sizeof world->header.cache_keys[0]);
    EACH_JOB (job, run) {
        tecs_job_reset(job);
        job->world = world;
        job->number = job - run->jobs;
        job->job_count = run->job_count;
    }
    world->in_parallel = true;
    tecs_jobs_run(run->job_count, run_job, run);
    world->in_parallel = false;
}

// ---- Applying what they did ----

static size_t bytes_of(const tecs_column_copy *column)
{
    return (size_t)column->rows->count * column->type->size;
}

static void copy_back(void *user, size_t number)
{
    ARRAY_EACH (column, ((parallel_run *)user)->jobs[number].copies)
        memcpy(column->original, column->copy, bytes_of(column));
}

static void apply_columns(parallel_run *run)
{
    size_t bytes = 0;
    EACH_JOB (job, run) {
        ARRAY_EACH (column, job->copies) {
            tecs_column_mut_raw(column->rows, column->type); // which records the change
            bytes += bytes_of(column);
        }
    }
    if (bytes >= BYTES_FOR_THREADS)
        tecs_jobs_run(run->job_count, copy_back, run);
    for (uint32_t i = 0; bytes < BYTES_FOR_THREADS && i < run->job_count; i++)
        copy_back(run, i);
}

static bool is_taken(const parallel_run *run, size_t turn)
{
    return turn / run->job_count < run->jobs[turn % run->job_count].spawns;
}

// Takes the ids that the jobs gave out from among the free ones. Fresh slots that they skipped become free.
static bool take_promised_ids(tecs_world *world, const parallel_run *run)
{
    size_t turns = 0, free_count = world->storage.free_ids.count;
    for (const tecs_job *job = run->jobs; job < run->jobs + run->job_count; job++)
        if (job->spawns && tecs_job_turn(job, job->spawns - 1) >= turns)
            turns = tecs_job_turn(job, job->spawns - 1) + 1;
    size_t fresh = turns > free_count ? turns - free_count : 0;
    if (turns && (!tecs_slots_reserve(world, world->slots.count + fresh) ||
                  !ARRAY_RESERVE(world->storage.free_ids, free_count + fresh)))
        return false;

    world->storage.free_ids.count = free_count - (turns - fresh);
    for (size_t turn = turns - fresh; turn--;)
        if (!is_taken(run, turn))
            world->storage.free_ids.at[world->storage.free_ids.count++] =
                world->storage.free_ids.at[free_count - 1 - turn];
    for (size_t turn = free_count; turn < turns; turn++) {
        if (!is_taken(run, turn))
            world->storage.free_ids.at[world->storage.free_ids.count++] = world->slots.count;
        world->storage.spawn_numbers.at[world->slots.count] = 0;
        world->slots.at[world->slots.count++] = (tecs_slot){SLOT_DEAD, TABLE_NONE, 0};
    }
    return true;
}

// The job has already returned an id, so that id is pushed where the spawn will take its id from.
static void apply_spawn(tecs_world *world, const tecs_job_command *command)
{
    tecs_entity_list *pool = &world->storage.free_ids;
    for (uint32_t i = 0; i < command->value_count; i++)
        if (command->values[i].type->flags & TECS_TYPE_DERIVED)
            pool = &world->storage.derived_ids;
    if (!ARRAY_PUSH(*pool, command->entity)) {
        tecs_report_error(world, "tecs_spawn");
    } else if (!tecs_spawn_raw(world, command->values, command->value_count) && pool->count &&
               pool->at[pool->count - 1] == command->entity) {
        pool->count--;
        tecs_id_release(world, command->entity); // the job may have stored it
    }
}

// An entity that an earlier job has despawned was alive for this one, so changing it is no error.
static void apply_command(tecs_world *world, const tecs_job_command *command)
{
    const tecs_value *value = command->values;
    if (command->kind == COMMAND_SPAWN)
        apply_spawn(world, command);
    else if (command->kind == COMMAND_DESPAWN)
        tecs_despawn(world, command->entity);
    else if (command->kind == COMMAND_SET && tecs_alive(world, command->entity))
        tecs_set_raw(world, command->entity, value->type, value->data);
    else if (command->kind == COMMAND_REMOVE)
        tecs_remove_raw(world, command->entity, value->type);
    else if (command->kind == COMMAND_EMIT)
        tecs_emit(world, command->entity, *value);
}

static void apply_jobs(tecs_world *world, parallel_run *run, const char *system)
{
    apply_columns(run);
    if (!take_promised_ids(world, run)) {
        tecs_report_error(world, system);
        return;
    }
    const char *reported = "";
    EACH_JOB (job, run) {
        if (job->shared_random)
            *job->shared_random = tecs_hash_word(*job->shared_random + 1);
        if (job->error && strcmp(job->error, reported) != 0) {
            reported = job->error;
            tecs_fail_with(job->error_code, "%s", reported);
            tecs_report_error(world, system);
        }
        ARRAY_EACH (command, job->commands)
            apply_command(world, command);
    }
}

void tecs_parallel_system_run(tecs_world *world, tecs_system *system)
{
    parallel_run *run = system->parallel_run;
    if (!run && (run = system->parallel_run = tecs_alloc_aligned(sizeof *run)))
        memset(run, 0, sizeof *run);
    if (!run || !split_into_jobs(run, system)) {
        tecs_report_error(world, system->name);
        return;
    }
    run->each = system->each;
    if (run->job_count) {
        run_jobs(world, run);
        apply_jobs(world, run, system->name);
    }
}
