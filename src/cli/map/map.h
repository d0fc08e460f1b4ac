// `tecs map render` and `tecs map info`. Each gets its own name as argv[0], and returns the exit status.
#pragma once

#include "cli/cli.h"

int tecs_map_render(int argc, char **argv);
int tecs_map_info(int argc, char **argv);

// After the options: the one argument that is left. NULL after tecs_cli_misuse.
const char *tecs_map_argument(int argc, char **argv);
