#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "os/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum {
    MOST_HELPERS = 15
};

typedef struct tasks {
    atomic_size_t next;
    size_t count;
    void (*work)(size_t index, void *user);
    void *user;
} tasks;

static void *take_tasks(void *user)
{
    tasks *all = user;
    for (size_t index; (index = atomic_fetch_add(&all->next, 1)) < all->count;)
        all->work(index, all->user);
    return NULL;
}

static size_t count_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) ? 1 : (size_t)CPU_COUNT(&cores);
}

void tecs_os_parallel(size_t count, void (*work)(size_t index, void *user), void *user)
{
    tasks all = {0, count, work, user};
    pthread_t helpers[MOST_HELPERS];
    size_t started = 0, cores = count > 1 ? count_cores() : 1;
    while (started + 1 < count && started + 1 < cores && started < MOST_HELPERS &&
           !pthread_create(&helpers[started], NULL, take_tasks, &all))
        started++;
    take_tasks(&all);
    while (started)
        pthread_join(helpers[--started], NULL);
}
