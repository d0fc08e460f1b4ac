// Reading files below a root, which is a folder or a zip archive. Errors name the path as given, and the cause.
#pragma once

#include "files/path.h"

// {0} is the current folder.
typedef struct tecs_root {
    char *folder;
    struct tecs_zip *archive;
    bool is_pinned; // other threads may be reading from it
} tecs_root;

bool tecs_root_open(tecs_root *root, const char *path);
void tecs_root_close(tecs_root *root);

// Replaces the contents of `out` with the file's. A zero byte follows them, which `size` does not count.
bool tecs_root_read(const tecs_root *root, const char *path, tecs_buffer *out);
bool tecs_root_read_within(const tecs_root *root, const char *path, int megabytes, tecs_buffer *out); // or refuses it
bool tecs_root_has(const tecs_root *root, const char *path);
bool tecs_root_require(const tecs_root *root, const char *path); // the same, with the error that a read would give

// Calls `visit` with the name of each file directly in `folder`, in no order, until it gives false.
typedef bool tecs_name_fn(const char *name, void *user);
bool tecs_root_list(const tecs_root *root, const char *folder, tecs_name_fn *visit, void *user);

// A file that is read piece by piece.
typedef struct tecs_stream {
    const char *path; // the caller's
    uint64_t size;
    void *file;
    struct tecs_zip_file *member;
} tecs_stream;

bool tecs_stream_open(tecs_stream *stream, const tecs_root *root, const char *path);
bool tecs_stream_read(tecs_stream *stream, void *out, size_t capacity, size_t *count); // short only at the end
void tecs_stream_close(tecs_stream *stream);

// A file that is read whole, but a slice at a time. Starts as {0}.
typedef struct tecs_sliced_read {
    tecs_stream stream;
    tecs_buffer bytes; // as tecs_root_read gives them, once `is_whole`
    bool is_whole;
} tecs_sliced_read;

bool tecs_read_slice(tecs_sliced_read *read, const tecs_root *root, const char *path, int megabytes);
void tecs_sliced_read_free(tecs_sliced_read *read);

// This thread's next tecs_root_read of `path` takes these bytes, which were read earlier. NULL withdraws the offer.
void tecs_root_offer(const char *path, tecs_buffer *bytes);
