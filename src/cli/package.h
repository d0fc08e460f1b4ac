// Each language's side of `tecs package`. `files` are the build's outputs, from build/. `package` comes as dist/, and
// is left as the path of what was made there. The same files give the same bytes.
#pragma once

#include "cli/project.h"

bool tecs_c_package(const tecs_project *project, const tecs_words *files, tecs_path *package);
bool tecs_lua_package(const tecs_project *project, const tecs_words *files, tecs_path *package);
