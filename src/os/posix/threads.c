// Worker threads on POSIX systems.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "os/threads.h"

#include <sched.h>
#include <signal.h>
#include <unistd.h>

int tecs_os_cores(void)
{
#ifdef __linux__
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) ? 1 : CPU_COUNT(&cores);
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
#endif
}

// Signals from outside are left to the program's own threads. A worker gets only those that it causes.
bool tecs_os_start_worker(pthread_t *thread, void *(*run)(void *argument), void *argument)
{
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (const int *fault = (const int[]){SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, 0}; *fault; fault++)
        sigdelset(&blocked, *fault);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    bool started = !pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

void tecs_os_after_fork(void (*call)(void))
{
    pthread_atfork(NULL, NULL, call);
}

bool tecs_os_can_join_on_unload(void)
{
    return true;
}
