// Paths in a game whose capitals differ from those of their files. They work on Windows, and fail everywhere else.
#pragma once

#include "cli/build/build.h"

// Looks through the strings of the code, and the paths in the maps, tilesets, sheets and fonts that are packaged. Each
// such path gets a line in the build's diagnostics, and is counted.
bool tecs_find_wrong_case(const tecs_project *project, tecs_build *build, size_t *count);
