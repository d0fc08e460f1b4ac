// Clocks, files, locks and processes on POSIX systems.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for leases
#include "os/os.h"

#include "base/buffer.h"
#include "base/hash.h"

#include "base/error.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <malloc.h>
#include <signal.h>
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

static bool read_whole(int file, const char *path, tecs_buffer *out)
{
    struct stat status;
    if (fstat(file, &status))
        return tecs_fail_errno(path);
    if (!S_ISREG(status.st_mode))
        return tecs_fail("%s: not a regular file", path);
    out->size = 0;
    if (!tecs_buffer_extend(out, (size_t)status.st_size + 1))
        return tecs_wrap_error("%s", path);
    size_t size = status.st_size;
    ssize_t length = 0;
    out->size = 0;
    while (out->size < size && (length = read(file, out->data + out->size, size - out->size)) > 0)
        out->size += length;
    out->data[out->size] = 0;
    return length >= 0 || tecs_fail_errno(path);
}

bool tecs_os_read_file(const char *path, tecs_buffer *out)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // or a pipe would wait for a writer
    if (file < 0)
        return tecs_fail_errno(path);
    bool whole = read_whole(file, path, out);
    close(file);
    return whole;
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

void tecs_os_trim_heap(void)
{
    malloc_trim(0);
}

bool tecs_os_is_folder(const char *path)
{
    struct stat status;
    return !stat(path, &status) && S_ISDIR(status.st_mode);
}

// Linux refuses a read lease on a file that is open for writing. Should a writer come while the lease is held, the
// signal that announces it is one that is ignored by default.
bool tecs_os_is_being_written(const char *path)
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return false;
    bool has_writer = !fcntl(file, F_SETSIG, SIGURG) && fcntl(file, F_SETLEASE, F_RDLCK) && errno == EAGAIN;
    close(file); // which ends the lease
    return has_writer;
}

// A file's temporary copy always has the same name, so the next save reuses one that a killed process left. Whoever
// holds its lock may write it, unless the previous holder has renamed it meanwhile.
static int open_temp_file(const char *temp_path)
{
    for (;;) {
        struct stat opened, named;
        int file = open(temp_path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666);
        while (file >= 0 && flock(file, LOCK_EX) && errno == EINTR) {
        }
        if (file < 0 || fstat(file, &opened) || (!lstat(temp_path, &named) && named.st_ino == opened.st_ino))
            return file;
        close(file);
    }
}

static bool write_whole(int file, const uint8_t *data, size_t size)
{
    for (ssize_t length = 0; size; data += length, size -= length)
        if ((length = write(file, data, size)) < 0)
            return false;
    return true;
}

bool tecs_os_replace_file(const char *path, const void *data, size_t size)
{
    // Renaming onto a symbolic link would replace the link, and onto a device, the device.
    char resolved[PATH_MAX], temp_path[PATH_MAX + 32];
    struct stat old;
    bool exists = realpath(path, resolved) && !stat(resolved, &old);
    if (exists && !S_ISREG(old.st_mode))
        return tecs_fail("%s: not a regular file", path);
    const char *target = exists ? resolved : path, *slash = strrchr(target, '/'), *name = slash ? slash + 1 : target;
    if (name - target >= PATH_MAX)
        return tecs_fail("%s: %s", path, strerror(ENAMETOOLONG));
    snprintf(temp_path, sizeof temp_path, "%.*s.tecs-%016" PRIx64 ".tmp", (int)(name - target), target,
             tecs_hash_text(name));

    int file = open_temp_file(temp_path);
    if (file < 0)
        return tecs_fail_errno(path);
    if (exists)
        fchmod(file, (old.st_mode & 0777) | S_IWUSR);
    bool replaced =
        (!ftruncate(file, 0) && write_whole(file, data, size) && !fsync(file) && !rename(temp_path, target)) ||
        tecs_fail_errno(path);
    if (!replaced)
        unlink(temp_path);
    else if (exists)
        fchmod(file, old.st_mode & 0777);
    close(file);

    // The new name is safe from a power cut only once its folder is on the disk.
    temp_path[name - target + 1] = 0;
    int folder = replaced ? open(temp_path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return replaced;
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
        return tecs_fail_errno("/proc/self/exe");
    path[length] = 0;
    return true;
}

bool tecs_os_exec(const char *program, char *const *arguments)
{
    fflush(NULL);
    execvp(program, arguments);
    return tecs_fail_errno(program);
}
