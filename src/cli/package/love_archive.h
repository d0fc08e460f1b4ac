// The steps of packing a Lua game, for the platforms that add to it.
#pragma once

#include "cli/build/build.h"
#include "cli/package/archive.h"

bool tecs_lua_uses_engine(const tecs_build *build); // a game for plain LÖVE does not

// Adds the game and the engine's Lua modules, but not its library.
bool tecs_lua_add_game(tecs_archive *archive, const tecs_project *project, tecs_build *build);

// Adds the game and the engine for Linux to what the archive holds, and writes it as NAME.love.
bool tecs_lua_write_love(tecs_archive *archive, const tecs_project *project, tecs_build *build, const char *dist,
                         tecs_path *name);
