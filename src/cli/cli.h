// The subcommands of `tecs`, and what they share. Each gets its own name as argv[0], and returns the exit status.
#pragma once

#include "cli/project/project.h"

#include <getopt.h>

int tecs_cli_new(int argc, char **argv);
int tecs_cli_build(int argc, char **argv);
int tecs_cli_run(int argc, char **argv);
int tecs_cli_dev(int argc, char **argv);
int tecs_cli_inspect(int argc, char **argv);
int tecs_cli_mcp(int argc, char **argv);
int tecs_cli_package(int argc, char **argv);
int tecs_cli_map(int argc, char **argv);

void tecs_cli_inspect_help(int argc, char **argv); // of the request among the arguments, or else of all

// These print to standard error, and return the exit status.
int tecs_cli_failure(void);                                  // tecs_error(); 1
TECS_PRINTF(1) int tecs_cli_misuse(const char *format, ...); // with the subcommand's usage; 2

// getopt_long, which gives '?' only after tecs_cli_misuse. `letters` are the short options, such as "o:".
int tecs_cli_option(int argc, char **argv, const char *letters, const struct option *options);

// Gives the arguments after "--", which end at a NULL, and lowers the count to those before it.
char **tecs_cli_game_arguments(int *argc, char **argv);

// After the options: the one argument that is left, or "." if there is none. NULL after tecs_cli_misuse.
const char *tecs_cli_folder(int argc, char **argv);

// For a subcommand that takes a folder and no options. Returns 0, or the exit status.
int tecs_cli_open_project(int argc, char **argv, tecs_project *project);
