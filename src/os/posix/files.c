// Files and locks on POSIX systems.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for leases
#include "os/os.h"

#include "base/buffer.h"
#include "base/error.h"
#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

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

bool tecs_os_is_absolute(const char *path)
{
    return path[0] == '/';
}

bool tecs_os_stat(const char *path, tecs_file_status *status)
{
    struct stat info;
    if (stat(path, &info))
        return false;
    uint64_t facts[] = {info.st_ino,          info.st_size,        info.st_mtim.tv_sec,
                        info.st_mtim.tv_nsec, info.st_ctim.tv_sec, info.st_ctim.tv_nsec};
    *status = (tecs_file_status){.is_file = S_ISREG(info.st_mode),
                                 .is_folder = S_ISDIR(info.st_mode),
                                 .size = (uint64_t)info.st_size,
                                 .time = (double)info.st_mtim.tv_sec + (double)info.st_mtim.tv_nsec * 1e-9,
                                 .version = tecs_hash(facts, sizeof facts) | 1};
    return true;
}

bool tecs_os_realpath(const char *path, char *resolved, size_t capacity)
{
    char whole[PATH_MAX];
    if (!realpath(path, whole))
        return false;
    errno = ENAMETOOLONG;
    return (size_t)snprintf(resolved, capacity, "%s", whole) < capacity;
}

FILE *tecs_os_fopen(const char *path, char mode)
{
    return fopen(path, mode == 'a' ? "abe" : "rbe");
}

bool tecs_os_remove(const char *path)
{
    return !remove(path);
}

bool tecs_os_rename(const char *from, const char *to)
{
    return !rename(from, to);
}

// Linux refuses a read lease on a file that is open for writing. Should a writer come while the lease is held, the
// signal that announces it is one that is ignored by default.
bool tecs_os_is_being_written(const char *path)
{
#ifdef __linux__
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return false;
    bool has_writer = !fcntl(file, F_SETSIG, SIGURG) && fcntl(file, F_SETLEASE, F_RDLCK) && errno == EAGAIN;
    close(file); // which ends the lease
    return has_writer;
#else
    (void)path;
    return false;
#endif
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
