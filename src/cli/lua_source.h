// Turning one source file of a Lua game into the Lua that LÖVE loads.
#pragma once

#include "cli/build.h"

// Reads the file, through its compiler if it has one, and checks the syntax. `path` counts from the project's folder.
// A fault in the file goes among the build's diagnostics, and gives tecs_build_refuse().
bool tecs_lua_translate(const tecs_project *project, tecs_build *build, const char *path, tecs_buffer *lua);

bool tecs_lua_mentions_tecs(const tecs_buffer *lua); // whether it may require one of the engine's modules
