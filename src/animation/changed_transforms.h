// Reading a query's changed transforms. Where changes are scattered each run is short and misses the cache, so runs are
// handed out many at a time, and whoever takes them can ask for all their memory before waiting for any.
#pragma once

#include <tecs/ecs.h>

enum {
    MOST_RUNS = 32
};

typedef struct tecs_transform_run {
    const tecs_entity *entities;
    const Transform2D *at;
    int count;
} tecs_transform_run;

typedef void tecs_transform_runs_fn(const tecs_transform_run *runs, int count, void *user);

static inline void tecs_visit_moves(tecs_query *query, tecs_transform_runs_fn *visit, void *user)
{
    tecs_transform_run runs[MOST_RUNS];
    int count = 0;
    tecs_each (rows, query) {
        runs[count] = (tecs_transform_run){rows->entities, tecs_column(rows, Transform2D), rows->count};
        __builtin_prefetch(runs[count].entities);
        __builtin_prefetch(&runs[count].at->x);
        __builtin_prefetch(&runs[count].at->scale_y);
        if (++count == MOST_RUNS) {
            visit(runs, count, user);
            count = 0;
        }
    }
    visit(runs, count, user);
}
