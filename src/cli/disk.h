// Working with folders of files. Errors name the file and the cause.
#pragma once

#include "base/arena.h"
#include "cli/text.h"
#include "files/path.h"

// Starts as {0}.
typedef struct tecs_listing {
    tecs_words paths;   // from the folder that was listed, sorted
    tecs_words folders; // likewise, starting with "" for that one
    tecs_arena memory;
} tecs_listing;

// Lists the files at any depth, through symbolic links. `wanted`, if any, is asked about each file and folder.
typedef bool tecs_wanted_fn(const char *path);
bool tecs_list_files(tecs_listing *listing, const char *folder, tecs_wanted_fn *wanted);
void tecs_listing_free(tecs_listing *listing);

bool tecs_file_holds(const char *path, const void *data, size_t size); // exactly these bytes
bool tecs_make_folders(const char *path);                              // with those above it
bool tecs_delete_tree(const char *path); // if it is there; of a symbolic link, only the link

// These make the folders above the file, and put it in place by a rename, so that no reader sees half of it.
bool tecs_write_file(const char *path, const void *data, size_t size);
bool tecs_copy_file(const char *from, const char *to);
