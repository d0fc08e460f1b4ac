// Reading a query's changed transforms. Scattered changes make short runs of rows that each miss the cache, so the
// visitor gets many runs at a time and can prefetch for all of them before it reads any.
#pragma once

#include <tecs/ecs.h>

enum {
    RUNS_PER_VISIT = 32
};

typedef struct tecs_transform_run {
    const tecs_entity *entities;
    const Transform2D *at;
    int count;
} tecs_transform_run;

typedef void tecs_transform_runs_fn(const tecs_transform_run *runs, int count, void *user);

static inline void tecs_visit_moves(tecs_query *query, tecs_transform_runs_fn *visit, void *user)
{
    tecs_transform_run runs[RUNS_PER_VISIT];
    int count = 0;
    tecs_each (rows, query) {
        runs[count] = (tecs_transform_run){rows->entities, tecs_column(rows, Transform2D), rows->count};
        __builtin_prefetch(runs[count].entities);
        __builtin_prefetch(&runs[count].at->x);
        __builtin_prefetch(&runs[count].at->scale_y);
        if (++count == RUNS_PER_VISIT) {
            visit(runs, count, user);
            count = 0;
        }
    }
    visit(runs, count, user);
}
