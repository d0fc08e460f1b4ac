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
    ARRAY(bool) needs_backup;   // for each temporary file, whether a changed file lies in its place
    tecs_path link_free_folder; // the folder that was last found to be no link, nor to lie in one
    int lock;
    bool is_open, saves_manifest, has_temp_folder;
} tecs_outputs;

// Makes the folder, and waits until no other command has it open. The manifest is kept in the file `manifest_name`
// there, if that is not NULL. Closing is needed even if this fails, and drops what was not committed.
bool tecs_outputs_open(tecs_outputs *outputs, const char *folder, tecs_build_manifest *manifest,
                       const char *manifest_name, tecs_buffer *warnings);
void tecs_outputs_close(tecs_outputs *outputs);

// Paths count from the folder. Each of these three marks an output as wanted.
uint64_t tecs_outputs_source(tecs_outputs *outputs, const char *path); // what it was made from; 0 unless it is intact
bool tecs_outputs_write(tecs_outputs *outputs, const char *path, uint64_t source, const void *data, size_t size);
bool tecs_outputs_copy(tecs_outputs *outputs, const char *path, const char *folder, const tecs_file *original);

// Puts the temporary files so far in place, for a tool that has to read them before the rest is made.
bool tecs_outputs_flush(tecs_outputs *outputs);

// Deletes the outputs that are not wanted, and puts the temporary files in place.
bool tecs_outputs_commit(tecs_outputs *outputs);

// For files that are no outputs. The first makes a folder of the command's own, and the second names a temporary file.
bool tecs_outputs_work_folder(tecs_outputs *outputs, const char *path, tecs_path *full);
bool tecs_outputs_temp_path(tecs_outputs *outputs, const char *name, tecs_path *full);

bool tecs_fail_file_exists(const char *path); // a file that is somebody else's; gives false
