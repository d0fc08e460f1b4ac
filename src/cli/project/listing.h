// The files below a folder, at any depth and through symbolic links.
#pragma once

#include "base/arena.h"
#include "cli/disk.h"

// Starts as {0}. Paths count from the folder that was listed.
typedef struct tecs_listing {
    ARRAY(tecs_file) files; // sorted; a link has the kind TECS_FILE_LINK, and its target's size and version
    tecs_words folders;     // starting with ""
    tecs_arena memory;
} tecs_listing;

// `wanted`, if any, is asked about each file and folder. A link is not followed to a folder that it lies in, nor to
// one of `avoided`, a list up to a NULL.
typedef bool tecs_wanted_fn(const char *path);
bool tecs_list_files(tecs_listing *listing, const char *folder, tecs_wanted_fn *wanted, const char *const *avoided);
void tecs_listing_sort(tecs_listing *listing);                               // for one that was filled by hand
tecs_file *tecs_listing_find(const tecs_listing *listing, const char *path); // or NULL
void tecs_listing_free(tecs_listing *listing);
