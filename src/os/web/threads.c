// A page has threads only if its server sends special headers, so jobs run on the main thread.
#include "os/threads.h"

int tecs_os_cores(void)
{
    return 1;
}

bool tecs_os_start_worker(pthread_t *thread, void *(*run)(void *argument), void *argument)
{
    (void)thread, (void)run, (void)argument;
    return false;
}

void tecs_os_after_fork(void (*call)(void))
{
    (void)call;
}

bool tecs_os_can_join_on_unload(void)
{
    return true;
}
