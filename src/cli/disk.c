// File operations for the command, on libuv.
#include "cli/disk.h"

#include "base/hash.h"
#include "os/os.h"

#include <errno.h>
#include <libdeflate.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

bool tecs_check_uv(int result, const char *path)
{
    return result >= 0 || tecs_fail("%s: %s", path, uv_strerror(result));
}

static int finished(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return result;
}

// ---- Paths ----

bool tecs_path_in(tecs_path *out, const char *folder, const char *name)
{
    size_t before = strlen(folder), after = strlen(name) + 1;
    if (before + 1 + after > sizeof out->text)
        return tecs_fail("%.60s...: the path is too long", name);
    memmove(out->text, folder, before);
    if (before && *name && folder[before - 1] != '/')
        out->text[before++] = '/';
    memcpy(out->text + before, name, after);
    return true;
}

bool tecs_absolute_path(tecs_path *out, const char *path)
{
    return tecs_check_uv(uv_cwd(out->text, &(size_t){sizeof out->text}), "the current folder") &&
           tecs_path_in(out, *path == '/' ? "" : out->text, path);
}

bool tecs_real_path(tecs_path *out, const char *path)
{
    uv_fs_t request;
    bool found = tecs_check_uv(uv_fs_realpath(NULL, &request, path, NULL), path) && tecs_path_in(out, request.ptr, "");
    uv_fs_req_cleanup(&request);
    return found;
}

// ---- File status ----

static int from_stat(tecs_file *out, uv_fs_t *request, int error)
{
    if (error)
        return finished(request, error);
    const uv_stat_t *status = &request->statbuf;
    uint64_t facts[] = {status->st_ino,          status->st_size,        status->st_mtim.tv_sec,
                        status->st_mtim.tv_nsec, status->st_ctim.tv_sec, status->st_ctim.tv_nsec};
    *out = (tecs_file){.path = out->path,
                       .version = tecs_hash(facts, sizeof facts) | 1,
                       .size = status->st_size,
                       .device = status->st_dev,
                       .inode = status->st_ino,
                       .changed = (double)status->st_ctim.tv_sec + (double)status->st_ctim.tv_nsec * 1e-9,
                       .kind = S_ISREG(status->st_mode)   ? TECS_FILE_REGULAR
                               : S_ISDIR(status->st_mode) ? TECS_FILE_FOLDER
                               : S_ISLNK(status->st_mode) ? TECS_FILE_LINK
                                                          : TECS_FILE_OTHER};
    return finished(request, 0);
}

int tecs_file_lstat(tecs_file *out, const char *path)
{
    uv_fs_t request;
    return from_stat(out, &request, uv_fs_lstat(NULL, &request, path, NULL));
}

int tecs_file_stat(tecs_file *out, const char *path)
{
    uv_fs_t request;
    return from_stat(out, &request, uv_fs_stat(NULL, &request, path, NULL));
}

double tecs_disk_now(void)
{
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    return (double)now.tv_sec + now.tv_usec * 1e-6;
}

// ---- Folders ----

static bool make_folders_above(const char *path)
{
    const char *slash = strrchr(path, '/');
    tecs_path folder;
    snprintf(folder.text, sizeof folder.text, "%.*s", slash ? (int)(slash - path) : 0, path);
    return !*folder.text || tecs_make_folders(folder.text);
}

bool tecs_make_folders(const char *path)
{
    if (tecs_os_is_folder(path))
        return true;
    if (!make_folders_above(path))
        return false;
    uv_fs_t request;
    int error = finished(&request, uv_fs_mkdir(NULL, &request, path, 0777, NULL));
    if (error == UV_EEXIST) // another process may have made it meanwhile
        return tecs_os_is_folder(path) || tecs_fail("%s: should be a folder, but is a file or a broken link", path);
    return tecs_check_uv(error, path);
}

bool tecs_delete_tree(const char *path)
{
    if (!remove(path) || errno == ENOENT)
        return true;
    if (errno != ENOTEMPTY)
        return tecs_check_uv(uv_translate_sys_error(errno), path);
    uv_fs_t request;
    tecs_path child;
    bool emptied = tecs_check_uv(uv_fs_scandir(NULL, &request, path, 0, NULL), path);
    for (uv_dirent_t entry; emptied && !uv_fs_scandir_next(&request, &entry);)
        emptied = tecs_path_in(&child, path, entry.name) && tecs_delete_tree(child.text);
    uv_fs_req_cleanup(&request);
    return emptied && (!remove(path) || tecs_check_uv(uv_translate_sys_error(errno), path));
}

bool tecs_move_file(const char *from, const char *to)
{
    if (!rename(from, to))
        return true;
    if (!make_folders_above(to))
        return false;
    return !rename(from, to) || (errno == EISDIR ? tecs_fail("%s: a folder is in the way", to)
                                                 : tecs_check_uv(uv_translate_sys_error(errno), to));
}

// ---- Bytes ----

static const uint64_t empty_digest = 1; // a CRC-32 above an Adler-32

static uint64_t digest_more(uint64_t digest, const void *data, size_t size)
{
    return !size ? digest
                 : (uint64_t)libdeflate_crc32(digest >> 32, data, size) << 32 |
                       libdeflate_adler32((uint32_t)digest, data, size);
}

uint64_t tecs_digest(const void *data, size_t size)
{
    return digest_more(empty_digest, data, size) | 1;
}

static uv_file open_file(const char *path, int flags, int mode)
{
    uv_fs_t request;
    uv_file file = finished(&request, uv_fs_open(NULL, &request, path, flags, mode, NULL));
    return tecs_check_uv(file, path) ? file : -1;
}

// Some file systems report a full disk only when the file is closed.
static bool close_file(uv_file file, const char *path, bool so_far)
{
    uv_fs_t request;
    int error = file < 0 ? 0 : finished(&request, uv_fs_close(NULL, &request, file, NULL));
    return so_far && tecs_check_uv(error, path);
}

// If an error follows a partial write, uv_fs_write returns only the count. Writing the rest brings the error out.
static bool write_all(uv_file file, const char *path, const char *data, size_t size)
{
    for (int count = 0; size; data += count, size -= count) {
        uv_fs_t request;
        uv_buf_t chunk = uv_buf_init((char *)data, size < INT32_MAX ? size : INT32_MAX);
        count = finished(&request, uv_fs_write(NULL, &request, file, &chunk, 1, -1, NULL));
        if (!tecs_check_uv(count, path))
            return false;
    }
    return true;
}

// Reads to the end, and passes the bytes on if `to` is open.
static bool digest_and_copy(uv_file from, const char *from_path, uv_file to, const char *to_path, uint64_t *digest)
{
    char chunk[1 << 17];
    *digest = empty_digest;
    for (int count = 1; count;) {
        uv_fs_t request;
        uv_buf_t room = uv_buf_init(chunk, sizeof chunk);
        count = finished(&request, uv_fs_read(NULL, &request, from, &room, 1, -1, NULL));
        if (!tecs_check_uv(count, from_path) || (to >= 0 && !write_all(to, to_path, chunk, count)))
            return false;
        *digest = digest_more(*digest, chunk, count);
    }
    *digest |= 1;
    return true;
}

bool tecs_digest_file(const char *path, uint64_t *digest)
{
    uv_file file = open_file(path, UV_FS_O_RDONLY, 0);
    return close_file(file, path, file >= 0 && digest_and_copy(file, path, -1, NULL, digest));
}

enum {
    CREATE = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL
};

static bool write_file(const char *path, int flags, const void *data, size_t size)
{
    uv_file file = open_file(path, flags, 0666);
    return close_file(file, path, file >= 0 && write_all(file, path, data, size));
}

bool tecs_create_file(const char *path, const void *data, size_t size)
{
    return write_file(path, CREATE, data, size);
}

bool tecs_append_to_file(const char *path, const void *data, size_t size)
{
    return write_file(path, UV_FS_O_WRONLY | UV_FS_O_APPEND | UV_FS_O_NOFOLLOW, data, size);
}

bool tecs_create_copy(const char *path, const char *original, uint64_t *digest)
{
    uv_fs_t request;
    uv_file from = open_file(original, UV_FS_O_RDONLY, 0);
    bool runs = from >= 0 && !uv_fs_fstat(NULL, &request, from, NULL) && request.statbuf.st_mode & S_IXUSR;
    uv_file to = from < 0 ? -1 : open_file(path, CREATE, runs ? 0777 : 0666);
    bool copied = close_file(to, path, to >= 0 && digest_and_copy(from, original, to, path, digest));
    return close_file(from, original, copied);
}

bool tecs_update_file(const char *path, const tecs_buffer *bytes)
{
    tecs_buffer old = {0};
    bool same = tecs_os_read_file(path, &old) && old.size == bytes->size &&
                (!old.size || !memcmp(old.data, bytes->data, old.size));
    tecs_buffer_free(&old);
    if (same)
        return true;
    char temp_file[sizeof(tecs_path) + 8];
    snprintf(temp_file, sizeof temp_file, "%s.draft", path);
    remove(temp_file);
    if (make_folders_above(path) && tecs_create_file(temp_file, bytes->data, bytes->size) &&
        tecs_move_file(temp_file, path))
        return true;
    remove(temp_file);
    return false;
}
