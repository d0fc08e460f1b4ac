// A C game for the browser: its files, and playing it. docs/platforms.md lists the files.
#pragma once

#include "cli/package/folder.h"
#include "cli/platform.h"

tecs_package_fn tecs_web_package;
tecs_play_fn tecs_web_play;

// Fails if one of these files in build/ is a material that runs here and would not on the web.
bool tecs_web_check_materials(const tecs_project *project, const tecs_listing *assets);

// Writes the page and all that it loads into an open folder, and commits them.
bool tecs_web_write_site(const tecs_project *project, tecs_build *build, tecs_package_folder *folder);
