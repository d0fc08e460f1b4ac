// Preloaded into the command, this counts its calls that change the disk. With MISHAP="N kill" the Nth kills it, in the
// middle if it is a write. With MISHAP="N full" the Nth and all later ones that need room fail. Either says "mishap".
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

static long left = -1;
static bool kills;

__attribute__((constructor)) static void read_plan(void)
{
    const char *plan = getenv("MISHAP");
    if (plan) {
        left = strtol(plan, NULL, 10);
        kills = strstr(plan, "kill");
    }
    unsetenv("LD_PRELOAD");
}

static bool is_due(void)
{
    if (left > 0 && !--left)
        dprintf(STDERR_FILENO, "mishap\n");
    return !left;
}

static int strike(void)
{
    if (kills)
        raise(SIGKILL);
    errno = ENOSPC;
    return -1;
}

// The parameters' names differ from those in the C library's headers, which are reserved.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

ssize_t write(int file, const void *data, size_t size)
{
    struct stat status;
    if (file <= STDERR_FILENO || fstat(file, &status) || !S_ISREG(status.st_mode) || !is_due())
        return REAL(write)(file, data, size);
    ssize_t written = size > 1 ? REAL(write)(file, data, size / 2) : 0;
    return written && !kills ? written : strike();
}

size_t fwrite(const void *data, size_t size, size_t count, FILE *file)
{
    if (file == stdout || file == stderr || !is_due())
        return REAL(fwrite)(data, size, count, file);
    fflush(file);
    strike();
    return 0;
}

int mkdir(const char *path, mode_t mode)
{
    return is_due() ? strike() : REAL(mkdir)(path, mode);
}

int rename(const char *from, const char *to)
{
    return is_due() ? strike() : REAL(rename)(from, to);
}

int remove(const char *path)
{
    return kills && is_due() ? strike() : REAL(remove)(path);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
