// A job is one share of a parallel system's rows. While jobs run, nothing writes to the world: each job gets copies of
// the columns that it writes, and records its other changes as commands. parallel.c applies both afterwards.
#pragma once

#include "ecs/world.h"

typedef enum tecs_job_command_kind {
    COMMAND_SPAWN,
    COMMAND_DESPAWN,
    COMMAND_SET,
    COMMAND_REMOVE,
    COMMAND_EMIT,
} tecs_job_command_kind;

typedef struct tecs_job_command {
    tecs_job_command_kind kind;
    uint32_t value_count;
    tecs_entity entity;
    const tecs_value *values; // in the job's memory, with their data and text
} tecs_job_command;

typedef struct tecs_column_copy {
    const tecs_rows *rows;
    const tecs_type *type;
    void *original, *copy;
} tecs_column_copy;

typedef struct tecs_job {
    _Alignas(64) tecs_world *world; // jobs share no cache line
    uint32_t number, job_count;
    const tecs_rows *rows; // those that the system is being called with
    ARRAY(tecs_job_command) commands;
    ARRAY(tecs_column_copy) copies;
    uint32_t first_copy; // the first of `copies` that belongs to `rows`
    uint32_t spawns;
    tecs_arena memory;
    const char *error; // the first that it reported
    tecs_error_kind error_code;
    uint64_t random, *shared_random;
} tecs_job;

void tecs_job_reset(tecs_job *job); // for another run; it keeps its memory
void tecs_job_call(tecs_job *job, tecs_rows_fn *each, const tecs_rows *rows);
void tecs_job_free(tecs_job *job);

// Jobs take ids in turns, from the end of the free ids and then from fresh slots. So an id depends only on the job's
// number and on how many it has taken.
static inline size_t tecs_job_turn(const tecs_job *job, size_t nth_spawn)
{
    return nth_spawn * job->job_count + job->number;
}

// What the public calls do instead while the world is `in_parallel`, for the job of the calling thread.

tecs_entity tecs_job_spawn(const tecs_value *values, size_t value_count, size_t nth);
bool tecs_job_record(tecs_job_command_kind kind, tecs_entity entity, tecs_value value);
void *tecs_job_column_mut(const tecs_rows *rows, const tecs_type *type);
void *tecs_job_get_mut(tecs_entity entity, const tecs_type *type);
void tecs_job_report(tecs_error_kind code, const char *message);
