// Writes a zip file. Its comment holds a checksum of its contents, by which a later run recognises it as the command's
// own.
#pragma once

#include "base/arena.h"
#include "cli/disk.h"

// Starts as {0}.
typedef struct tecs_archive {
    ARRAY(struct tecs_archive_entry) entries;
    tecs_arena memory;
} tecs_archive;

bool tecs_archive_add(tecs_archive *archive, const char *name, const char *file, uint64_t digest); // 0 if not known

// Writes `temp_file` and renames it to `path`. Unchanged entries of an earlier archive there are reused without
// compressing them again. Any other file at `path` is an error.
bool tecs_archive_write(tecs_archive *archive, const char *path, const char *temp_file);
void tecs_archive_free(tecs_archive *archive);
