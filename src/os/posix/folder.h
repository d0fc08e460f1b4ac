// Listing and making folders, and what a listing needs to know of a file. Errors name the folder and the cause.
#pragma once

#include <tecs/base.h>

// Calls `visit` with the name of each file and folder directly in `path`, sorted, until it gives false.
bool tecs_os_list_folder(const char *path, bool (*visit)(const char *name, void *user), void *user);

bool tecs_os_make_folder(const char *path);   // unless it is there; its parent must be
uint64_t tecs_os_file_size(const char *path); // 0 for a folder, or if there is no file
