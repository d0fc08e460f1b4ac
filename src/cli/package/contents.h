// Which of a build's files go into a package, and the summary that says so.
#pragma once

#include "cli/build/build.h"

// Sets `is_left_out` on the entries of the build's manifest that `[package] exclude` matches.
bool tecs_leave_out_excluded(const tecs_project *project, tecs_build *build);

// `package` is the absolute path of the file or the folder that was made.
bool tecs_print_contents(const tecs_project *project, const tecs_build *build, const char *package);
