// Lists the files that the command has written into a folder, and what it made them from. A file counts as the
// command's only while it has its entry's version or digest, so a damaged manifest cannot cause the loss of a user's
// file.
#pragma once

#include "base/arena.h"
#include "base/index.h"
#include "cli/disk.h"

typedef struct tecs_manifest_entry {
    const char *path;      // relative to the folder
    uint64_t source;       // the version of what the file was made from
    uint64_t digest;       // of its bytes; 0 if there is no such output
    uint64_t file_version; // the file's own version; 0 if that is not known
    bool is_foreign;       // the user's file had the right bytes already; it is never deleted

    // Not saved:
    bool is_intact;       // `file_version` has been checked since the manifest was read
    bool is_wanted;       // by the current build
    bool is_left_out;     // of the package that is being made
    bool is_unsaved;      // changed since the manifest was saved
    uint64_t sent_digest; // the digest that `tecs dev` last told the game of
} tecs_manifest_entry;

// Starts as {0}, and can be read again and again.
typedef struct tecs_build_manifest {
    ARRAY(tecs_manifest_entry) entries;
    bool is_portable; // leaves out all versions, so that the same files give the same manifest
    bool is_damaged;

    // private
    tecs_path file;
    uint64_t version;         // of the file as it was last read or written, or 0
    uint32_t entries_in_file; // counts those that later entries have replaced
    tecs_index by_path;
    tecs_arena memory;
} tecs_build_manifest;

bool tecs_manifest_read(tecs_build_manifest *manifest, const char *folder,
                        const char *name);                          // unless it has not changed
bool tecs_manifest_is_current(const tecs_build_manifest *manifest); // no one else has written it since
tecs_manifest_entry *tecs_manifest_find(const tecs_build_manifest *manifest, const char *path); // or NULL
tecs_manifest_entry *tecs_manifest_find_or_add(tecs_build_manifest *manifest,
                                               const char *path); // adds an empty entry if need be
void tecs_manifest_free(tecs_build_manifest *manifest);

// Records files before they are renamed into place. If the command is killed, the next one accepts those of the entries
// whose files are on the disk.
bool tecs_manifest_write_ahead(tecs_build_manifest *manifest, const tecs_manifest_entry *pending, size_t count);
bool tecs_manifest_save(tecs_build_manifest *manifest);
