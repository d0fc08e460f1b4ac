// The file by which `tecs inspect` and `tecs mcp` find a project's `tecs dev`. It holds the inspector's address, token
// included, so only its owner can read it. `tecs dev` keeps it locked, which tells it from one that a crash has left.
#pragma once

#include "cli/project/project.h"

#include <stdio.h>

// Starts as {0}.
typedef struct tecs_address_file {
    tecs_path path;
    FILE *locked;
} tecs_address_file;

bool tecs_address_file_write(tecs_address_file *file, const tecs_project *project, const char *address);
bool tecs_address_file_is_missing(const tecs_address_file *file); // it was never written, or has been deleted
void tecs_address_file_remove(tecs_address_file *file);           // unless a later `tecs dev` has replaced it

// Fails unless a `tecs dev` of this user is running in the project's folder.
bool tecs_address_file_read(const char *folder, char *address, size_t capacity);
