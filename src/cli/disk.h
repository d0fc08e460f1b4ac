// Files and folders. Errors name the file and the cause.
#pragma once

#include "cli/text.h"
#include "files/path.h"

#include <uv.h>

// Joins the two with a slash. Unlike tecs_path_join, it gives no special meaning to a backslash or a colon.
bool tecs_path_in(tecs_path *out, const char *folder, const char *name); // `out` may hold `folder`
bool tecs_absolute_path(tecs_path *out, const char *path);               // from the current folder; it need not exist
bool tecs_real_path(tecs_path *out, const char *path);                   // absolute, and without links

typedef struct tecs_file {
    const char *path;
    uint64_t version; // changes whenever the file is written, touched or replaced; never 0
    uint64_t size, device, inode;
    double changed; // in seconds since 1970
    enum {
        TECS_FILE_REGULAR,
        TECS_FILE_FOLDER,
        TECS_FILE_LINK,
        TECS_FILE_OTHER
    } kind;
} tecs_file;

// These fill in all of `out` but its `path`, and return 0 or a libuv error. Of a link, lstat describes the link and
// stat its target.
int tecs_file_lstat(tecs_file *out, const char *path);
int tecs_file_stat(tecs_file *out, const char *path);
bool tecs_check_uv(int result, const char *path); // turns such an error into tecs_error()

double tecs_disk_now(void); // by the clock of files' times

// A checksum of bytes, which is never 0. Its upper half is their CRC-32.
uint64_t tecs_digest(const void *data, size_t size);
bool tecs_digest_file(const char *path, uint64_t *digest);

bool tecs_make_folders(const char *path);              // with those above it
bool tecs_move_file(const char *from, const char *to); // makes the folders above `to`, and replaces a file there
bool tecs_delete_tree(const char *path);               // if it is there; of a symbolic link, only the link

// These are not atomic. The first two fail if the file exists. A copy is executable if its original is.
bool tecs_create_file(const char *path, const void *data, size_t size);
bool tecs_create_copy(const char *path, const char *original, uint64_t *digest);
bool tecs_append_to_file(const char *path, const void *data, size_t size);

// Replaces one of the command's own files, unless it holds these bytes already. No reader sees half of it.
bool tecs_update_file(const char *path, const tecs_buffer *bytes);
