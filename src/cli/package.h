// Each language's side of `tecs package`. `files` are the build's outputs, from build/. `package` comes as dist/, and
// is left as the path of what was made there. The same files give the same bytes.
#pragma once

#include "cli/project.h"

bool tecs_c_package(const tecs_project *project, const tecs_words *files, tecs_path *package);
bool tecs_lua_package(const tecs_project *project, const tecs_words *files, tecs_path *package);

// The absolute paths of the libraries that a program or library needs and a player may lack, in the order of loading.
bool tecs_list_libraries(tecs_listing *libraries, const char *binary);
bool tecs_is_spare_library(const char *path); // one that must give way to the player's own

// Writes the licences of the engine, its font and these libraries, as far as the system's packages tell them.
bool tecs_write_notices(const char *path, const tecs_words *libraries);
