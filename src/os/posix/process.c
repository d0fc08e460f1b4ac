// The clock, the heap, the environment and the program itself on POSIX systems.
#include "os/os.h"

#include "base/error.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <xlocale.h>
#endif

double tecs_os_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void tecs_os_sleep(double seconds)
{
    if (seconds > 0)
        nanosleep(&(struct timespec){(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)}, NULL);
}

void tecs_os_trim_heap(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

const char *tecs_os_getenv(const char *name)
{
    return getenv(name);
}

double tecs_os_strtod(const char *text, char **end)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), before = uselocale(plain);
    double number = strtod(text, end);
    uselocale(before);
    if (plain)
        freelocale(plain);
    return number;
}

bool tecs_os_has_standard_error(void)
{
    return true;
}

bool tecs_os_executable(char *path, size_t capacity)
{
#ifdef __APPLE__
    char started[4096];
    if (_NSGetExecutablePath(started, &(uint32_t){sizeof started}))
        return tecs_fail("the program's path is too long");
    return tecs_os_realpath(started, path, capacity) || tecs_fail_errno(started);
#else
    ssize_t length = readlink("/proc/self/exe", path, capacity - 1);
    if (length < 0)
        return tecs_fail_errno("/proc/self/exe");
    path[length] = 0;
    return true;
#endif
}

bool tecs_os_exec(const char *program, char *const *arguments)
{
    fflush(NULL);
    execvp(program, arguments);
    return tecs_fail_errno(program);
}

bool tecs_os_restart(const char *path, char *const *arguments)
{
    return tecs_os_exec(path, arguments);
}
