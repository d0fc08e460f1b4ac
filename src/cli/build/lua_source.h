// Turning one source file of a Lua game into the Lua that LÖVE loads.
#pragma once

#include "cli/build/build.h"

// Reads the file, through its compiler if it has one. `path` counts from the project's folder.
// A fault in the file goes among the build's diagnostics, and gives tecs_build_fail_with_diagnostics.
bool tecs_lua_translate(const tecs_project *project, tecs_build *build, const char *path, tecs_buffer *lua);

// Whether LuaJIT can parse it. If not, the cause is added to `diagnostics`, which may be NULL.
bool tecs_lua_parses(const tecs_buffer *lua, const char *path, tecs_buffer *diagnostics);

bool tecs_lua_mentions_module(const tecs_buffer *lua, const char *path); // "a/b.lua" as a.b or a/b
bool tecs_lua_requires(const tecs_buffer *lua, const char *path);        // the same, at the end of a string
bool tecs_lua_mentions_tecs(const tecs_buffer *lua); // whether it may require one of the engine's modules
