// Worker threads on Windows.
#include "os/threads.h"

#include "os/windows/win32.h"

int tecs_os_cores(void)
{
    DWORD_PTR allowed, all;
    return GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed ? __builtin_popcountll(allowed) : 1;
}

bool tecs_os_start_worker(pthread_t *thread, void *(*run)(void *argument), void *argument)
{
    HMODULE engine;
    return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                              (const wchar_t *)(void *)run, &engine) &&
           !pthread_create(thread, NULL, run, argument);
}

void tecs_os_after_fork(void (*call)(void))
{
    (void)call; // Windows has no fork
}

// A DLL's destructors run under the loader's lock, which a thread needs in order to end.
bool tecs_os_can_join_on_unload(void)
{
    return false;
}
