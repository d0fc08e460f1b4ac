// Paths that differ only in the case of their letters. Windows takes them for one, and other systems do not.
#pragma once

#include "files/root.h"

bool tecs_same_but_for_case(const char *a, const char *b); // of any script, in UTF-8

// Finds what `path` would name on Windows, if that is spelled otherwise. It lists folders, so it is slow. Whatever it
// returns, it may change the thread's error.
bool tecs_root_near_match(const tecs_root *root, const char *path, tecs_path *match);
