// Paths as text. Nothing here touches the disk.
#pragma once

#include <tecs/base.h>

// A path in normal form: separated by single slashes, without "." and with ".." only at its start. Two spellings of
// one asset have the same normal form, so it serves as the asset's name.
typedef struct tecs_path {
    char text[4096];
} tecs_path;

// These fail only if the result is too long.
bool tecs_path_normalise(tecs_path *out, const char *path);
bool tecs_path_join(tecs_path *out, const char *folder, const char *path); // an absolute `path` ignores the folder
bool tecs_path_beside(tecs_path *out, const char *file, const char *path); // `path` as written inside `file`

bool tecs_path_stays_inside(const tecs_path *path); // whatever folder it is joined to: no root, drive or ".."

const char *tecs_path_name(const char *path);      // after the last separator
const char *tecs_path_extension(const char *path); // from the name's last dot; otherwise the empty end of `path`
