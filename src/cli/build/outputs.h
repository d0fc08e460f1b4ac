// The files that a command makes in one folder, which may hold other people's too. New files wait as temporary files
// until all are whole, and are then renamed into place. No file is overwritten or deleted unless it is as the command
// left it.
#pragma once

#include "cli/build/build_manifest.h"

typedef struct tecs_outputs {
    tecs_path folder;
    tecs_build_manifest *manifest;
    tecs_buffer *warnings;
    ARRAY(tecs_manifest_entry) temp_files;

    // private
    ARRAY(bool) needs_backup;   // for each temporary file, whether a changed output is in its way
    tecs_path link_free_folder; // caches the last folder that was found to have no link in its path
    int lock;
    bool is_open, saves_manifest, has_temp_folder;
} tecs_outputs;

// Makes the folder, and waits until no other command has it open. The manifest is kept in the file `manifest_name`
// there, if that is not NULL. Closing is needed even if this fails, and drops what was not committed.
bool tecs_outputs_open(tecs_outputs *outputs, const char *folder, tecs_build_manifest *manifest,
                       const char *manifest_name, tecs_buffer *warnings);
void tecs_outputs_close(tecs_outputs *outputs);

// Paths are relative to the folder. Each of these marks an output as wanted, so that the commit does not delete it. The
// first returns the version of what the output was made from, or 0 if the output is missing or has been changed.
uint64_t tecs_outputs_source(tecs_outputs *outputs, const char *path);
bool tecs_outputs_write(tecs_outputs *outputs, const char *path, uint64_t source, const void *data, size_t size);
bool tecs_outputs_copy(tecs_outputs *outputs, const char *path, const char *folder, const tecs_file *original);

// Puts the temporary files so far in place, for a tool that has to read them before the rest is made.
bool tecs_outputs_flush(tecs_outputs *outputs);

// Deletes the outputs that are not wanted, and puts the temporary files in place.
bool tecs_outputs_commit(tecs_outputs *outputs);

// These name files that are not outputs. The first makes a permanent folder for the command's own use. The second names
// a temporary file, which tecs_outputs_close deletes.
bool tecs_outputs_work_folder(tecs_outputs *outputs, const char *path, tecs_path *full);
bool tecs_outputs_temp_path(tecs_outputs *outputs, const char *name, tecs_path *full);

bool tecs_fail_file_exists(const char *path); // reports that a user's file is in the way; returns false
