// What the job pool needs beyond POSIX threads, which MinGW has too.
#pragma once

#include <pthread.h>
#include <stdbool.h>

int tecs_os_cores(void); // that this process may run on
bool tecs_os_start_worker(pthread_t *thread, void *(*run)(void *argument), void *argument);
void tecs_os_after_fork(void (*call)(void)); // in the child

// Whether a destructor may wait for workers. If not, tecs_os_start_worker keeps the engine loaded until the end.
bool tecs_os_can_join_on_unload(void);
