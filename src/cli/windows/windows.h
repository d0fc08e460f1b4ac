// The command's side of `--target windows`. Beyond what platform.h lists, the SDK holds:
//
//     windres   wine   tecs.dll
#pragma once

#include "cli/package/folder.h"
#include "cli/platform.h"

// The row of the table of platforms.
tecs_package_fn tecs_windows_package_c, tecs_windows_package_lua;
tecs_play_fn tecs_windows_play;
tecs_resources_fn tecs_windows_resources;

// Writes NAME-windows/ into `parent`, with NAME.exe at its top. `love` is what --love names, for a Lua game.
bool tecs_windows_write_folder(tecs_package_folder *folder, const tecs_project *project, tecs_build *build,
                               const char *parent, const char *love);

// Adds LÖVE's DLLs and licence to the folder, and gives the bytes of love.exe.
bool tecs_windows_add_love(tecs_package_folder *folder, const char *love, tecs_buffer *executable);

// Fails if Windows cannot hold a file of this name, or could not tell two of these apart.
bool tecs_windows_check_name(const char *path);
bool tecs_windows_check_names(const tecs_listing *files);
