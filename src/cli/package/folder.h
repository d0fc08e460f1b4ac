// A package's folder, and a zip of it. The folder lists its own files in .tecs-manifest, so that a later package
// replaces those and leaves a person's alone.
#pragma once

#include "cli/build/outputs.h"

// Starts as {0}, and needs closing even if opening fails.
typedef struct tecs_package_folder {
    tecs_path parent, name;
    tecs_outputs outputs; // the parent
    tecs_build_manifest manifest;
} tecs_package_folder;

bool tecs_package_folder_open(tecs_package_folder *folder, const char *parent, const char *name, tecs_buffer *warnings);
void tecs_package_folder_close(tecs_package_folder *folder);

// `path` counts from the folder, and `original` is absolute.
bool tecs_package_folder_write(tecs_package_folder *folder, const char *path, const void *data, size_t size);
bool tecs_package_folder_copy(tecs_package_folder *folder, const char *path, const char *original);
bool tecs_package_folder_commit(tecs_package_folder *folder);

// After the commit, writes NAME.zip beside the folder. The zip holds the folder, or if `is_flat` only what is in it.
bool tecs_package_folder_zip(tecs_package_folder *folder, bool is_flat, tecs_path *zip_name);
