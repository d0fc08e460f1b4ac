#include "os/os.h"

#include "base/buffer.h"
#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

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

static bool fail_with_errno(const char *path)
{
    return tecs_fail("%s: %s", path, strerror(errno));
}

static bool read_whole(FILE *file, const char *path, tecs_buffer *out)
{
    struct stat status;
    if (fstat(fileno(file), &status))
        return fail_with_errno(path);
    if (!S_ISREG(status.st_mode))
        return tecs_fail("%s: not a regular file", path);
    out->size = 0;
    if (!tecs_buffer_extend(out, (size_t)status.st_size + 1))
        return tecs_fail("%s: %s", path, tecs_error());
    out->size = fread(out->data, 1, (size_t)status.st_size, file);
    out->data[out->size] = 0;
    return !ferror(file) || fail_with_errno(path);
}

bool tecs_os_read_file(const char *path, tecs_buffer *out)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return fail_with_errno(path);
    bool read = read_whole(file, path, out);
    fclose(file);
    return read;
}

uint64_t tecs_os_file_version(const char *path)
{
    struct stat status;
    if (stat(path, &status))
        return 0;
    uint64_t facts[] = {status.st_ino,          status.st_size,        status.st_mtim.tv_sec,
                        status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return tecs_hash(facts, sizeof facts) | 1;
}

double tecs_os_file_time(const char *path)
{
    struct stat status;
    return stat(path, &status) ? 0 : (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec * 1e-9;
}

bool tecs_os_is_folder(const char *path)
{
    struct stat status;
    return !stat(path, &status) && S_ISDIR(status.st_mode);
}

bool tecs_os_replace_file(const char *path, const void *data, size_t size)
{
    // Renaming onto a symbolic link would replace the link, and onto a device, the device.
    char resolved[PATH_MAX], draft[PATH_MAX + 32];
    struct stat old;
    bool exists = realpath(path, resolved) && !stat(resolved, &old);
    if (exists && !S_ISREG(old.st_mode))
        return tecs_fail("%s: not a regular file", path);
    const char *target = exists ? resolved : path;
    snprintf(draft, sizeof draft, "%s.%ld.tmp", target, (long)getpid());

    FILE *file = fopen(draft, "wbe");
    if (!file)
        return fail_with_errno(path);
    if (exists)
        fchmod(fileno(file), old.st_mode & 0777);
    bool written =
        (fwrite(data, 1, size, file) == size && !fflush(file) && !fsync(fileno(file))) || fail_with_errno(path);
    if (fclose(file) && written)
        written = fail_with_errno(path);
    if (written && rename(draft, target))
        written = fail_with_errno(path);
    if (!written)
        unlink(draft);
    return written;
}

// On a file system that has no such locks, everyone goes ahead.
bool tecs_os_lock(const char *folder, bool wait, int *lock)
{
    *lock = open(folder, O_RDONLY | O_DIRECTORY);
    while (flock(*lock, wait ? LOCK_EX : LOCK_EX | LOCK_NB) && (errno == EINTR || errno == EWOULDBLOCK))
        if (errno == EWOULDBLOCK) {
            close(*lock);
            return false;
        }
    return true;
}

void tecs_os_unlock(int lock)
{
    flock(lock, LOCK_UN); // also for a child that lives on
    close(lock);
}

bool tecs_os_executable(char *path, size_t capacity)
{
    ssize_t length = readlink("/proc/self/exe", path, capacity - 1);
    if (length < 0)
        return fail_with_errno("/proc/self/exe");
    path[length] = 0;
    return true;
}

bool tecs_os_become(const char *program, char *const *arguments)
{
    fflush(NULL);
    execvp(program, arguments);
    return fail_with_errno(program);
}
