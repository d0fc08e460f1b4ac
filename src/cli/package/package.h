// Each language's side of `tecs package`. They pack the outputs of a build that has not ended, and name what they made
// in `dist`. The same files give the same bytes.
#pragma once

#include "cli/build/build.h"

bool tecs_c_package(const tecs_project *project, tecs_build *build, const char *dist, tecs_path *name);
bool tecs_lua_package(const tecs_project *project, tecs_build *build, const char *dist, tecs_path *name);

// The files of a C game that players get beside its program, sorted, by their paths from build/.
bool tecs_c_list_assets(const tecs_project *project, const tecs_build *build, tecs_listing *assets);

// The libraries that a program or library needs and a player may lack, with absolute paths, in the order of loading.
// Those in the folder `stand_ins`, if that is given, take the place of the system's.
bool tecs_list_libraries(tecs_listing *libraries, const char *binary, const char *stand_ins);
bool tecs_is_stand_in(const char *path);         // see Linux.cmake
bool tecs_is_fallback_library(const char *path); // one that is loaded only if the player's system lacks it

// Names a file in build/ with the licences of the engine, its font and these libraries, as far as the system's packages
// tell them.
bool tecs_gather_notices(tecs_build *build, const tecs_listing *libraries, tecs_path *notices);
