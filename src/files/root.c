// Finds, lists and reads files in a folder or a zip archive.
#include "files/root.h"

#include "base/buffer.h"
#include "base/error.h"
#include "base/memory.h"
#include "files/letter_case.h"
#include "files/zip_reader.h"
#include "os/os.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool tecs_root_open(tecs_root *root, const char *path)
{
    *root = (tecs_root){0};
    if (tecs_os_is_absolute(path) && tecs_os_file_version(path) && !tecs_os_is_folder(path))
        return (root->archive = tecs_zip_open(path)); // it may have no real path, like a file in memory
    tecs_path resolved;
    if (!tecs_os_realpath(path, resolved.text, sizeof resolved.text))
        return tecs_fail_errno(path);
    if (!tecs_os_is_folder(resolved.text))
        return (root->archive = tecs_zip_open(resolved.text));
    root->folder = tecs_strdup(resolved.text);
    return root->folder || tecs_out_of_memory(path);
}

void tecs_root_close(tecs_root *root)
{
    tecs_zip_close(root->archive);
    tecs_free(root->folder);
    *root = (tecs_root){0};
}

// The name by which the disk or the archive knows the file. The disk resolves "..", since it may follow a link.
static bool locate(const tecs_root *root, const char *path, tecs_path *out)
{
    tecs_path normal;
    if (!tecs_path_normalise(&normal, path))
        return false;
    bool below = root->folder && !tecs_os_is_absolute(normal.text);
    int length =
        snprintf(out->text, sizeof out->text, "%s%s%s", below ? root->folder : "", below ? "/" : "", normal.text);
    return length < (int)sizeof out->text || tecs_fail("%.60s...: the path is too long", path);
}

static bool find(const tecs_root *root, const char *path, tecs_path *name, uint64_t *size)
{
    if (!locate(root, path, name))
        return false;
    if (root->archive) {
        const tecs_zip_entry *entry = tecs_zip_find(root->archive, name->text);
        if (!entry)
            return tecs_fail_with(TECS_ERROR_NOT_FOUND, "%s: No such file in the game's archive", path);
        *size = entry->size;
        return true;
    }
    tecs_file_status status;
    if (!tecs_os_stat(name->text, &status))
        return tecs_fail_errno(path);
    *size = status.size;
    return status.is_file || tecs_fail("%s: not a regular file", path);
}

bool tecs_root_has(const tecs_root *root, const char *path)
{
    tecs_path name;
    uint64_t size;
    return find(root, path, &name, &size);
}

// As `find`, but the error names a file that differs only in letter case.
static bool find_or_explain(const tecs_root *root, const char *path, tecs_path *name, uint64_t *size)
{
    if (find(root, path, name, size))
        return true;
    if (tecs_error_code() != TECS_ERROR_NOT_FOUND)
        return false;
    char error[sizeof *name + 128];
    snprintf(error, sizeof error, "%s", tecs_error());
    if (tecs_root_near_match(root, path, name))
        return tecs_fail_with(TECS_ERROR_NOT_FOUND, "%s; there is only %s, whose letter case differs", error,
                              name->text);
    return tecs_fail_with(TECS_ERROR_NOT_FOUND, "%s", error);
}

bool tecs_root_require(const tecs_root *root, const char *path)
{
    tecs_path name;
    uint64_t size;
    return find_or_explain(root, path, &name, &size);
}

static bool list_archive(const tecs_zip *archive, const char *folder, tecs_name_fn *visit, void *user)
{
    const tecs_zip_entry *entry;
    for (uint32_t i = 0; (entry = tecs_zip_entry_at(archive, i)); i++) {
        const char *name = tecs_path_name(entry->name);
        tecs_path parent;
        bool inside = tecs_path_beside(&parent, entry->name, ".") && strcmp(parent.text, folder) == 0;
        if (inside && *name && !visit(name, user))
            return false;
    }
    return true;
}

typedef struct file_listing {
    const char *folder;
    tecs_name_fn *visit;
    void *user;
} file_listing;

static bool visit_if_file(const char *name, void *user)
{
    const file_listing *listing = user;
    char path[sizeof(tecs_path) + 1024];
    tecs_file_status status;
    snprintf(path, sizeof path, "%s/%s", listing->folder, name);
    return !tecs_os_stat(path, &status) || !status.is_file || listing->visit(name, listing->user);
}

bool tecs_root_list(const tecs_root *root, const char *folder, tecs_name_fn *visit, void *user)
{
    tecs_path name;
    if (!locate(root, folder, &name))
        return false;
    if (root->archive)
        return list_archive(root->archive, name.text, visit, user);
    tecs_file_status status;
    if (!tecs_os_stat(name.text, &status))
        return tecs_fail_errno(folder);
    if (!status.is_folder)
        return tecs_fail_with(TECS_ERROR_NOT_FOUND, "%s: %s", folder, strerror(ENOTDIR));
    return tecs_os_list_folder(name.text, visit_if_file, &(file_listing){name.text, visit, user});
}

bool tecs_stream_open(tecs_stream *stream, const tecs_root *root, const char *path)
{
    *stream = (tecs_stream){.path = path};
    tecs_path name;
    if (!find_or_explain(root, path, &name, &stream->size))
        return false;
    if (root->archive)
        return (stream->member = tecs_zip_file_open(root->archive, tecs_zip_find(root->archive, name.text), path));
    stream->file = tecs_os_fopen(name.text, 'r');
    return stream->file || tecs_fail_errno(path);
}

bool tecs_stream_read(tecs_stream *stream, void *out, size_t capacity, size_t *count)
{
    if (stream->member)
        return tecs_zip_file_read(stream->member, out, capacity, count, stream->path);
    *count = fread(out, 1, capacity, stream->file);
    return !ferror(stream->file) || tecs_fail_errno(stream->path);
}

void tecs_stream_close(tecs_stream *stream)
{
    tecs_zip_file_close(stream->member);
    if (stream->file)
        fclose(stream->file);
    *stream = (tecs_stream){0};
}

static bool make_room(const tecs_stream *stream, int megabytes, tecs_buffer *out)
{
    if (stream->size > (uint64_t)megabytes * 1000 * 1000)
        return tecs_fail("%s: the file is larger than the limit of %d MB", stream->path, megabytes);
    out->size = 0;
    return tecs_buffer_extend(out, stream->size + 1) || tecs_wrap_error("%s", stream->path);
}

static bool read_whole(tecs_stream *stream, int megabytes, tecs_buffer *out)
{
    if (!make_room(stream, megabytes, out))
        return false;
    bool read = tecs_stream_read(stream, out->data, stream->size, &out->size);
    out->data[out->size] = 0;
    return read;
}

bool tecs_read_slice(tecs_sliced_read *read, const tecs_root *root, const char *path, int megabytes)
{
    const size_t slice = 128 << 10;
    tecs_buffer *bytes = &read->bytes;
    if (!bytes->data) {
        if (!tecs_stream_open(&read->stream, root, path) || !make_room(&read->stream, megabytes, bytes))
            return false;
        bytes->size = 0;
    }
    size_t left = (size_t)read->stream.size - bytes->size, count;
    if (!tecs_stream_read(&read->stream, bytes->data + bytes->size, left < slice ? left : slice, &count))
        return false;
    bytes->size += count;
    bytes->data[bytes->size] = 0;
    read->is_whole = count < slice;
    if (read->is_whole)
        tecs_stream_close(&read->stream);
    return true;
}

void tecs_sliced_read_free(tecs_sliced_read *read)
{
    tecs_stream_close(&read->stream);
    tecs_buffer_free(&read->bytes);
    read->is_whole = false;
}

static _Thread_local struct offer {
    const char *path;
    tecs_buffer *bytes;
} offer;

void tecs_root_offer(const char *path, tecs_buffer *bytes)
{
    offer = (struct offer){path, bytes};
}

static bool take_offer(const char *path, int megabytes, tecs_buffer *out)
{
    if (!offer.path || strcmp(offer.path, path) != 0 || offer.bytes->size > (size_t)megabytes * 1000 * 1000)
        return false;
    tecs_buffer_free(out);
    *out = *offer.bytes;
    *offer.bytes = (tecs_buffer){0};
    offer.path = NULL;
    return true;
}

bool tecs_root_read_within(const tecs_root *root, const char *path, int megabytes, tecs_buffer *out)
{
    if (take_offer(path, megabytes, out))
        return true;
    tecs_stream stream;
    bool read = tecs_stream_open(&stream, root, path) && read_whole(&stream, megabytes, out);
    tecs_stream_close(&stream);
    return read;
}

bool tecs_root_read(const tecs_root *root, const char *path, tecs_buffer *out)
{
    return tecs_root_read_within(root, path, 1000, out);
}
