// A C game for the browser: its files, and playing it. docs/platforms.md lists the files.
#pragma once

#include "cli/platform.h"

tecs_package_fn tecs_web_package;
tecs_play_fn tecs_web_play;

// Writes the page and all that it loads into `parent`/`name`, and lists them in `manifest`, by their paths from
// `parent`.
bool tecs_web_write_site(const tecs_project *project, tecs_build *build, const char *parent, const char *name,
                         tecs_build_manifest *manifest);
